/* Trees from C: building, reading, predicting, walking and saving. */

#include "check.h"

#include <math.h>

static const char *const NAMES[] = {"length", "colour", "kind"};

static reducta_table *table_of(const double *cells, size_t rows, size_t columns, reducta_options *options) {
    reducta_table *table;
    OK(reducta_table_from_matrix(cells, rows, columns, NAMES, options, &table, &error));
    reducta_options_free(options);
    return table;
}

/* The tree outlives its table. */
static reducta_tree *flowers(reducta_options *options, reducta_status wanted) {
    const double cells[] = {1.5, 0, 7, 2.5, 1, 7, 4.5, 0, 8, 4.5, 1, 9};
    reducta_table *table = table_of(cells, 4, 3, OPTIONS("ordered", "length"));
    reducta_tree *tree;
    CHECK(reducta_build_tree(table, options, &tree, NULL) == wanted);
    reducta_options_free(options);
    reducta_table_free(table);
    return tree;
}

static void a_saved_tree_reads_and_predicts_as_before(void) {
    const double cells[] = {0.5, 1, 9.5, 1, 9.5, 5, NAN, 0};
    reducta_table *rows = table_of(cells, 4, 2, OPTIONS("unlabelled", "true"));
    reducta_tree *built = flowers(NULL, REDUCTA_OK), *tree, *broken;
    reducta_frame *nodes, *branches, *counts, *layout, *predictions;
    char *saved, *text;
    OK(reducta_tree_save(built, &saved, &error));
    OK(reducta_tree_load(saved, strlen(saved), &tree, &error));
    FAILS(reducta_tree_load(saved, strlen(saved) - 9, &broken, &error), REDUCTA_ERROR_DATA, "damaged");
    CHECK(!broken && reducta_tree_size(tree) == 5 && !strcmp(reducta_tree_cost(tree), "2"));

    OK(reducta_tree_used_attributes(tree, &nodes, &error));
    CHECK(reducta_frame_rows(nodes) == 2);
    reducta_frame_free(nodes);
    OK(reducta_tree_nodes(tree, &nodes, &error));
    OK(reducta_tree_branches(tree, &branches, &error));
    OK(reducta_tree_counts(tree, &counts, &error));
    CHECK(!strcmp(label(nodes, "attribute", 0), "length") && !strcmp(label(nodes, "decision", 1), "7"));
    CHECK(column(branches, "threshold").reals[0] == 3.5 && column(counts, "count").integers[0] == 2);
    OK(reducta_tree_render(tree, "text", &text, &error));
    CHECK(strstr(text, "length <= 3.5 -> 7 (2)") != NULL);
    OK(reducta_tree_layout(tree, &layout, &error));
    CHECK(column(layout, "width").reals[0] > column(column(layout, "shapes").frames[0], "x1").reals[0]);

    OK(reducta_tree_predict(tree, rows, NULL, &predictions, &error));
    const bool *fallback = column(predictions, "fallback").flags;
    CHECK(!strcmp(label(predictions, "prediction", 1), "9") && !fallback[1] && fallback[2] && fallback[3]);

    reducta_frame_free(nodes);
    reducta_frame_free(branches);
    reducta_frame_free(counts);
    reducta_frame_free(layout);
    reducta_frame_free(predictions);
    reducta_text_free(saved);
    reducta_text_free(text);
    reducta_tree_free(built);
    reducta_tree_free(tree);
    reducta_table_free(rows);
}

static void a_walk_takes_answers_confirmations_and_counterexamples(void) {
    reducta_tree *tree = flowers(NULL, REDUCTA_OK), *guessing = flowers(OPTIONS("queries", "proper"), REDUCTA_OK);
    reducta_frame *query;
    size_t node;
    OK(reducta_tree_answer(tree, 0, "8.25", &node, &error));
    OK(reducta_tree_answer(tree, node, "0", &node, &error));
    OK(reducta_tree_query(tree, node, &query, &error));
    CHECK(!strcmp(label(query, "query", 0), "leaf") && !strcmp(label(query, "decision", 0), "8"));
    FAILS(reducta_tree_answer(tree, 0, NULL, &node, &error), REDUCTA_ERROR_DATA, "lacks `length`");
    FAILS(reducta_tree_answer(tree, 5, "0", &node, &error), REDUCTA_ERROR_ARGUMENT, "no node 5");
    FAILS(reducta_tree_confirm(NULL, 0, &node, &error), REDUCTA_ERROR_ARGUMENT, "NULL");
    OK(reducta_tree_confirm(guessing, 0, &node, &error));
    CHECK(node == 1);
    OK(reducta_tree_counterexample(guessing, 0, "length", "2.5", &node, &error));
    CHECK(node > 1);
    reducta_frame_free(query);
    reducta_tree_free(tree);
    reducta_tree_free(guessing);
}

static void the_fewest_errors_come_with_their_proof(void) {
    reducta_tree *tree = flowers(OPTIONS("method", "optimal", "cost", "errors", "max-depth", "1"), REDUCTA_OK);
    reducta_frame *info;
    OK(reducta_tree_info(tree, &info, &error));
    CHECK(column(info, "cost").reals[0] == 1 && column(info, "lower_bound").reals[0] == 1);
    CHECK(flowers(OPTIONS("cost", "errors"), REDUCTA_ERROR_OPTION) == NULL);
    reducta_frame_free(info);
    reducta_tree_free(tree);
}

int main(void) {
    a_saved_tree_reads_and_predicts_as_before();
    a_walk_takes_answers_confirmations_and_counterexamples();
    the_fewest_errors_come_with_their_proof();
    return 0;
}
