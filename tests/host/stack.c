/* On a thread with a stack of 256 KB: all that can be done with a tree thousands of levels deep, and every search on
 * tables that drive it as deep. */

#define _POSIX_C_SOURCE 200809L

#include "jobs.h"

#include <pthread.h>

static int argc;
static char **argv;

static void use_a_deep_tree(void) {
    static const char *const formats[] = {"text", "json", "csv", "svg", "dot"};
    reducta_table *table = table_of("ladder 3000");
    reducta_options *options = options_for("splits=binary", "threads=1");
    outcome built = run("tree", table, options), loaded = {0}, used = {0};
    char *text;
    CHECK(built.status == REDUCTA_OK && !strcmp(reducta_tree_cost(built.tree), "2999"));
    OK(reducta_tree_save(built.tree, &text, &error));
    OK(reducta_tree_load(text, strlen(text), &loaded.tree, &error));
    reducta_text_free(text);
    for (size_t format = 0; format < COUNT(formats); format++) {
        OK(reducta_tree_render(loaded.tree, formats[format], &text, &error));
        CHECK(strstr(text, "2999") != NULL);
        reducta_text_free(text);
    }
    OK(reducta_tree_predict(loaded.tree, table, NULL, &used.frame, &error));
    CHECK(!strcmp(label(used.frame, "prediction", 2999), "2999"));
    OK(reducta_tree_rules(loaded.tree, table, NULL, &used.rules, &error));
    CHECK(reducta_rules_count(used.rules) == 3000);
    forget(built), forget(loaded), forget(used);
    reducta_options_free(options);
    reducta_table_free(table);
}

static void refuse_deeply_nested_json(void) {
    static char nested[1 << 20];
    outcome got = {0};
    memset(nested, '[', sizeof nested);
    memcpy(nested, "{\"x\":", 5);
    CHECK(reducta_tree_load(nested, sizeof nested, &got.tree, NULL) == REDUCTA_ERROR_DATA);
    CHECK(reducta_rules_load(nested, sizeof nested, &got.rules, NULL) == REDUCTA_ERROR_DATA);
}

static void search_deeply(const char *description) {
    reducta_table *table = table_of(description);
    for (const job *one = JOBS; one < JOBS + COUNT(JOBS); one++) {
        if (!one->hard || is_problem(one) || is_call(one->words, "cover")) continue;
        reducta_options *options = options_for(one->words, "threads=1 memory-limit=300");
        limit_time(options, 0.08, argc, argv);
        fprintf(stderr, "%s on %s\n", one->words, description);
        outcome got = run(one->words, table, options);
        require_an_orderly_end(one->words, got);
        forget(got);
        reducta_options_free(options);
    }
    reducta_table_free(table);
}

static void *host(void *nothing) {
    use_a_deep_tree();
    refuse_deeply_nested_json();
    search_deeply(argc > 1 ? "chain 2000" : "chain 400");
    search_deeply(argc > 1 ? "path 3000" : "path 800");
    return nothing;
}

int main(int count, char **arguments) {
    pthread_attr_t attributes;
    pthread_t thread;
    argc = count, argv = arguments;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 256 << 10));
    CHECK(!pthread_create(&thread, &attributes, host, NULL) && !pthread_join(thread, NULL));
    return 0;
}
