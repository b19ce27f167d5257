/* A table from an Arrow C stream, which this program produces by hand. */

#include "check.h"

struct ArrowSchema {
    const char *format, *name, *metadata;
    int64_t flags, n_children;
    struct ArrowSchema **children, *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
};

struct ArrowArray {
    int64_t length, null_count, offset, n_buffers, n_children;
    const void **buffers;
    struct ArrowArray **children, *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
};

struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *);
    int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
};

/* What the next stream is made of, and how many of the things handed out are not yet released. */
static const char *format, *text;
static int batches, live;

static void release_schema(struct ArrowSchema *schema) { schema->release = NULL, live--; }
static void release_array(struct ArrowArray *array) { array->release = NULL, live--; }
static void release_stream(struct ArrowArrayStream *stream) { stream->release = NULL, live--; }

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    static struct ArrowSchema number, label, *fields[] = {&number, &label};
    (void)stream;
    number = (struct ArrowSchema){.format = format, .name = "n", .flags = 2, .release = release_schema};
    label = (struct ArrowSchema){.format = "u", .name = "d", .flags = 2, .release = release_schema};
    *out = (struct ArrowSchema){.format = "+s", .n_children = 2, .children = fields, .release = release_schema};
    live++;
    return 0;
}

/* Two rows, from the second cell of each buffer on. */
static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    static const int32_t cells[] = {9, 1, 2}, offsets[] = {0, 1, 2, 3};
    static const void *none[1], *numbers[] = {NULL, cells}, *labels[] = {NULL, offsets, NULL};
    static struct ArrowArray number = {2, 0, 1, 2, 0, numbers, NULL, NULL, release_array, NULL};
    static struct ArrowArray label = {2, 0, 1, 3, 0, labels, NULL, NULL, release_array, NULL};
    static struct ArrowArray *columns[] = {&number, &label};
    (void)stream;
    labels[2] = text;
    *out = (struct ArrowArray){2, 0, 0, 1, 2, none, columns, NULL, batches > 0 ? release_array : NULL, NULL};
    live += batches-- > 0;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) { return (void)stream, NULL; }

static struct ArrowArrayStream *stream_of(const char *number_format, const char *letters) {
    static struct ArrowArrayStream stream;
    format = number_format, text = letters, batches = 3, live++;
    stream = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, NULL};
    return &stream;
}

int main(void) {
    reducta_builder *builder = reducta_builder_new();
    FAILS(reducta_builder_add_arrow(builder, NULL, NULL, &error), REDUCTA_ERROR_ARGUMENT, "`stream`");
    FAILS(reducta_builder_add_arrow(NULL, stream_of("i", "xyz"), NULL, &error), REDUCTA_ERROR_ARGUMENT, "`builder`");
    FAILS(reducta_builder_add_arrow(builder, stream_of("tdD", "xyz"), NULL, &error), REDUCTA_ERROR_DATA, "column `n`");
    FAILS(reducta_builder_add_arrow(builder, stream_of("_own", "xyz"), NULL, &error), REDUCTA_ERROR_DATA, "column `n`");
    FAILS(reducta_builder_add_arrow(builder, stream_of("i", "xy\xff"), NULL, &error), REDUCTA_ERROR_DATA, "UTF-8");
    struct ArrowArrayStream *stream = stream_of("i", "xyz");
    OK(reducta_builder_add_arrow(builder, stream, NULL, &error));
    FAILS(reducta_builder_add_arrow(builder, stream, NULL, &error), REDUCTA_ERROR_DATA, "released");
    FAILS(reducta_builder_add_arrow(builder, stream_of("i", "xyz"), NULL, &error), REDUCTA_ERROR_DATA, "two columns");
    CHECK(live == 0);

    reducta_table *table;
    reducta_rules *rules;
    reducta_frame *frame;
    OK(reducta_builder_finish(builder, NULL, &table, &error));
    OK(reducta_find_rules(table, NULL, &rules, &error));
    OK(reducta_rules_frame(rules, &frame, &error));
    CHECK(reducta_table_rows(table) == 6 && reducta_frame_rows(frame) == 2);
    CHECK(!strcmp(label(frame, "conditions", 0), "n = 1") && !strcmp(label(frame, "decision", 0), "y"));
    reducta_frame_free(frame);
    reducta_rules_free(rules);
    reducta_table_free(table);
    reducta_builder_free(builder);
    return 0;
}
