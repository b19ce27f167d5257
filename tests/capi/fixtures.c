/* Runs tests/fixtures/cases.txt through the C API. */

#include "check.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

enum { MOST = 64, LONGEST = 4096 };

static const char *root;
static char file[LONGEST], found[LONGEST];
static reducta_builder *builder;
static reducta_reducts *reducts;
static reducta_rules *rules;
static reducta_tree *tree;
static reducta_model *model;
/* Where the fields of the last result are looked for. */
static reducta_frame *fields[2];

static bool is(const char *text, const char *other) { return !strcmp(text, other); }

static void append(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found + strlen(found), LONGEST - strlen(found), format, arguments);
    va_end(arguments);
}

static void append_set(const char *const *names, const uint32_t *indices, size_t count) {
    append("{");
    for (size_t i = 0; i < count; i++) append("%s%s", i ? "," : "", names[indices[i]]);
    append("}");
}

/* Appends the cells of a field, if the frame has it. */
static bool append_cells(const reducta_frame *frame, const char *field) {
    char name[LONGEST] = "";
    reducta_column cells;
    strncat(name, field, strcspn(field, "."));
    if (reducta_frame_find(frame, name, &cells, NULL) != REDUCTA_OK) return false;
    if (cells.frames) return append_cells(cells.frames[0], field + strlen(name) + 1);
    for (size_t row = 0; row < cells.rows; row++) {
        size_t start = cells.ends && row ? cells.ends[row - 1] : 0;
        append(" | ");
        if (cells.kind == REDUCTA_COLUMN_COUNTS) append("%s", cells.labels[row]);
        else if (cells.ends) append_set(cells.labels, cells.codes + start, cells.ends[row] - start);
        else if (cells.flags) append(cells.flags[row] ? "true" : "false");
        else if (cells.integers) append(cells.integers[row] == INT64_MIN ? "?" : "%" PRId64, cells.integers[row]);
        else if (cells.reals) append(isnan(cells.reals[row]) ? "?" : "%g", cells.reals[row]);
        else append("%s", label(frame, name, row) ? label(frame, name, row) : "?");
    }
    return true;
}

static bool expect(const char *line, const char *field) {
    append("expect | %s", field);
    if (!is(field, "reducts")) return (append_cells(fields[0], field) || append_cells(fields[1], field)) && is(found, line);
    for (size_t i = 0, length; i < reducta_reducts_listed(reducts); i++) {
        const uint32_t *attributes;
        OK(reducta_reducts_get(reducts, i, &attributes, &length, &error));
        append(" | ");
        append_set(reducta_reducts_names(reducts), attributes, length);
    }
    return is(found, line);
}

static void add_column(const char *type, const char *name, char **cells, size_t rows) {
    const char *texts[MOST] = {NULL};
    int32_t small[MOST], codes[MOST];
    int64_t large[MOST];
    double reals[MOST];
    for (size_t row = 0; row < rows; row++) {
        texts[row] = is(cells[row], "?") ? NULL : cells[row];
        codes[row] = (int32_t)row;
        large[row] = texts[row] ? strtoll(texts[row], NULL, 10) : INT64_MIN;
        small[row] = texts[row] ? (int32_t)large[row] : INT32_MIN;
        reals[row] = texts[row] ? strtod(texts[row], NULL) : NAN;
    }
    if (is(type, "text")) OK(reducta_builder_add_strings(builder, name, texts, rows, &error));
    else if (is(type, "int32")) OK(reducta_builder_add_int32(builder, name, small, rows, &error));
    else if (is(type, "int64")) OK(reducta_builder_add_int64(builder, name, large, rows, &error));
    else if (is(type, "double")) OK(reducta_builder_add_doubles(builder, name, reals, rows, &error));
    else OK(reducta_builder_add_codes(builder, name, codes, rows, texts, rows, 0, false, &error));
}

static void forget_result(void) {
    reducta_frame_free(fields[0]);
    reducta_frame_free(fields[1]);
    reducta_reducts_free(reducts);
    fields[0] = fields[1] = NULL;
    reducts = NULL;
}

/* Makes these the last rules, tree or model. */
static void keep(reducta_rules *new_rules, reducta_tree *new_tree, reducta_model *new_model) {
    reducta_model_free(model);
    reducta_rules_free(rules);
    reducta_tree_free(tree);
    rules = new_rules, tree = new_tree, model = new_model;
    if (model) OK(reducta_model_info(model, &fields[0], &error));
    if (tree) OK(reducta_tree_info(tree, &fields[0], &error));
    if (rules) OK(reducta_rules_frame(rules, &fields[0], &error));
    if (rules) OK(reducta_rules_info(rules, &fields[1], &error));
}

static void run(const char *call, const reducta_table *table, const reducta_options *options) {
    reducta_rules *new_rules = NULL;
    reducta_tree *new_tree = NULL;
    reducta_model *new_model = NULL;
    char *saved = NULL;
    if (is(call, "core")) reducta_find_core(table, options, &fields[0], &error);
    else if (is(call, "reducts")) reducta_find_reducts(table, options, &reducts, &error);
    else if (is(call, "rules")) reducta_find_rules(table, options, &new_rules, &error);
    else if (is(call, "tree")) reducta_build_tree(table, options, &new_tree, &error);
    else if (is(call, "fit")) reducta_fit(table, options, &new_model, &error);
    else if (is(call, "validate")) reducta_validate(table, options, &fields[0], &error);
    else if (is(call, "predict") && model) reducta_model_predict(model, table, options, &fields[0], &error);
    else if (is(call, "reload") && model) {
        OK(reducta_model_save(model, &saved, &error));
        OK(reducta_model_load(saved, strlen(saved), &new_model, &error));
        reducta_text_free(saved);
    } else if (is(call, "filter")) reducta_rules_filter(rules, options, &new_rules, &error);
    else if (is(call, "predict") && rules) reducta_rules_predict(rules, table, options, &fields[0], &error);
    else if (is(call, "predict")) reducta_tree_predict(tree, table, options, &fields[0], &error);
    else {
        CHECK(is(call, "reload"));
        OK(rules ? reducta_rules_save(rules, &saved, &error) : reducta_tree_save(tree, &saved, &error));
        OK(rules ? reducta_rules_load(saved, strlen(saved), &new_rules, &error) : reducta_tree_load(saved, strlen(saved), &new_tree, &error));
        reducta_text_free(saved);
    }
    if (reducts) OK(reducta_reducts_info(reducts, &fields[0], &error));
    if (new_rules || new_tree || new_model) keep(new_rules, new_tree, new_model);
}

/* Makes a call, which must fail with these words if there are any. */
static bool call(char **step, size_t count, const char *words) {
    reducta_options *options = reducta_options_new(), *roles;
    reducta_table *table = NULL;
    forget_result();
    for (size_t i = 1; i < count && !error; i++) {
        char *value = strchr(step[i], '=');
        *value++ = 0;
        reducta_options_set_text(options, step[i], value, &error);
    }
    OK(reducta_options_extract(options, "table", &roles, NULL));
    OK(reducta_options_set_integer(roles, "unlabelled", is(step[0], "predict"), NULL));
    if (!error) *file ? reducta_table_read(file, roles, &table, &error) : reducta_builder_finish(builder, roles, &table, &error);
    if (!error) run(step[0], table, options);
    reducta_table_free(table);
    reducta_options_free(roles);
    reducta_options_free(options);
    append("%s", error ? reducta_error_message(error) : "no error");
    return *words ? error && failed(reducta_error_status(error), reducta_error_status(error), words) : !error;
}

static bool holds(const char *line) {
    static char words[LONGEST];
    static bool adding;
    char copy[LONGEST], *step[MOST] = {strcpy(copy, line)}, *bar, *text;
    size_t count = 1;
    for (; (bar = strstr(step[count - 1], " | ")); *bar = 0) step[count++] = bar + 3;
    bool good = true, was_adding = adding;
    adding = is(step[0], "column");
    if (adding && !was_adding) {
        reducta_builder_free(builder);
        builder = reducta_builder_new();
        *file = 0;
    }
    if (adding) add_column(step[1], step[2], step + 3, count - 3);
    else if (is(step[0], "case")) forget_result(), keep(NULL, NULL, NULL);
    else if (is(step[0], "file")) snprintf(file, LONGEST, "%s/tests/fixtures/%s", root, step[1]);
    else if (is(step[0], "fails")) strcpy(words, step[1]);
    else if (is(step[0], "expect")) good = expect(line, step[1]);
    else if (is(step[0], "shows")) {
        OK(rules ? reducta_rules_render(rules, step[1], &text, &error) : reducta_tree_render(tree, step[1], &text, &error));
        append("%s", text);
        good = strstr(text, step[2]);
        reducta_text_free(text);
    } else good = call(step, count, words), *words = 0;
    return good;
}

int main(int argc, char **argv) {
    char line[LONGEST];
    CHECK(argc > 1);
    snprintf(line, LONGEST, "%s/tests/fixtures/cases.txt", root = argv[1]);
    FILE *cases = fopen(line, "r");
    CHECK(cases != NULL);
    for (int number = 1; fgets(line, LONGEST, cases); number++) {
        line[strcspn(line, "\r\n")] = *found = 0;
        for (char *mark; (mark = strchr(line, '~'));) *mark = '\n';
        if (*line && *line != '#' && !holds(line)) {
            fprintf(stderr, "cases.txt:%d: `%s` got %s\n", number, line, found);
            return 1;
        }
    }
    CHECK(builder != NULL);
    forget_result();
    keep(NULL, NULL, NULL);
    reducta_builder_free(builder);
    return fclose(cases);
}
