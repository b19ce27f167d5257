/* Every way to make a table in memory, options, frames, and what bad arguments get. */

#include "check.h"

#include <math.h>

static const char *const LETTERS[] = {"low", "high", NULL};

static void columns_of_every_type_make_a_table(void) {
    reducta_builder *builder = reducta_builder_new();
    reducta_table *table;
    reducta_frame *description;
    OK(reducta_builder_add_strings(builder, "text", (const char *[]){"x", NULL, "x"}, 3, &error));
    OK(reducta_builder_add_codes(builder, "codes", (int32_t[]){2, 1, -1}, 3, LETTERS, 3, 1, true, &error));
    OK(reducta_builder_add_int32(builder, "small", (int32_t[]){7, INT32_MIN, 7}, 3, &error));
    OK(reducta_builder_add_int64(builder, "large", (int64_t[]){INT64_MAX, INT64_MAX - 1, -INT64_MAX}, 3, &error));
    OK(reducta_builder_add_doubles(builder, "real", (double[]){0.5, NAN, INFINITY}, 3, &error));
    OK(reducta_builder_add_sets(builder, "class", (size_t[]){2, 3, 4}, 3, (const char *[]){"p", "q", "q", "r"}, 4, &error));

    FAILS(reducta_builder_add_int32(builder, "short", (int32_t[]){1}, 1, &error), REDUCTA_ERROR_DATA, "`short` has 1 rows");
    FAILS(reducta_builder_add_int32(builder, "text", (int32_t[]){1, 2, 3}, 3, &error), REDUCTA_ERROR_DATA, "named `text`");
    FAILS(reducta_builder_add_int32(builder, "n", NULL, 3, &error), REDUCTA_ERROR_ARGUMENT, "`cells` is NULL");
    FAILS(reducta_builder_add_int32(builder, "n", (int32_t[]){1}, SIZE_MAX, &error), REDUCTA_ERROR_TOO_LARGE, "limit");
    FAILS(reducta_builder_add_strings(builder, "n", (const char *[]){"a", "\xff", "c"}, 3, &error), REDUCTA_ERROR_ARGUMENT, "row 2");
    FAILS(reducta_builder_add_codes(builder, "n", (int32_t[]){0, 1, 3}, 3, LETTERS, 3, 0, false, &error), REDUCTA_ERROR_ARGUMENT, "row 3");
    FAILS(reducta_builder_add_sets(builder, "n", (size_t[]){1, 0, 9}, 3, LETTERS, 2, &error), REDUCTA_ERROR_ARGUMENT, "ascend");

    OK(reducta_builder_finish(builder, NULL, &table, &error));
    reducta_builder_free(builder);
    CHECK(reducta_table_rows(table) == 3 && reducta_table_attributes(table) == 5);
    CHECK(!strcmp(reducta_table_names(table)[3], "large"));
    OK(reducta_describe(table, NULL, &description, &error));
    reducta_table_free(table);

    const reducta_frame *columns = column(description, "columns").frames[0];
    CHECK(reducta_frame_is_record(description) && !reducta_frame_is_record(columns) && reducta_frame_rows(columns) == 5);
    CHECK(!memcmp(column(columns, "values").integers, (int64_t[]){1, 2, 1, 3, 2}, 5 * sizeof(int64_t)));
    CHECK(!memcmp(column(columns, "missing").integers, (int64_t[]){1, 1, 1, 0, 1}, 5 * sizeof(int64_t)));
    CHECK(!strcmp(label(columns, "type", 1), "ordered symbols") && column(description, "consistent").flags[0]);
    reducta_column none;
    FAILS(reducta_frame_column(columns, 99, &none, &error), REDUCTA_ERROR_ARGUMENT, "no column 99");
    FAILS(reducta_frame_find(columns, "nmae", &none, &error), REDUCTA_ERROR_ARGUMENT, "did you mean `name`");
    CHECK(none.name == NULL && none.rows == 0);
    reducta_frame_free(description);
}

static void a_matrix_makes_a_table(void) {
    const double cells[] = {0, 1, NAN, 1, 1, 2};
    reducta_table *table;
    reducta_frame *core;
    FAILS(reducta_table_from_matrix(cells, 2, 3, NULL, NULL, &table, &error), REDUCTA_ERROR_DATA, "row 1, column `a3`");
    FAILS(reducta_table_from_matrix(cells, 0, 3, NULL, NULL, &table, &error), REDUCTA_ERROR_DATA, "no rows");
    FAILS(reducta_table_from_discernibility_matrix((uint8_t[]){1, 2}, 1, 2, NULL, &table, &error), REDUCTA_ERROR_DATA, "neither 0 nor 1");
    CHECK(table == NULL);

    reducta_options *options = OPTIONS("decision", "a1", "notion", "all-pairs"), *table_options;
    FAILS(reducta_table_from_matrix(cells, 2, 3, NULL, options, &table, &error), REDUCTA_ERROR_OPTION, "`notion` is an option of core");
    OK(reducta_options_extract(options, "table", &table_options, &error));
    OK(reducta_table_from_matrix(cells, 2, 3, NULL, table_options, &table, &error));
    OK(reducta_find_core(table, options, &core, &error));
    reducta_column names = column(core, "core");
    CHECK(names.ends[0] == 1 && !strcmp(names.labels[names.codes[0]], "a3"));
    reducta_frame_free(core);
    reducta_table_free(table);
    reducta_options_free(table_options);
    reducta_options_free(options);
}

static void a_matrix_of_codes_shares_its_labels(void) {
    reducta_builder *builder = reducta_builder_new();
    reducta_table *table;
    reducta_frame *description;
    const char *labels[] = {"q", NULL, "p"};
    FAILS(reducta_builder_add_code_matrix(builder, NULL, (int32_t[]){0, 0, 0, 3}, 2, 2, labels, 3, false, NULL, &error),
          REDUCTA_ERROR_ARGUMENT, "column `a2`, row 2");
    OK(reducta_builder_add_code_matrix(builder, NULL, (int32_t[]){0, 0, 0, -1, 1, 2, 0, 2, 2}, 3, 3, labels, 3, false, NULL, &error));
    OK(reducta_builder_finish(builder, NULL, &table, &error));
    OK(reducta_describe(table, NULL, &description, &error));
    const reducta_frame *columns = column(description, "columns").frames[0];
    CHECK(!memcmp(column(columns, "missing").integers, (int64_t[]){0, 2}, 2 * sizeof(int64_t)));
    CHECK(!strcmp(column(columns, "examples").labels[0], "q") && !strcmp(column(columns, "examples").labels[1], "p"));
    reducta_frame_free(description);
    reducta_table_free(table);
    reducta_builder_free(builder);
}

static void a_builder_takes_matrices_and_goes_on_after_a_table(void) {
    reducta_builder *builder = reducta_builder_new();
    reducta_table *first, *second;
    reducta_frame *description;
    const char *names[] = {"x", "y", "z", "x"};
    OK(reducta_builder_add_matrix(builder, NULL, "int32", (int32_t[]){INT32_MIN, 0, 0, 5, 5, 5}, 3, 2, false, NULL, &error));
    OK(reducta_builder_finish(builder, NULL, &first, &error));
    FAILS(reducta_builder_add_matrix(builder, names, "int8", (int8_t[12]){0}, 3, 4, true, NULL, &error), REDUCTA_ERROR_DATA, "named `x`");
    FAILS(reducta_builder_add_matrix(builder, names, "bool", (uint8_t[]){0, 2, 1}, 3, 1, true, NULL, &error), REDUCTA_ERROR_DATA, "neither");
    FAILS(reducta_builder_add_matrix(builder, names, "long", names, 3, 1, true, NULL, &error), REDUCTA_ERROR_ARGUMENT, "`long`");
    FAILS(reducta_builder_add_matrix(builder, names, "int16", (char *)names + 1, 3, 1, true, NULL, &error), REDUCTA_ERROR_ARGUMENT, "aligned");
    OK(reducta_builder_add_matrix(builder, names, "float32", (float[]){NAN, 1, 1, 2, 1, 2, 3, 1, 1}, 3, 3, true, NULL, &error));
    OK(reducta_builder_finish(builder, NULL, &second, &error));
    reducta_builder_free(builder);
    CHECK(reducta_table_attributes(first) == 1 && !memcmp(reducta_table_names(second)[0], "a1\0a2\0x\0y", 10));

    OK(reducta_describe(second, NULL, &description, &error));
    const reducta_frame *columns = column(description, "columns").frames[0];
    CHECK(!memcmp(column(columns, "values").integers, (int64_t[]){2, 1, 2, 1}, 4 * sizeof(int64_t)));
    CHECK(!memcmp(column(columns, "missing").integers, (int64_t[]){0, 0, 1, 0}, 4 * sizeof(int64_t)));
    reducta_frame_free(description);
    reducta_table_free(first);
    reducta_table_free(second);
}

static void texts_of_every_length_are_taken_whole(void) {
    for (size_t length = 0; length < 40; length++) {
        reducta_builder *builder = reducta_builder_new();
        reducta_table *table;
        char name[48] = {0};
        memset(name, 'x', length);
        OK(reducta_builder_add_int32(builder, name, (int32_t[]){0}, 1, &error));
        strcat(name, "\xc3");
        FAILS(reducta_builder_add_int32(builder, name, (int32_t[]){0}, 1, &error), REDUCTA_ERROR_ARGUMENT, "not UTF-8");
        strcat(name, "\xa9");
        OK(reducta_builder_add_int32(builder, name, (int32_t[]){0}, 1, &error));
        OK(reducta_builder_add_int32(builder, "d", (int32_t[]){0}, 1, &error));
        OK(reducta_builder_finish(builder, NULL, &table, &error));
        CHECK(strlen(reducta_table_names(table)[0]) == length && !strcmp(reducta_table_names(table)[1], name));
        reducta_table_free(table);
        reducta_builder_free(builder);
    }
}

static void lists_that_repeat_are_found(void) {
    reducta_table *table;
    reducta_frame *description;
    const size_t *repeats;
    OK(reducta_table_from_matrix((double[]){1, 1, 2, 2, 0}, 1, 5, NULL, NULL, &table, &error));
    OK(reducta_describe(table, NULL, &description, &error));
    const reducta_frame *columns = column(description, "columns").frames[0];
    FAILS(reducta_frame_repeats(columns, 0, &repeats, &error), REDUCTA_ERROR_ARGUMENT, "`name` does not hold lists");
    OK(reducta_frame_repeats(columns, 4, &repeats, &error));
    CHECK(!memcmp(repeats, (size_t[]){0, 0, 2, 2}, 4 * sizeof(size_t)));
    reducta_frame_free(description);
    reducta_table_free(table);
}

static void options_are_checked_when_they_are_set(void) {
    reducta_options *options = reducta_options_new();
    reducta_frame *all;
    FAILS(reducta_options_set_text(options, "time-limt", "1", &error), REDUCTA_ERROR_OPTION, "did you mean `time-limit`");
    FAILS(reducta_options_set_integer(options, "threads", -1, &error), REDUCTA_ERROR_OPTION, "from 0 to 4096");
    FAILS(reducta_options_set_real(options, "alpha", NAN, &error), REDUCTA_ERROR_OPTION, "a fraction");
    FAILS(reducta_options_set_list(options, "threads", LETTERS, 2, &error), REDUCTA_ERROR_OPTION, "one value");
    OK(reducta_options_set_real(options, "max_count", 1e6, &error));
    OK(reducta_options_set_integer(options, "count", 1, &error));
    OK(reducta_options_describe(&all, &error));
    CHECK(!strcmp(label(all, "name", 0), "threads"));
    reducta_frame_free(all);
    reducta_options_free(options);
}

static void null_is_an_error_or_nothing(void) {
    reducta_frame *frame = (reducta_frame *)&frame;
    FAILS(reducta_describe(NULL, NULL, &frame, &error), REDUCTA_ERROR_ARGUMENT, "`table` is NULL");
    FAILS(reducta_options_describe(NULL, &error), REDUCTA_ERROR_ARGUMENT, "`out` is NULL");
    CHECK(frame == NULL && reducta_builder_finish(NULL, NULL, NULL, NULL) == REDUCTA_ERROR_ARGUMENT);
    CHECK(reducta_table_rows(NULL) == 0 && reducta_table_names(NULL) == NULL && *reducta_error_message(NULL) == 0);
    reducta_cancel_request(NULL);
    reducta_table_free(NULL);
    reducta_text_free(NULL);
}

int main(void) {
    columns_of_every_type_make_a_table();
    a_matrix_makes_a_table();
    a_matrix_of_codes_shares_its_labels();
    a_builder_takes_matrices_and_goes_on_after_a_table();
    texts_of_every_length_are_taken_whole();
    lists_that_repeat_are_found();
    options_are_checked_when_they_are_set();
    null_is_an_error_or_nothing();
    return 0;
}
