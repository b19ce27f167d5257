/* Reducts from C: lists, streams, limits, cancellation and progress. */

#define _POSIX_C_SOURCE 200809L

#include "check.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static int count_lengths(const uint32_t *attributes, size_t length, void *total) {
    CHECK(attributes[length - 1] < 4);
    *(size_t *)total += length;
    return 0;
}

static void reducts_outlive_their_table(void) {
    const uint8_t clauses[] = {1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0};
    const char *const names[] = {"a", "b", "c", "d"};
    reducta_options *options = OPTIONS("method", "all");
    reducta_table *table;
    reducta_reducts *found, *streamed, *simplified;
    reducta_frame *frame;
    size_t length = 0, count;
    OK(reducta_table_from_discernibility_matrix(clauses, 4, 4, names, &table, &error));
    OK(reducta_find_reducts(table, options, &found, &error));
    OK(reducta_find_clauses(table, NULL, &simplified, &error));
    OK(reducta_stream_reducts(table, options, count_lengths, &length, &streamed, &error));
    CHECK(length == 4 && reducta_reducts_count(streamed) == 2 && reducta_reducts_listed(streamed) == 0);
    OK(reducta_check_attributes(table, names, 2, NULL, &frame, &error));
    CHECK(column(frame, "test").flags[0] && !column(frame, "reduct").flags[0]);
    reducta_frame_free(frame);
    FAILS(reducta_check_attributes(table, (const char *[]){"aa"}, 1, NULL, &frame, &error), REDUCTA_ERROR_OPTION, "did you mean `a`");
    FAILS(reducta_find_core(table, options, &frame, &error), REDUCTA_ERROR_OPTION, "not of core");
    reducta_table_free(table);

    const uint32_t *attributes;
    OK(reducta_reducts_get(found, 1, &attributes, &length, &error));
    CHECK(length == 3 && !strcmp(reducta_reducts_names(found)[attributes[2]], "d"));
    FAILS(reducta_reducts_get(found, 2, &attributes, &length, &error), REDUCTA_ERROR_ARGUMENT, "there are 2");
    CHECK(attributes == NULL && length == 0);
    OK(reducta_reducts_of_length(simplified, 2, &attributes, &count, &error));
    CHECK(count == 3 && !memcmp(attributes, (uint32_t[]){0, 1, 0, 2, 0, 3}, 6 * sizeof *attributes));
    OK(reducta_reducts_info(found, &frame, &error));
    CHECK(!strcmp(column(frame, "count").labels[0], "2") && column(column(frame, "frequency").frames[0], "count").reals[3] == 1);
    reducta_frame_free(frame);

    char *text;
    FAILS(reducta_reducts_render(found, "xml", &text, &error), REDUCTA_ERROR_ARGUMENT, "text, json, csv");
    OK(reducta_reducts_render(found, "csv", &text, &error));
    CHECK(!strcmp(text, "a,b,c,d\n1,0,0,0\n0,1,1,1\n"));
    reducta_text_free(text);
    reducta_reducts_free(found);
    reducta_reducts_free(streamed);
    reducta_reducts_free(simplified);
    reducta_options_free(options);
}

/* Counting its reducts would take years. */
static reducta_table *hard_table(void) {
    enum { ROWS = 40, COLUMNS = 200 };
    static double cells[ROWS * COLUMNS];
    uint32_t state = 1;
    for (size_t cell = 0; cell < ROWS * COLUMNS; cell++) {
        state = state * 1664525 + 1013904223;
        cells[cell] = state >> 31;
    }
    reducta_table *table;
    OK(reducta_table_from_matrix(cells, ROWS, COLUMNS, NULL, NULL, &table, &error));
    return table;
}

static void stops_for(const char *reason, const reducta_table *table, reducta_options *options) {
    reducta_reducts *found;
    reducta_frame *info;
    OK(reducta_options_set_text(options, "method", "all", &error));
    OK(reducta_options_set_integer(options, "threads", 2, &error));
    PARTIAL(reducta_find_reducts(table, options, &found, &error));
    OK(reducta_reducts_info(found, &info, &error));
    CHECK(!column(info, "complete").flags[0] && !strcmp(label(info, "stop", 0), reason));
    reducta_frame_free(info);
    reducta_reducts_free(found);
    reducta_options_free(options);
}

static int stop_once_found(const reducta_progress *progress, void *caller) {
    CHECK(pthread_equal(pthread_self(), *(pthread_t *)caller) && progress->seconds > 0);
    return progress->found > 0 && !strcmp(progress->phase, "searching");
}

static void *request(void *token) {
    reducta_cancel_request(token);
    return NULL;
}

static void every_limit_gives_a_partial_result(const reducta_table *table) {
    stops_for("time", table, OPTIONS("time-limit", "0.2"));
    stops_for("count", table, OPTIONS("max-count", "5"));
    stops_for("memory", table, OPTIONS("memory-limit", "1"));

    pthread_t thread = pthread_self();
    reducta_options *options = OPTIONS("count", "true");
    OK(reducta_options_set_progress(options, stop_once_found, &thread, &error));
    stops_for("cancelled", table, options);

    reducta_cancel *token = reducta_cancel_new();
    options = OPTIONS("count", "true");
    OK(reducta_options_set_cancel(options, token, &error));
    CHECK(pthread_create(&thread, NULL, request, token) == 0);
    stops_for("cancelled", table, options);
    pthread_join(thread, NULL);
    reducta_cancel_free(token);
}

int main(void) {
    reducts_outlive_their_table();
    reducta_table *table = hard_table();
    every_limit_gives_a_partial_result(table);

    /* Threads have come and gone, and a forked child can still start its own. */
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        stops_for("count", table, OPTIONS("max-count", "20000", "count", "true"));
    } else {
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    reducta_table_free(table);
    return 0;
}
