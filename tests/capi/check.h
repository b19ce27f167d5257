/* What the C clients of the tests share. A failed check prints its place, and ends the program. */

#ifndef CHECK_H
#define CHECK_H

#include <reducta.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Pass `&error` as the last argument of the calls inside OK, PARTIAL and FAILS. */
static reducta_error *error;

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == REDUCTA_OK)
#define PARTIAL(call) CHECK((call) == REDUCTA_PARTIAL)
/* The call must fail with this status, and with a message that holds these words. */
#define FAILS(call, status, words) CHECK(failed((call), (status), (words)))

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n%s\n", file, line, text, reducta_error_message(error));
        exit(1);
    }
}

static inline bool failed(reducta_status status, reducta_status wanted, const char *words) {
    if (status != wanted || reducta_error_status(error) != wanted || !strstr(reducta_error_message(error), words)) {
        return false;
    }
    reducta_error_free(error);
    error = NULL;
    return true;
}

static inline reducta_column column(const reducta_frame *frame, const char *name) {
    reducta_column found;
    OK(reducta_frame_find(frame, name, &found, &error));
    return found;
}

/* The text in one row of a column of labels, or NULL. */
static inline const char *label(const reducta_frame *frame, const char *name, size_t row) {
    reducta_column found = column(frame, name);
    return found.codes[row] == REDUCTA_NO_LABEL ? NULL : found.labels[found.codes[row]];
}

/* Options from names and values in turn, up to a NULL. */
static inline reducta_options *options_of(const char *const *words) {
    reducta_options *options = reducta_options_new();
    for (; *words; words += 2) {
        OK(reducta_options_set_text(options, words[0], words[1], &error));
    }
    return options;
}
#define OPTIONS(...) options_of((const char *const[]){__VA_ARGS__, NULL})

#endif
