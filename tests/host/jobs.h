/* Every kind of long call, and the tables to try it on. Each host runs them all under conditions of its own. */

#ifndef JOBS_H
#define JOBS_H

#include "../capi/check.h"
#include "random.h"

typedef struct {
    /* The call, and then its options. */
    const char *words;
    /* A table on which it ends within a moment, and one on which it would take hours or all memory, if there is one. */
    const char *easy, *hard;
} job;

#define DENSE "uniform 40 100 2 2"
#define DEEP "uniform 300 60 2 2"

static const job JOBS[] = {
    {"describe", "uniform 20000 20 3 3", NULL},
    {"core", "uniform 30000 24 2 2", NULL},
    {"core notion=positive-region", "uniform 30000 12 3 5", NULL},
    {"clauses", "uniform 600 70 2 2", "uniform 20000 300 2 2"},
    {"reducts", "uniform 20000 80 3 3", NULL},
    {"reducts alpha=0.01 partial=true", "uniform 20000 30 3 3", NULL},
    {"reducts method=all", "uniform 60 32 2 2", DENSE},
    {"reducts method=all count=true", "uniform 14 70 2 2", DENSE},
    {"reducts method=all max-clauses=100", "uniform 60 22 2 2", DEEP},
    {"reducts method=shortest", "uniform 100 36 2 2", "uniform 3000 300 2 2"},
    {"reducts method=all-shortest", "uniform 30 140 2 2", "twins 40"},
    {"dynamic samples=20 lambda=0.6", "uniform 50 22 2 2", "uniform 40 40 2 2"},
    {"dynamic samples=20 cores-only=true", "uniform 3000 20 2 2", NULL},
    {"dynamic-rules samples=10 lambda=0.6", "uniform 40 14 2 2", "uniform 40 40 2 2"},
    {"regions target=1 significance=true", "uniform 20000 12 3 2", NULL},
    {"hierarchy target=1 upper=0.7 lower=0.3", "uniform 5000 16 4 2", NULL},
    {"rules", "uniform 1500 20 3 4", NULL},
    {"rules negations=true", "reals 1000 8 1000 3", NULL},
    {"rules method=greedy", "uniform 1500 20 3 4", NULL},
    {"rules method=tree", "uniform 5000 20 3 4", NULL},
    {"rules method=shortest", "uniform 200 20 2 2", "uniform 3000 300 2 2"},
    {"rules method=irreducible", "uniform 50 12 2 2", DENSE},
    {"rules method=optimal count=true", "uniform 80 12 2 2", DEEP},
    {"tree", "uniform 20000 70 3 3", NULL},
    {"tree criterion=gini splits=binary", "reals 5000 20 1000 3", NULL},
    {"tree queries=hypotheses", "uniform 30 7 3 3", DEEP},
    {"tree queries=both-proper", "uniform 200 10 3 3", DEEP},
    {"tree method=halving", "uniform 200 14 2 3", DEEP},
    {"tree method=optimal", "uniform 150 16 2 2", DEEP},
    {"tree method=optimal cost=nodes", "uniform 80 12 2 2", DEEP},
    {"tree method=optimal cost=leaves queries=both", "uniform 30 8 2 3", DEEP},
    {"tree method=optimal queries=proper", "uniform 30 8 2 3", DEEP},
    {"tree method=optimal cost=errors max-depth=4", "uniform 300 14 3 3", "uniform 3000 100 3 3"},
    {"tree method=optimal cost=errors max-depth=5 splits=binary", "uniform 200 12 2 2", "reals 2000 30 1000 3"},
    {"count costs=depth,nodes", "uniform 50 9 2 2", DEEP},
    {"front", "uniform 50 9 2 2", DEEP},
    {"front axes=nodes,errors max-depth=4", "uniform 100 10 2 2", "uniform 3000 100 3 3"},
    {"bounds", "uniform 60 11 2 2", DEEP},
    {"proof", "uniform 30 7 2 2", DEEP},
    {"characteristic", "uniform 50 22 2 2", DENSE},
    {"canonical", "uniform 100 20 2 2", "uniform 20000 300 2 2"},
    {"cover method=exact", "uniform 100 40 2 2", "uniform 5000 1000 2 2"},
    {"fit", "uniform 300 10 3 3", NULL},
    {"fit model=pruned-rules", "uniform 300 10 3 3", NULL},
    {"fit model=rules method=irreducible", "uniform 30 8 2 2", DENSE},
    {"fit model=tree", "reals 1000 10 100 3", NULL},
    {"fit model=optimal-tree max-depth=4", "uniform 100 8 2 2", "uniform 3000 100 3 3"},
    {"fit model=approximate-reducts members=5", "uniform 300 12 3 3", NULL},
    {"fit model=dynamic-reducts members=3 samples=5", "uniform 40 12 2 2", "uniform 40 40 2 2"},
    {"fit model=hierarchy", "uniform 1000 10 3 3", NULL},
    {"validate model=lazy-tree folds=2", "uniform 300 10 3 3", NULL},
    {"validate model=lazy-rule folds=2", "uniform 300 10 3 3", NULL},
    {"validate model=neighbours folds=2", "uniform 1500 10 3 3", NULL},
    {"validate model=lazy-inhibitory folds=2", "uniform 300 10 3 3", NULL},
    {"validate model=lazy-reducts folds=2", "uniform 200 10 3 3", "uniform 20000 300 2 2"},
    {"sorting method=optimal cost=path-length", "size 6", "size 10"},
    {"stones", "size 4", "size 9"},
    {"monotone", "size 3", "size 6"},
    {"system", "uniform 20 8 2 2", DEEP},
};

/* The cell of a table that is described by "KIND ROWS [WIDTH VALUES CLASSES]". Column WIDTH is the decision.
 *
 * uniform, reals  Random whole numbers or fractions.
 * ladder          One attribute, and a value and a class for each row: a binary tree is as deep as there are rows.
 * chain           A class for each row, and an attribute that only it has: every tree is that deep.
 * twins           A row of zeros against a row for each pair of attributes: there are 2^ROWS reducts.
 * path            The same with pairs that overlap, so the search for reducts is one part, and deep. */
static inline double cell(char kind, size_t row, size_t index, const size_t *shape) {
    bool decision = index == shape[1];
    switch (kind) {
    case 'l': return (double)row;
    case 'c': return decision ? (double)row : row == index;
    case 't': return decision ? row > 0 : index / 2 + 1 == row;
    case 'p': return decision ? row > 0 : row > 0 && (index == row || index + 1 == row);
    default: return decision ? (double)below(shape[3]) : (double)below(shape[2]) + (kind == 'r') * 0.5;
    }
}

typedef struct {
    double *cells;
    size_t rows, columns;
} matrix;

static inline matrix matrix_of(const char *description) {
    size_t shape[4] = {0};
    char kind = *description;
    CHECK(sscanf(description, "%*s %zu %zu %zu %zu", shape, shape + 1, shape + 2, shape + 3) >= 1);
    if (!shape[1]) shape[1] = kind == 'l' || kind == 's' ? 1 : kind == 't' ? 2 * shape[0] : shape[0];
    if (kind == 's') shape[2] = shape[3] = 2;
    matrix made = {malloc(sizeof(double) * shape[0] * (shape[1] + 1)), shape[0], shape[1] + 1};
    CHECK(made.cells != NULL);
    random_state = 1;
    for (size_t at = 0; at < made.rows * made.columns; at++) {
        made.cells[at] = cell(kind, at / made.columns, at % made.columns, shape);
    }
    return made;
}

/* A problem such as sorting takes no table, but its number of rows as its size. */
static inline bool is_problem(const job *one) { return !strncmp(one->easy, "size", 4); }

static inline reducta_table *table_of(const char *description) {
    matrix made = matrix_of(description);
    reducta_table *table;
    OK(reducta_table_from_matrix(made.cells, made.rows, made.columns, NULL, NULL, &table, &error));
    free(made.cells);
    return table;
}

/* Sets each NAME=VALUE among some words. */
static inline void set_words(reducta_options *options, const char *words) {
    char word[128], *value;
    for (int length; sscanf(words, "%127s%n", word, &length) == 1; words += length) {
        if (!(value = strchr(word, '='))) continue;
        *value++ = 0;
        OK(reducta_options_set_text(options, word, value, NULL));
    }
}

static inline reducta_options *options_for(const char *words, const char *more) {
    reducta_options *options = reducta_options_new();
    set_words(options, words);
    set_words(options, more);
    return options;
}

/* What a call gave. At most one of the handles is there. */
typedef struct {
    reducta_status status;
    reducta_error *error;
    reducta_frame *frame;
    reducta_reducts *reducts;
    reducta_rules *rules;
    reducta_tree *tree;
    reducta_regions *regions;
    reducta_family *family;
    reducta_front *front;
    reducta_model *model;
    reducta_table *table;
} outcome;

static inline bool is_call(const char *words, const char *call) {
    return strcspn(words, " ") == strlen(call) && !strncmp(words, call, strlen(call));
}

static inline outcome run(const char *words, const reducta_table *table, const reducta_options *options) {
    outcome got = {.status = REDUCTA_ERROR_INTERNAL};
    char problem[64];
#define CALL(call, function, input, output) \
    if (is_call(words, call)) got.status = reducta_##function(input, options, &got.output, &got.error)
    CALL("describe", describe, table, frame);
    CALL("core", find_core, table, frame);
    CALL("clauses", find_clauses, table, reducts);
    CALL("reducts", find_reducts, table, reducts);
    CALL("dynamic", find_dynamic, table, frame);
    CALL("dynamic-rules", find_dynamic_rules, table, rules);
    CALL("regions", find_regions, table, regions);
    CALL("hierarchy", build_hierarchy, table, regions);
    CALL("rules", find_rules, table, rules);
    CALL("tree", build_tree, table, tree);
    CALL("count", find_family, table, family);
    CALL("front", find_front, table, front);
    CALL("bounds", find_bounds, table, frame);
    CALL("proof", find_proof, table, frame);
    CALL("characteristic", find_characteristic, table, frame);
    CALL("canonical", canonical_frame, table, frame);
    CALL("cover", set_cover, table, frame);
    CALL("fit", fit, table, model);
    CALL("validate", validate, table, frame);
    CALL("system", find_system, table, frame);
    snprintf(problem, sizeof problem, "%.*s:%zu", (int)strcspn(words, " "), words, reducta_table_rows(table));
    CALL("stones", problem_table, problem, table);
    CALL("monotone", problem_table, problem, table);
    CALL("sorting", problem_tree, problem, tree);
#undef CALL
    return got;
}

static inline void forget(outcome got) {
    reducta_error_free(got.error);
    reducta_frame_free(got.frame);
    reducta_reducts_free(got.reducts);
    reducta_rules_free(got.rules);
    reducta_tree_free(got.tree);
    reducta_regions_free(got.regions);
    reducta_family_free(got.family);
    reducta_front_free(got.front);
    reducta_model_free(got.model);
    reducta_table_free(got.table);
}

/* Ends the program unless `holds`, and names the job. */
static inline void require(bool holds, const char *words, const char *problem, const reducta_error *failure) {
    if (holds) return;
    fprintf(stderr, "`%s` %s %s\n", words, problem, reducta_error_message(failure));
    exit(1);
}

/* A search that no table allows to finish must end by a limit. */
static inline void require_an_orderly_end(const char *words, outcome got) {
    bool orderly = got.status <= REDUCTA_PARTIAL || (got.status >= REDUCTA_ERROR_TOO_LARGE && got.status <= REDUCTA_ERROR_STOPPED);
    require(orderly, words, "failed:", got.error);
}

/* The complete result of a call, as JSON. Free it with reducta_text_free. */
static inline char *json_of(const char *words, const reducta_table *table, const char *more) {
    reducta_options *options = options_for(words, more);
    outcome got = run(words, table, options);
    char *json = NULL;
    require(got.status == REDUCTA_OK, words, "failed:", got.error);
    if (got.table) OK(reducta_describe(got.table, NULL, &got.frame, NULL));
    if (got.regions) OK(reducta_regions_members(got.regions, &got.frame, NULL));
    if (got.front) OK(reducta_front_tree(got.front, reducta_front_size(got.front) / 2, &got.tree, NULL));
    if (got.family) OK(reducta_family_info(got.family, &got.frame, NULL));
    if (got.frame) OK(reducta_frame_render(got.frame, "json", &json, NULL));
    if (got.reducts) OK(reducta_reducts_render(got.reducts, "json", &json, NULL));
    if (got.rules) OK(reducta_rules_render(got.rules, "json", &json, NULL));
    if (got.tree) OK(reducta_tree_render(got.tree, "json", &json, NULL));
    if (got.model) OK(reducta_model_save(got.model, &json, NULL));
    forget(got);
    reducta_options_free(options);
    return json;
}

/* Gives a search `seconds` times the effort that the program's argument asks for. */
static inline void limit_time(reducta_options *options, double seconds, int argc, char **argv) {
    OK(reducta_options_set_real(options, "time-limit", seconds * (argc > 1 ? atof(argv[1]) : 1), &error));
}

#endif
