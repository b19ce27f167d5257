/* Random arguments: mostly ones that make sense, so that calls get far, and otherwise any that the header allows for. */

#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "pools.h"

#include <math.h>

/* No length is above MOST, so a matrix has at most CELLS cells. */
enum { MOST = 9, CELLS = MOST * MOST };

static const char *const NAMES[] = {"a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9"};
static const char *const LABELS[] = {"0", "1", "2", "0", "1"};
static const char *const ODD[] = {"", "?", " ", "1e999", "-1", "0.5", "nan", "1/0", "\xff\xfe", "<\"\n\\", "a1,a1",
                                  "a1+a2", "a1=0.5 1", "a2=", "1-3 2", "|", "größe", "99999999999999999999999"};

static const char *some_word(void) { return one_in(3) ? PICK(ODD) : one_in(2) ? PICK(LABELS) : NAMES[below(4)]; }

static int64_t some_number(void) {
    static const int64_t far[] = {-1, INT64_MAX, INT64_MIN, INT32_MAX, UINT32_MAX, (int64_t)1 << 32, 64, 65536};
    return one_in(10) ? PICK(far) : (int64_t)below(one_in(2) ? 2 : 6);
}

static double some_double(void) {
    static const double far[] = {NAN, INFINITY, -INFINITY, -0.0, 1e308, -1e308, 5e-324, 9007199254740993.0};
    return one_in(6) ? PICK(far) : (double)below(9) / 4;
}

/* Columns mostly have one length, so that they make a table. */
static size_t some_length(const char *name) {
    if (one_in(3)) return below(MOST + 1);
    return !strcmp(name, "rows") ? MOST : !strcmp(name, "count") ? 1 : 4;
}

#define ARRAY(type, function, usual, odd)                        \
    static type const *function(void) {                          \
        static type cells[CELLS];                                \
        bool awkward = one_in(4);                                \
        for (size_t i = 0; i < CELLS; i++) {                     \
            cells[i] = awkward && one_in(4) ? (odd) : (usual);   \
        }                                                        \
        return one_in(30) ? NULL : cells;                        \
    }
ARRAY(const char *, some_texts, NAMES[i % MOST], one_in(4) ? NULL : some_word())
ARRAY(const char *, some_results, some_handle(POOL_text), some_word())
ARRAY(double, some_doubles, (double)below(3), some_double())
ARRAY(int32_t, some_int32, (int32_t)below(3), one_in(3) ? INT32_MIN : (int32_t)some_number())
ARRAY(int64_t, some_int64, (int64_t)below(3), some_number())
ARRAY(size_t, some_sizes, (i + 2) * 4 / (MOST + 1), (size_t)some_number())
ARRAY(uint8_t, some_bits, (uint8_t)below(2), (uint8_t)below(3))

/* The table of options. */
static reducta_column option_names, option_values, option_calls;

static const char *option_cell(const reducta_column *cells, size_t option) { return cells->labels[cells->codes[option]]; }

/* A value for an option, going by the words that describe its values. */
static const char *some_value(size_t option) {
    static const char *const shares[] = {"0", "0.1", "1/3", "0.5", "0.6", "0.9", "1"};
    static char value[64];
    const char *kind = option_cell(&option_values, option), *choices = strstr(kind, "one of ");
    if (one_in(20)) return some_word();
    if (!strcmp(option_cell(&option_names, option), "shard")) return one_in(4) ? "2/3" : "1/1";
    if (choices) {
        const char *start = choices += strlen("one of ");
        for (size_t skips = below(12); skips > 0; skips--) start = strchr(start, ',') ? strchr(start, ',') + 2 : choices;
        sscanf(start, "%63[^,]", value);
    } else if (strstr(kind, "whole number")) {
        snprintf(value, sizeof value, "%lld", (long long)some_number());
    } else {
        return strstr(kind, "true") ? "true" : strstr(kind, "text") ? some_word() : PICK(shares);
    }
    return value;
}

static const char *some_text(const char *parameter) {
    static const char *const formats[] = {"text", "json", "json", "csv", "svg", "dot"};
    static const char *const paths[] = {"t.csv", "t.csv", "t.tsv", "t.arff", "no/such.csv", "."};
    static const char *const problems[] = {"sorting:3", "sorting:4", "monotone:2", "sorting:0", "sorting:99", "monotone:",
                                           "stones:3", "salesman:4", "words:a*b", "linear:x-y,x+1"};
    static const char *const calls[] = {"table", "tree", "reducts"};
    static const char *const fields[] = {"complete", "cuts", "decision", "rows", "alpha", "max-depth", "threads"};
    static const char *const kinds[] = {"bool", "int8", "uint16", "int32", "uint32", "int64", "float32", "float64"};
    if (one_in(30)) return NULL;
    if (!strcmp(parameter, "path")) return PICK(paths);
    if (one_in(10)) return PICK(ODD);
    if (!strcmp(parameter, "kind")) return PICK(kinds);
    if (!strcmp(parameter, "format")) return PICK(formats);
    if (!strcmp(parameter, "problem")) return PICK(problems);
    if (!strcmp(parameter, "circuit")) return "INPUT(a)\nINPUT(b)\nOUTPUT(g)\ng = AND(a, b)\n";
    if (!strcmp(parameter, "call")) return PICK(calls);
    if (!strcmp(parameter, "name")) return one_in(2) ? PICK(fields) : PICK(NAMES);
    return strcmp(parameter, "attribute") ? PICK(LABELS) : NAMES[below(3)];
}

/* Text that an earlier call gave, such as a saved tree. It may be cut short, or have a digit or a byte changed. */
static char *bytes;
static size_t bytes_given;

static const char *some_bytes(void) {
    const char *source = some_handle(POOL_text);
    size_t length = source ? strlen(source) : 0;
    bytes_given = one_in(8) ? below(length + 1) : length;
    free(bytes);
    bytes = bytes_given ? memcpy(malloc(bytes_given), source, bytes_given) : NULL;
    for (size_t tries = bytes && one_in(2) ? 20 : 0; tries > 0; tries--) {
        char *byte = &bytes[below(bytes_given)];
        if (*byte >= '0' && *byte <= '9') *byte = (char)('0' + below(10));
        else if (one_in(100)) *byte = (char)below(256);
    }
    return bytes;
}

static size_t byte_count(void) { return bytes_given; }

static int on_progress(const reducta_progress *progress, void *context) {
    CHECK(strlen(progress->phase) < 100 && progress->seconds >= 0 && !context);
    return 1;
}

static int on_reduct(const uint32_t *attributes, size_t length, void *context) {
    for (size_t i = 1; i < length; i++) CHECK(attributes[i - 1] < attributes[i] && !context);
    return one_in(5);
}

static int on_circuit(const uint8_t *inputs, size_t length, bool *output, void *context) {
    for (size_t i = 0; i < length; i++) CHECK(inputs[i] <= 1 && !context);
    *output = one_in(2);
    return one_in(5);
}

/* The calls whose options the running function takes, as in " read and table ". An error has told, or it is "". */
static char *own_calls;
static reducta_options *made_options;

static bool applies(size_t option) {
    size_t start = option ? option_calls.ends[option - 1] : 0;
    for (size_t at = start; at < option_calls.ends[option]; at++) {
        char word[64];
        snprintf(word, sizeof word, " %s ", option_calls.labels[option_calls.codes[at]]);
        if (strstr(own_calls, word)) return true;
    }
    return start == option_calls.ends[option] ? one_in(4) : !*own_calls;
}

static const reducta_options *some_options(void) {
    if (one_in(5)) return one_in(3) ? some_handle(POOL_reducta_options) : NULL;
    reducta_options_free(made_options);
    made_options = reducta_options_new();
    OK(reducta_options_set_progress(made_options, on_progress, NULL, NULL));
    for (size_t wanted = below(one_in(4) ? 10 : 4), tries = 0; wanted > 0 && tries < 300; tries++) {
        size_t option = below(option_names.rows);
        if (!applies(option)) continue;
        const char *value = some_value(option);
        wanted--;
        CHECK(reducta_options_set_text(made_options, option_cell(&option_names, option), value, NULL) != REDUCTA_ERROR_INTERNAL);
    }
    return made_options;
}

#endif
