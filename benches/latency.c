/* How long each call takes to return after a cancel. `make bench-latency` runs it.
 *
 * A first run notes when the call reports progress, which it does only where it also looks at its limits. Further runs
 * are cancelled from a signal handler, early in each of the longest silences. On one thread times are CPU time, so
 * that other work on the machine does not count; on more they are by the clock.
 *
 * Usage: latency [SECONDS [WORD [THREADS]]], to follow each call for that long, or only the lines that hold WORD. */

#define _DEFAULT_SOURCE

#include "../tests/host/jobs.h"

#include <signal.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const char *const LARGE[] = {"uniform 1000000 20 4 3", "uniform 2000 5000 3 2", "uniform 200000 10 1000 1000",
                                    "reals 1000000 4 100000000 2"};
/* What is done to a large table besides the jobs. */
static const char *const HANDLING[] = {"table", "table discretize=global", "table discretize=local", "write", "read",
                                       "predict-tree", "predict-rules", "predict-model"};
/* Progress is due this long after the last report, so only a longer silence shows anything. */
static const double REPORT_INTERVAL = 0.05;

static reducta_cancel *token;
static int threads = 1;
static volatile double began, cancelled;
static double last_report, silence, silence_began;

static double now(void) {
    struct timespec time;
    clock_gettime(threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9 - began;
}

static void on_signal(int signal) {
    (void)signal;
    cancelled = now();
    reducta_cancel_request(token);
}

static int on_progress(const reducta_progress *progress, void *context) {
    (void)progress, (void)context;
    double time = now();
    if (time - last_report > silence) silence = time - last_report, silence_began = last_report;
    last_report = time;
    return 0;
}

static void cancel_after(double seconds) {
    struct itimerval timer = {{0, 0}, {(time_t)seconds, (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)}};
    CHECK(!setitimer(threads == 1 ? ITIMER_PROF : ITIMER_REAL, &timer, NULL));
}

static matrix cells;
static reducta_table *table;
static outcome model;
static char path[] = "/tmp/reducta-latency-XXXXXX";

static outcome perform(const char *words, const reducta_options *options, reducta_table **made) {
    outcome got = {0};
    if (is_call(words, "table")) {
        got.status = reducta_table_from_matrix(cells.cells, cells.rows, cells.columns, NULL, options, made, &got.error);
    } else if (is_call(words, "write")) {
        got.status = reducta_table_write(table, path, options, &got.error);
    } else if (is_call(words, "read")) {
        got.status = reducta_table_read(path, options, made, &got.error);
    } else if (is_call(words, "predict-tree")) {
        got.status = reducta_tree_predict(model.tree, table, options, &got.frame, &got.error);
    } else if (is_call(words, "predict-rules")) {
        got.status = reducta_rules_predict(model.rules, table, options, &got.frame, &got.error);
    } else if (is_call(words, "predict-model")) {
        got.status = reducta_model_predict(model.model, table, options, &got.frame, &got.error);
    } else {
        got = run(words, table, options);
    }
    return got;
}

/* The time from a cancel at `moment` to the return; 0 if the call ended first. */
static double latency(const char *words, double moment) {
    reducta_options *options = options_for(words, "");
    OK(reducta_options_set_integer(options, "threads", threads, &error));
    reducta_table *made = NULL;
    token = reducta_cancel_new();
    OK(reducta_options_set_cancel(options, token, &error));
    OK(reducta_options_set_progress(options, on_progress, NULL, &error));
    began += now(), cancelled = last_report = silence = 0;
    cancel_after(moment);
    outcome got = perform(words, options, &made);
    cancel_after(0);
    double taken = cancelled > 0 ? now() - cancelled : 0;
    if (cancelled == 0) on_progress(NULL, NULL);
    require(got.status != REDUCTA_ERROR_INTERNAL, words, "failed:", got.error);
    forget(got);
    reducta_table_free(made);
    reducta_cancel_free(token);
    reducta_options_free(options);
    return taken;
}

static void prepare(const char *words, const char *description) {
    static const char *current = "";
    if (strcmp(current, description)) {
        free(cells.cells);
        reducta_table_free(table);
        cells = matrix_of(current = description);
        table = table_of(description);
    }
    if (is_call(words, "read")) OK(reducta_table_write(table, path, NULL, &error));
    if (is_call(words, "predict-model")) {
        reducta_options *options = options_for("model=tree", "max-leaves=1000 alpha=0");
        forget(model);
        model = run("fit", table, options);
        reducta_options_free(options);
    } else if (!strncmp(words, "predict", strlen("predict"))) {
        reducta_options *options = options_for("max-leaves=20000", "criterion=gini splits=binary time-limit=2");
        forget(model);
        model = run("tree", table, options);
        CHECK(reducta_tree_rules(model.tree, table, NULL, &model.rules, &error) <= REDUCTA_PARTIAL);
        reducta_options_free(options);
    }
}

static double seconds = 2;
static const char *wanted = "";
static int lines, late;

static void measure(const char *words, const char *description) {
    char line[256];
    snprintf(line, sizeof line, "%-58s %-28s", words, description);
    if (!strstr(line, wanted)) return;
    prepare(words, description);
    double worst = latency(words, seconds), moment = seconds, start = silence_began;
    for (int step = silence > 1.5 * REPORT_INTERVAL ? 0 : 2; step < 2; step++) {
        double other = start + 0.005 + step * REPORT_INTERVAL, taken = latency(words, other);
        if (taken > worst) worst = taken, moment = other;
    }
    printf("%s %6.0f ms after %.2f s%s\n", line, 1000 * worst, moment, worst > 0.1 ? "  LATE" : "");
    fflush(stdout);
    lines++, late += worst > 0.1;
}

int main(int argc, char **argv) {
    if (argc > 1) seconds = atof(argv[1]);
    if (argc > 2) wanted = argv[2];
    if (argc > 3) threads = atoi(argv[3]);
    CHECK(signal(threads == 1 ? SIGPROF : SIGALRM, on_signal) != SIG_ERR && !close(mkstemp(path)));
    for (const job *one = JOBS; one < JOBS + COUNT(JOBS); one++) {
        if (one->hard) measure(one->words, one->hard);
    }
    for (size_t large = 0; large < COUNT(LARGE); large++) {
        for (size_t i = 0; i < COUNT(HANDLING); i++) measure(HANDLING[i], LARGE[large]);
        for (size_t i = 0; i < COUNT(JOBS); i++) {
            if (!is_problem(&JOBS[i])) measure(JOBS[i].words, LARGE[large]);
        }
    }
    printf("%d of %d calls returned within 100 ms\n", lines - late, lines);
    return remove(path);
}
