/* Rules from C: finding, reading, filtering, saving and predicting. */

#include "check.h"

static reducta_table *weather(void) {
    const char *sky[] = {"sun", "sun", "rain", "rain"}, *play[] = {"yes", "no", "no", "no"};
    const double wind[] = {1.5, 8.5, 1.5, 8.5};
    reducta_options *options = OPTIONS("ordered", "wind");
    reducta_builder *builder = reducta_builder_new();
    reducta_table *table = NULL;
    OK(reducta_builder_add_strings(builder, "sky", sky, 4, &error));
    OK(reducta_builder_add_doubles(builder, "wind", wind, 4, &error));
    OK(reducta_builder_add_strings(builder, "play", play, 4, &error));
    OK(reducta_builder_finish(builder, options, &table, &error));
    reducta_options_free(options);
    reducta_builder_free(builder);
    return table;
}

static void rules_are_read_as_frames_and_as_text(const reducta_rules *rules) {
    reducta_frame *frame = NULL;
    char *text = NULL;
    CHECK(reducta_rules_count(rules) == 3 && reducta_rules_count(NULL) == 0);
    OK(reducta_rules_frame(rules, &frame, &error));
    CHECK(!strcmp(label(frame, "decision", 2), "yes") && column(frame, "lift").reals[2] == 4);
    reducta_frame_free(frame);
    OK(reducta_rules_conditions(rules, &frame, &error));
    CHECK(reducta_frame_rows(frame) == 4 && column(frame, "rule").integers[3] == 2);
    CHECK(!strcmp(label(frame, "op", 3), "<=") && column(frame, "threshold").reals[3] == 5);
    reducta_frame_free(frame);
    OK(reducta_rules_info(rules, &frame, &error));
    CHECK(!strcmp(label(frame, "method", 0), "covering") && !strcmp(label(frame, "fallback", 0), "no"));
    reducta_frame_free(frame);
    OK(reducta_rules_render(rules, "text", &text, &error));
    CHECK(strstr(text, "IF sky = sun AND wind <= 5 THEN play = yes") != NULL);
    reducta_text_free(text);
}

static void a_filtered_set_saves_and_predicts(const reducta_rules *rules, const reducta_table *table) {
    reducta_options *options = OPTIONS("concludes", "yes");
    reducta_rules *kept = NULL, *loaded = NULL;
    reducta_frame *frame = NULL;
    char *text = NULL;
    OK(reducta_rules_filter(rules, options, &kept, &error));
    OK(reducta_rules_save(kept, &text, &error));
    FAILS(reducta_rules_load(text, strlen(text) - 1, &loaded, &error), REDUCTA_ERROR_DATA, "damaged");
    OK(reducta_rules_load(text, strlen(text), &loaded, &error));
    OK(reducta_rules_predict(loaded, table, NULL, &frame, &error));
    CHECK(!strcmp(label(frame, "prediction", 0), "yes") && !column(frame, "fallback").flags[0]);
    CHECK(!strcmp(label(frame, "prediction", 1), "no") && column(frame, "fallback").flags[1]);
    reducta_frame_free(frame);
    reducta_text_free(text);
    reducta_rules_free(loaded);
    reducta_rules_free(kept);
    reducta_options_free(options);
}

static void rules_are_picked_by_position(const reducta_rules *rules) {
    const size_t positions[] = {2, 0, 3};
    reducta_rules *picked = NULL;
    FAILS(reducta_rules_select(rules, positions, 3, &picked, &error), REDUCTA_ERROR_ARGUMENT, "no rule 3");
    FAILS(reducta_rules_select(NULL, positions, 2, &picked, &error), REDUCTA_ERROR_ARGUMENT, "`rules` is NULL");
    OK(reducta_rules_select(rules, positions, 2, &picked, &error));
    CHECK(reducta_rules_count(picked) == 2);
    reducta_rules_free(picked);
}

static void a_tree_gives_rules_and_a_limit_gives_some(const reducta_table *table) {
    reducta_options *options = OPTIONS("method", "irreducible", "max-count", "1");
    reducta_tree *tree = NULL;
    reducta_rules *rules = NULL;
    OK(reducta_build_tree(table, NULL, &tree, &error));
    OK(reducta_tree_rules(tree, table, NULL, &rules, &error));
    CHECK(reducta_rules_count(rules) == 3);
    reducta_rules_free(rules);
    PARTIAL(reducta_find_rules(table, options, &rules, &error));
    CHECK(reducta_rules_count(rules) == 1);
    reducta_rules_free(rules);
    reducta_tree_free(tree);
    reducta_options_free(options);
}

int main(void) {
    reducta_table *table = weather();
    reducta_rules *rules = NULL;
    OK(reducta_find_rules(table, NULL, &rules, &error));
    a_filtered_set_saves_and_predicts(rules, table);
    a_tree_gives_rules_and_a_limit_gives_some(table);
    reducta_table_free(table);
    rules_are_read_as_frames_and_as_text(rules);
    rules_are_picked_by_position(rules);
    reducta_rules_free(rules);
    return 0;
}
