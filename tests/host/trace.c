/* Makes random calls, wrong ones included, and holds each to the conventions at the top of reducta.h. It reads every
 * byte of what comes back, so that valgrind sees any that is not there.
 *
 * Usage: trace CALLS SEED, in an empty folder. trace.rs writes the two .inc files. */

#include "arguments.h"

typedef struct {
    const char *name;
    void (*call)(void);
} function;

/* The outputs of the running call. One that the call has left alone is still full of POISON. */
enum { POISON = 0x5a };
static struct slot {
    union {
        void *pointer;
        reducta_column column;
    } value;
    bool given;
} out[16];
static reducta_error *failure;
static bool error_given, succeeded;

static const char *running;
static unsigned long step;

static void say_where(void) {
    if (running) fprintf(stderr, "at call %lu, of %s\n", step, running);
}

static void *output(struct slot *slot) {
    memset(&slot->value, POISON, sizeof slot->value);
    slot->given = !one_in(40);
    return slot->given ? &slot->value : NULL;
}

static reducta_error **some_error(void) {
    error_given = !one_in(8);
    return error_given ? &failure : NULL;
}

static void read_text(const char *text) { CHECK(!text || strlen(text) < SIZE_MAX); }

static void judge(reducta_status status) {
    succeeded = status == REDUCTA_OK || status == REDUCTA_PARTIAL;
    error = failure;
    CHECK(status < REDUCTA_ERROR_INTERNAL);
    CHECK((failure != NULL) == (error_given && !succeeded));
    if (failure) {
        const char *message = reducta_error_message(failure), *calls = strstr(message, ", not of ");
        CHECK(reducta_error_status(failure) == status && *message);
        if (calls && !*own_calls) snprintf(own_calls, 64, "%.*s ", (int)strcspn(calls, ";"), calls);
        keep(POOL_reducta_error, failure);
    }
    error = failure = NULL;
}

static void read_frame(const reducta_frame *frame);

static void read_column(const reducta_column *cells) {
    static volatile double sum;
    size_t codes = !cells->codes ? 0 : cells->ends && cells->rows ? cells->ends[cells->rows - 1] : cells->rows;
    read_text(cells->name);
    for (size_t i = 0; i < cells->label_count; i++) read_text(cells->labels[i]);
    for (size_t i = 0; i < codes; i++) CHECK(cells->codes[i] < cells->label_count || cells->codes[i] == REDUCTA_NO_LABEL);
    for (size_t row = 0; row < cells->rows; row++) {
        if (cells->integers) sum += (double)cells->integers[row];
        if (cells->reals) sum += cells->reals[row];
        if (cells->flags) sum += cells->flags[row];
        if (cells->ends) CHECK(cells->ends[row] <= codes);
        if (cells->frames) read_frame(cells->frames[row]);
    }
}

static void read_frame(const reducta_frame *frame) {
    for (size_t index = 0; index < reducta_frame_columns(frame); index++) {
        reducta_column cells;
        OK(reducta_frame_column(frame, index, &cells, &error));
        CHECK(cells.rows == reducta_frame_rows(frame));
        read_column(&cells);
    }
}

/* A call writes each output that it was given, with zero if it fails. */
static void got_plain(const struct slot *slot) {
    void *poison;
    memset(&poison, POISON, sizeof poison);
    if (slot->given) CHECK(succeeded ? slot->value.pointer != poison : !slot->value.pointer);
    else CHECK(!succeeded);
}

static void got_column(const struct slot *slot) {
    got_plain(slot);
    if (succeeded) read_column(&slot->value.column);
}

static void got_handle(int pool, const struct slot *slot) {
    got_plain(slot);
    if (!succeeded) return;
    CHECK(slot->value.pointer != NULL);
    if (pool == POOL_reducta_frame) read_frame(slot->value.pointer);
    keep(pool, slot->value.pointer);
}

static void got_text(const struct slot *slot) { got_handle(POOL_text, slot); }

#include "calls.inc"

int main(int argc, char **argv) {
    static char calls_of[COUNT(FUNCTIONS)][64];
    static bool worked[COUNT(FUNCTIONS)];
    unsigned long successes = 0, idle = 0;
    reducta_frame *options;
    CHECK(argc == 3 && !atexit(say_where));
    unsigned long calls = strtoul(argv[1], NULL, 10);
    random_state = strtoull(argv[2], NULL, 10);
    OK(reducta_options_describe(&options, &error));
    option_names = column(options, "name");
    option_values = column(options, "values");
    option_calls = column(options, "calls");

    for (step = 0; step < calls; step++) {
        size_t index = below(COUNT(FUNCTIONS));
        running = FUNCTIONS[index].name, own_calls = calls_of[index], succeeded = true;
        FUNCTIONS[index].call();
        worked[index] |= succeeded;
        successes += succeeded;
    }
    running = NULL;

    printf("%lu of %lu calls of %zu functions succeeded\n", successes, calls, COUNT(FUNCTIONS));
    for (size_t index = 0; index < COUNT(FUNCTIONS); index++) {
        if (!worked[index]) printf("%s never succeeded\n", FUNCTIONS[index].name), idle++;
    }
    /* A generator whose calls all fail at the door would prove little. */
    CHECK(idle * 6 < COUNT(FUNCTIONS));
    for (int pool = 0; pool < POOLS; pool++) {
        for (int place = 0; place < POOL_SIZE; place++) release(pool, pools[pool][place]);
    }
    reducta_options_free(made_options);
    reducta_frame_free(options);
    free(bytes);
    return 0;
}
