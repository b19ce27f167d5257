/* Reading and writing files, and cuts. */

#include "check.h"

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* Each classifier reads one unlabelled file by its own attributes and its own `case`. */
static void classify_a_file(const char *path) {
    reducta_table *table = NULL, *rows = NULL;
    reducta_options *fold = OPTIONS("case", "fold"), *unlabelled = OPTIONS("unlabelled", "true", "ignore", "note");
    reducta_options *idle = OPTIONS("unlabelled", "true", "missing", "impute"), *target = OPTIONS("target", "q");
    put(path, "code,site,kind\n01,North,p\n1,north,q\nx,North,r\n01,South,s\n");
    OK(reducta_table_read(path, fold, &table, &error));
    put(path, "code,site,note\n1,NORTH,a\n01,north,b\n01,SOUTH,c\n");
    FAILS(reducta_table_read(path, idle, &rows, &error), REDUCTA_ERROR_OPTION, "`missing` does not apply");
    OK(reducta_table_read(path, unlabelled, &rows, &error));
    CHECK(remove(path) == 0 && reducta_table_rows(rows) == 3 && reducta_table_attributes(rows) == 2);

    reducta_model *model = NULL;
    reducta_rules *rules = NULL;
    reducta_tree *tree = NULL;
    reducta_regions *regions = NULL;
    reducta_frame *answers[4] = {NULL};
    OK(reducta_fit(table, NULL, &model, &error));
    OK(reducta_find_rules(table, NULL, &rules, &error));
    OK(reducta_build_tree(table, NULL, &tree, &error));
    OK(reducta_find_regions(table, target, &regions, &error));
    OK(reducta_model_predict(model, rows, NULL, &answers[0], &error));
    OK(reducta_rules_predict(rules, rows, NULL, &answers[1], &error));
    OK(reducta_tree_predict(tree, rows, NULL, &answers[2], &error));
    OK(reducta_regions_predict(regions, rows, NULL, &answers[3], &error));
    for (size_t i = 0; i < 4; i++) {
        for (size_t row = 0; row < 3; row++) CHECK(*label(answers[i], "prediction", row) == (i < 3 ? "qps" : "pnn")[row]);
        reducta_frame_free(answers[i]);
    }
    reducta_regions_free(regions);
    reducta_tree_free(tree);
    reducta_rules_free(rules);
    reducta_model_free(model);
    reducta_options_free(target);
    reducta_options_free(idle);
    reducta_options_free(unlabelled);
    reducta_options_free(fold);
    reducta_table_free(rows);
    reducta_table_free(table);
}

int main(int argc, char **argv) {
    char source[4096], copy[4096];
    CHECK(argc == 3);
    snprintf(source, sizeof source, "%s/plants.csv", argv[2]);
    snprintf(copy, sizeof copy, "%s/copy.arff", argv[2]);
    classify_a_file(source);
    put(source, "size;colour;kind\n0,5;Red;p\n1,5;red;q\n");

    reducta_table *table = NULL, *back = NULL;
    FAILS(reducta_table_read(NULL, NULL, &table, &error), REDUCTA_ERROR_ARGUMENT, "`path` is NULL");
    FAILS(reducta_table_read(source, NULL, &table, &error), REDUCTA_ERROR_DATA, "line 3, column `colour`");
    reducta_options *reading = OPTIONS("case", "fold");
    OK(reducta_table_read(source, reading, &table, &error));
    CHECK(reducta_table_rows(table) == 2 && reducta_table_attributes(table) == 2);

    reducta_frame *cuts = NULL;
    OK(reducta_table_cuts(table, &cuts, &error));
    CHECK(strcmp(label(cuts, "attribute", 0), "size") == 0 && column(cuts, "cut").reals[0] == 1.0);
    char *spelled = NULL;
    OK(reducta_table_cuts_option(table, &spelled, &error));
    CHECK(strcmp(spelled, "size=1") == 0);

    reducta_options *writing = OPTIONS("attributes", "size");
    FAILS(reducta_table_write(table, copy, reading, &error), REDUCTA_ERROR_OPTION, "`case` is an option of read");
    OK(reducta_table_write(table, copy, writing, &error));
    reducta_options *unlabelled = OPTIONS("unlabelled", "true", "input-format", "arff");
    OK(reducta_table_read(copy, unlabelled, &back, &error));
    CHECK(reducta_table_attributes(back) == 2 && strcmp(reducta_table_names(back)[1], "kind") == 0);
    OK(reducta_table_write(back, source, NULL, &error));

    CHECK(remove(source) == 0 && remove(copy) == 0);
    reducta_table_free(back);
    FAILS(reducta_table_read(source, NULL, &back, &error), REDUCTA_ERROR_IO, ".csv");
    reducta_options_free(unlabelled);
    reducta_options_free(writing);
    reducta_options_free(reading);
    reducta_text_free(spelled);
    reducta_frame_free(cuts);
    reducta_table_free(table);
    return 0;
}
