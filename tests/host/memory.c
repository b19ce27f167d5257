/* Each exponential call, in a host that has used up all but a little of its address space. The call must return, and the
 * host must be able to go on. */

#define _DEFAULT_SOURCE

#include "jobs.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, HOST_DATA = 1000, LEFT = 48 };

static void leave_megabytes(size_t left) {
    unsigned long pages;
    CHECK(mmap(NULL, (size_t)HOST_DATA * MEGABYTE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
    FILE *status = fopen("/proc/self/statm", "r");
    CHECK(status && fscanf(status, "%lu", &pages) == 1 && !fclose(status));
    rlim_t bytes = pages * (rlim_t)sysconf(_SC_PAGESIZE) + left * MEGABYTE;
    CHECK(!setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}));
}

/* What a host does with a partial result may fail too, but only by an error. */
static void use(outcome got) {
    reducta_frame *frame = NULL;
    char *text = NULL;
    reducta_status status = got.tree      ? reducta_tree_save(got.tree, &text, NULL)
                            : got.model   ? reducta_model_save(got.model, &text, NULL)
                            : got.rules   ? reducta_rules_frame(got.rules, &frame, NULL)
                            : got.reducts ? reducta_reducts_render(got.reducts, "json", &text, NULL)
                            : got.frame   ? reducta_frame_render(got.frame, "json", &text, NULL)
                                          : REDUCTA_OK;
    CHECK(status == REDUCTA_OK || status == REDUCTA_ERROR_MEMORY);
    reducta_frame_free(frame);
    reducta_text_free(text);
}

static void host(const job *one, const char *settings, int argc, char **argv) {
    reducta_table *table = table_of(one->hard), *small = table_of("uniform 20 5 2 2");
    reducta_options *options = options_for(one->words, settings);
    limit_time(options, 0.3, argc, argv);
    leave_megabytes(argc > 2 ? strtoul(argv[2], NULL, 10) : LEFT);
    outcome got = run(one->words, table, options);
    require_an_orderly_end(one->words, got);
    printf("%s, %s: status %d\n", one->words, settings, got.status);
    fflush(stdout);
    use(got);
    forget(got);
    reducta_text_free(json_of("reducts method=all", small, ""));
}

/* With next to nothing left, a call is refused before it can fail to allocate. */
static void starved_host(const job *one) {
    reducta_table *table = table_of(one->easy);
    reducta_options *options = options_for(one->words, "");
    leave_megabytes(1);
    outcome got = run(one->words, table, options);
    bool refused = got.status == REDUCTA_ERROR_MEMORY && strstr(reducta_error_message(got.error), "address space");
    require(refused, one->words, "was not refused:", got.error);
}

int main(int argc, char **argv) {
    /* A caller's own memory limit may be more than there is. */
    static const char *const settings[] = {"threads=1", "threads=8 memory-limit=4000"};
    int deaths = 0, status;
    for (const job *one = JOBS; one < JOBS + COUNT(JOBS); one++) {
        pid_t starved = fork();
        if (starved == 0) starved_host(one), exit(0);
        CHECK(starved > 0 && waitpid(starved, &status, 0) == starved);
        deaths += status != 0;
        for (size_t i = 0; one->hard && i < COUNT(settings); i++) {
            pid_t child = fork();
            if (child == 0) host(one, settings[i], argc, argv), exit(0);
            CHECK(child > 0 && waitpid(child, &status, 0) == child);
            if (status != 0) fprintf(stderr, "the host of `%s %s` died\n", one->words, settings[i]), deaths++;
        }
    }
    return deaths > 0;
}
