/* `driver FILE ROWS VERB [OPTION=VALUE]...`, in C. run.py says what a driver does. */

#define _POSIX_C_SOURCE 200809L
#include <sys/stat.h>
#include <time.h>

#include "../../tests/capi/check.h"

static int32_t *cells;
static size_t rows, width;

static reducta_table *make_table(const reducta_options *roles) {
    reducta_builder *builder = reducta_builder_new();
    reducta_table *table;
    char name[32];
    for (size_t column = 0; column < width; column++) {
        snprintf(name, sizeof name, "a%zu", column + 1);
        OK(reducta_builder_add_int32(builder, name, cells + column * rows, rows, &error));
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
    else if (IS("tree")) THROUGH(tree, build_tree, nodes);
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
    struct stat status;
    CHECK(argc > 3 && !stat(argv[1], &status));
    const char *verb = argv[3];
    rows = strtoul(argv[2], NULL, 10);
    width = (size_t)status.st_size / sizeof *cells / rows;
    FILE *file = fopen(argv[1], "rb");
    CHECK(file && (cells = malloc((size_t)status.st_size)) && fread(cells, sizeof *cells * rows, width, file) == width);
    reducta_options *options = reducta_options_new(), *roles = OPTIONS("threads", "1", "unlabelled", IS("predict") ? "1" : "0");
    for (int word = 4; word < argc; word++) {
        const char *name = strtok(argv[word], "=");
        OK(reducta_options_set_text(options, name, strtok(NULL, ""), &error));
    }
    reducta_model *model = NULL;
    if (IS("predict")) OK(reducta_fit(make_table(NULL), OPTIONS("max-rules", "20"), &model, &error));
    for (int round = 0; round < 3; round++) {
        double start = now();
        reducta_table *table = make_table(roles);
        run(verb, table, options, model);
        reducta_table_free(table);
        printf("%f\n", now() - start);
    }
    return 0;
}
