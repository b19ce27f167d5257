/* Threads that share a table, options and models get what one thread gets. So does a child that is forked meanwhile. */

#define _POSIX_C_SOURCE 200809L

#include "jobs.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 8, CHILDREN = 2 };

/* It is large enough for the library to start threads of its own. */
static const char THREADED[] = "tree criterion=gini max-depth=3";

static reducta_table *tiny, *small, *large;
static reducta_options *shared_options;
static outcome tree, rules, model;

enum { PREDICT_TREE = COUNT(JOBS), PREDICT_RULES, PREDICT_MODEL, SAVE, START_THREADS, TASKS };
static char *expected[TASKS];

static char *perform(size_t task) {
    reducta_frame *frame = NULL;
    char *text;
    if (task < COUNT(JOBS)) return json_of(JOBS[task].words, is_problem(&JOBS[task]) ? tiny : small, "threads=2");
    if (task == START_THREADS) return json_of(THREADED, large, "threads=3");
    if (task == PREDICT_TREE) OK(reducta_tree_predict(tree.tree, large, shared_options, &frame, NULL));
    if (task == PREDICT_RULES) OK(reducta_rules_predict(rules.rules, large, shared_options, &frame, NULL));
    if (task == PREDICT_MODEL) OK(reducta_model_predict(model.model, large, shared_options, &frame, NULL));
    OK(frame ? reducta_frame_render(frame, "json", &text, NULL) : reducta_tree_save(tree.tree, &text, NULL));
    reducta_frame_free(frame);
    return text;
}

/* Does every task, starting from one that the argument names. */
static void *perform_all(void *first) {
    for (size_t turn = 0; turn < TASKS; turn++) {
        size_t task = (turn + (uintptr_t)first) % TASKS;
        char *found = perform(task);
        CHECK(!strcmp(found, expected[task]));
        reducta_text_free(found);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    tiny = table_of("size 3");
    small = table_of("uniform 24 8 2 2");
    large = table_of("uniform 30000 40 2 2");
    shared_options = options_for("", "threads=2");
    tree = run("tree", small, NULL);
    rules = run("rules", small, NULL);
    model = run("fit", small, NULL);
    for (size_t task = 0; task < TASKS; task++) expected[task] = perform(task);

    for (uintptr_t i = 0; i < THREADS; i++) CHECK(!pthread_create(&threads[i], NULL, perform_all, (void *)(TASKS - i)));
    for (int i = 0, status; i < CHILDREN; i++) {
        pid_t child = fork();
        if (child == 0) {
            /* A child that hangs is ended by the signal. */
            alarm(300);
            perform_all(NULL);
            _exit(0);
        }
        CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }
    for (int i = 0; i < THREADS; i++) CHECK(!pthread_join(threads[i], NULL));
    return 0;
}
