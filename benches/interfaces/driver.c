/* `driver FILE ROWS CELLS VERB [OPTION=VALUE]...`, in C. run.py says what a driver does. */

#define _POSIX_C_SOURCE 200809L
#include <sys/stat.h>
#include <time.h>

#include "../../tests/capi/check.h"

static const char *source, *kind, **labels, **texts;
static int32_t *cells;
static double *doubles;
static size_t rows, width, label_count;

static void load(void) {
    struct stat status;
    FILE *file = fopen(source, "rb");
    CHECK(file && !stat(source, &status) && (cells = malloc((size_t)status.st_size)));
    size_t count = fread(cells, sizeof *cells, (size_t)status.st_size / sizeof *cells, file);
    width = count / rows;
    for (size_t cell = 0; cell < count; cell++) {
        if ((size_t)cells[cell] >= label_count) label_count = (size_t)cells[cell] + 1;
    }
    char(*spelled)[24] = calloc(label_count, sizeof *spelled);
    CHECK(spelled && (labels = calloc(label_count, sizeof *labels)));
    for (size_t value = 0; value < label_count; value++) {
        snprintf(spelled[value], sizeof *spelled, "v%zu", value);
        labels[value] = spelled[value];
    }
    if (!strcmp(kind, "doubles")) CHECK((doubles = calloc(count, sizeof *doubles)));
    if (!strcmp(kind, "text")) CHECK((texts = calloc(count, sizeof *texts)));
    for (size_t cell = 0; doubles && cell < count; cell++) doubles[cell] = cells[cell];
    for (size_t cell = 0; texts && cell < count; cell++) texts[cell] = labels[cells[cell]];
}

static reducta_table *make_table(const reducta_options *roles) {
    reducta_table *table;
    if (!cells) {
        OK(reducta_problem_table(source, roles, &table, &error));
        return table;
    }
    reducta_builder *builder = reducta_builder_new();
    bool coded = !strcmp(kind, "codes");
    char name[32];
    for (size_t column = 0, start = 0; column < width; column++, start += rows) {
        snprintf(name, sizeof name, "a%zu", column + 1);
        if (doubles) OK(reducta_builder_add_doubles(builder, name, doubles + start, rows, &error));
        else if (texts) OK(reducta_builder_add_strings(builder, name, texts + start, rows, &error));
        else if (!coded) OK(reducta_builder_add_int32(builder, name, cells + start, rows, &error));
        else OK(reducta_builder_add_codes(builder, name, cells + start, rows, labels, label_count, 0, false, &error));
    }
    OK(reducta_builder_finish(builder, roles, &table, &error));
    reducta_builder_free(builder);
    return table;
}

#define IS(name) (!strcmp(verb, name))
/* Makes a handle of this kind, takes a frame from it, and frees it. */
#define THROUGH(kind, make, part) \
    do { \
        reducta_##kind *made; \
        OK(reducta_##make(table, options, &made, &error)); \
        OK(reducta_##kind##_##part(made, &frame, &error)); \
        reducta_##kind##_free(made); \
    } while (0)

/* Takes the branches and the counts of a tree, and gives its nodes. */
static reducta_frame *whole_tree(const reducta_table *table, const reducta_options *options) {
    reducta_tree *tree;
    reducta_frame *branches, *counts, *nodes;
    OK(reducta_build_tree(table, options, &tree, &error));
    OK(reducta_tree_branches(tree, &branches, &error));
    OK(reducta_tree_counts(tree, &counts, &error));
    OK(reducta_tree_nodes(tree, &nodes, &error));
    reducta_frame_free(branches);
    reducta_frame_free(counts);
    reducta_tree_free(tree);
    return nodes;
}

static void run(const char *verb, const reducta_table *table, const reducta_options *options, const reducta_model *model) {
    reducta_frame *frame;
    if (model) OK(reducta_model_predict(model, table, options, &frame, &error));
    else if (IS("describe")) OK(reducta_describe(table, options, &frame, &error));
    else if (IS("core")) OK(reducta_find_core(table, options, &frame, &error));
    else if (IS("reducts")) THROUGH(reducts, find_reducts, info);
    else if (IS("dynamic")) OK(reducta_find_dynamic(table, options, &frame, &error));
    else if (IS("regions")) THROUGH(regions, find_regions, info);
    else if (IS("hierarchy")) THROUGH(regions, build_hierarchy, info);
    else if (IS("rules")) THROUGH(rules, find_rules, frame);
    else if (IS("tree")) frame = whole_tree(table, options);
    else if (IS("count")) THROUGH(family, find_family, info);
    else if (IS("front")) THROUGH(front, find_front, info);
    else if (IS("proof")) OK(reducta_find_proof(table, options, &frame, &error));
    else if (IS("bounds")) OK(reducta_find_bounds(table, options, &frame, &error));
    else if (IS("fit")) THROUGH(model, fit, info);
    else OK(reducta_validate(table, options, &frame, &error));
    reducta_frame_free(frame);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    CHECK(argc > 4);
    source = argv[1], rows = strtoul(argv[2], NULL, 10), kind = argv[3];
    const char *verb = argv[4];
    if (strcmp(kind, "problem")) load();
    reducta_options *options = reducta_options_new(), *roles = OPTIONS("threads", "1", "unlabelled", IS("predict") ? "1" : "0");
    for (int word = 5; word < argc; word++) {
        const char *name = strtok(argv[word], "=");
        OK(reducta_options_set_text(options, name, strtok(NULL, ""), &error));
    }
    reducta_model *model = NULL;
    if (IS("predict")) OK(reducta_fit(make_table(NULL), OPTIONS("max-rules", "20"), &model, &error));
    double begun = now();
    for (int round = 0; round < 5 && now() - begun < 1; round++) {
        double start = now();
        reducta_table *table = make_table(roles);
        run(verb, table, options, model);
        reducta_table_free(table);
        printf("%f\n", now() - start);
    }
    return 0;
}
