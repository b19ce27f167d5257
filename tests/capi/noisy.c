/* Dynamic reducts, regions and hierarchies from C. */

#include "check.h"

static reducta_table *table_of(const double *cells, size_t rows) {
    const char *const names[] = {"a", "b", "c", "d"};
    reducta_table *table;
    OK(reducta_table_from_matrix(cells, rows, 4, names, NULL, &table, &error));
    return table;
}

static void dynamic_reducts_come_with_stabilities_and_rules(void) {
    const double cells[] = {1, 1, 1, 1, 0, 1, 0, 2, 1, 1, 0, 2, 0, 0, 1, 3, 1, 0, 0, 3};
    reducta_table *table = table_of(cells, 5);
    reducta_options *options = OPTIONS("subtables", "1-4, 1 3-5, 1-3", "lambda", "2/3");
    reducta_frame *found;
    reducta_rules *rules;
    OK(reducta_find_dynamic(table, options, &found, &error));
    const reducta_frame *reducts = column(found, "reducts").frames[0];
    CHECK(reducta_frame_rows(reducts) == 1 && column(reducts, "stability").reals[0] == 2.0 / 3);
    CHECK(column(found, "core").ends[0] == 1 && !strcmp(label(found, "core", 0), "c"));
    CHECK(!strcmp(label(found, "verdict", 0), "good"));
    reducta_frame_free(found);
    OK(reducta_find_dynamic_rules(table, options, &rules, &error));
    CHECK(reducta_rules_count(rules) == 4);
    reducta_rules_free(rules);

    OK(reducta_options_set_real(options, "lambda", 0.5, &error));
    FAILS(reducta_find_dynamic(table, options, &found, &error), REDUCTA_ERROR_OPTION, "above 0.5");
    FAILS(reducta_find_dynamic(NULL, NULL, &found, &error), REDUCTA_ERROR_ARGUMENT, "NULL");
    reducta_options_free(options);
    reducta_table_free(table);
}

static void regions_outlive_their_table(void) {
    /* The column c holds the weight of each atom. */
    const double cells[] = {0, 0, 3, 1, 0, 1, 1, 1, 0, 1, 1, 0, 1, 0, 2, 1, 1, 1, 2, 0, 2, 0, 1, 0, 2, 1, 2, 0};
    const double new_cells[] = {1, 1, 0, 0, 9, 9, 0, 0};
    reducta_table *table = table_of(cells, 7), *rows = table_of(new_cells, 2);
    reducta_options *options = OPTIONS("target", "1", "weights", "c", "lower", "0.2", "upper", "0.8");
    reducta_regions *flat, *layered;
    reducta_frame *frame;
    OK(reducta_find_regions(table, options, &flat, &error));
    OK(reducta_options_set_text(options, "layers", "a,b", &error));
    OK(reducta_build_hierarchy(table, options, &layered, &error));
    reducta_table_free(table);

    OK(reducta_regions_info(flat, &frame, &error));
    CHECK(column(frame, "gamma_lu").reals[0] == 5.0 / 6 && column(frame, "lambda").reals[0] == 5.0 / 6);
    reducta_frame_free(frame);
    OK(reducta_regions_atoms(flat, 0, &frame, &error));
    CHECK(reducta_frame_rows(frame) == 7 && column(frame, "probability").reals[0] == 0.25);
    reducta_frame_free(frame);
    OK(reducta_regions_members(flat, &frame, &error));
    CHECK(!strcmp(label(frame, "region", 1), "boundary"));
    reducta_frame_free(frame);
    OK(reducta_regions_sets(layered, 1, &frame, &error));
    CHECK(reducta_frame_rows(frame) == 2 && !strcmp(label(frame, "b", 1), "1"));
    reducta_frame_free(frame);
    OK(reducta_regions_predict(layered, rows, NULL, &frame, &error));
    CHECK(!strcmp(label(frame, "prediction", 0), "negative") && !strcmp(label(frame, "prediction", 1), "undecided"));
    reducta_frame_free(frame);
    FAILS(reducta_regions_sets(flat, 1, &frame, &error), REDUCTA_ERROR_ARGUMENT, "no layer 1");
    FAILS(reducta_regions_info(NULL, &frame, &error), REDUCTA_ERROR_ARGUMENT, "NULL");

    reducta_regions_free(flat);
    reducta_regions_free(layered);
    reducta_regions_free(NULL);
    reducta_options_free(options);
    reducta_table_free(rows);
}

int main(void) {
    dynamic_reducts_come_with_stabilities_and_rules();
    regions_outlive_their_table();
    return 0;
}
