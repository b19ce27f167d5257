/* Bounds, proof-trees, characteristic functions, costs and set covers from C. */

#include "check.h"

static const char *const NAMES[] = {"a", "b", "c", "d"};

static reducta_table *table_of(const double *cells, size_t rows, size_t columns, reducta_options *options) {
    reducta_table *table;
    OK(reducta_table_from_matrix(cells, rows, columns, NAMES, options, &table, &error));
    reducta_options_free(options);
    return table;
}

static void the_parameters_are_the_fields_of_a_record(const reducta_table *table) {
    reducta_options *options = OPTIONS("alpha", "1/4"), *stray = OPTIONS("depth", "2");
    reducta_frame *bounds;
    OK(reducta_find_bounds(table, options, &bounds, &error));
    CHECK(column(bounds, "N").integers[0] == 5 && column(bounds, "M").integers[0] == 2);
    CHECK(column(bounds, "h_alpha").integers[0] == 1);
    CHECK(!strcmp(label(column(bounds, "intervals").frames[0], "parameter", 1), "L"));
    reducta_frame_free(bounds);
    FAILS(reducta_find_bounds(table, stray, &bounds, &error), REDUCTA_ERROR_OPTION, "depth");
    reducta_options_free(options);
    reducta_options_free(stray);
}

static void a_rendered_proof_verifies(const reducta_table *table) {
    reducta_frame *proof, *verdict;
    char *json;
    OK(reducta_find_proof(table, NULL, &proof, &error));
    OK(reducta_frame_render(proof, "json", &json, &error));
    OK(reducta_verify_proof(table, json, strlen(json), NULL, &verdict, &error));
    CHECK(column(verdict, "valid").flags[0] && column(verdict, "depth").integers[0] == 2);
    reducta_frame_free(verdict);
    FAILS(reducta_verify_proof(table, json, 20, NULL, &verdict, &error), REDUCTA_ERROR_DATA, "no proof-tree");
    reducta_text_free(json);
    reducta_frame_free(proof);
}

static void the_canonical_form_evaluates_the_function(const reducta_table *table) {
    reducta_options *options = OPTIONS("row", "4");
    reducta_frame *points, *cells, *verdict;
    reducta_table *form;
    OK(reducta_find_characteristic(table, options, &points, &error));
    CHECK(reducta_frame_rows(column(points, "lower_units").frames[0]) == 2);
    OK(reducta_canonical_frame(table, options, &cells, &error));
    OK(reducta_canonical_form(table, options, &form, &error));
    CHECK(reducta_table_rows(form) == 3 && column(cells, "d").integers[2] == 2);
    OK(reducta_check_attributes(form, NAMES + 1, 1, NULL, &verdict, &error));
    CHECK(column(verdict, "test").flags[0]);
    reducta_frame_free(points);
    reducta_frame_free(cells);
    reducta_frame_free(verdict);
    reducta_table_free(form);
    reducta_options_free(options);
}

static void costs_change_the_best_cover(void) {
    const double cells[] = {1, 1, 0, 1, 0, 1};
    reducta_table *subsets = table_of(cells, 2, 3, OPTIONS("unlabelled", "true"));
    reducta_options *options = OPTIONS("method", "exact", "costs", "a=2.5");
    reducta_frame *cover;
    OK(reducta_set_cover(subsets, options, &cover, &error));
    CHECK(column(cover, "size").integers[0] == 2 && column(cover, "lower_bound").reals[0] == 2.0);
    reducta_frame_free(cover);
    FAILS(reducta_set_cover(NULL, NULL, &cover, &error), REDUCTA_ERROR_ARGUMENT, "subsets");
    reducta_options_free(options);
    reducta_table_free(subsets);
}

int main(void) {
    const double cells[] = {1, 1, 1, 1, 0, 1, 0, 2, 1, 1, 0, 2, 0, 0, 1, 3, 1, 0, 0, 3};
    reducta_table *table = table_of(cells, 5, 4, NULL);
    the_parameters_are_the_fields_of_a_record(table);
    a_rendered_proof_verifies(table);
    the_canonical_form_evaluates_the_function(table);
    costs_change_the_best_cover();
    reducta_table_free(table);
    return 0;
}
