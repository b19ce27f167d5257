/* Optimal trees for problems, families of trees, and fronts. */

#include "check.h"

static void sorting_needs_no_table(void) {
    reducta_options *options = OPTIONS("method", "optimal", "cost", "nodes", "queries", "proper");
    reducta_tree *tree;
    OK(reducta_problem_tree("sorting:4", options, &tree, &error));
    CHECK(strcmp(reducta_tree_cost(tree), "254") == 0 && reducta_tree_size(tree) < 254);
    reducta_tree_free(tree);
    FAILS(reducta_problem_tree("sorting:13", options, &tree, &error), REDUCTA_ERROR_TOO_LARGE, "sorting:12");
    FAILS(reducta_problem_tree(NULL, options, &tree, &error), REDUCTA_ERROR_ARGUMENT, "problem");
    CHECK(tree == NULL);
    reducta_options_free(options);
}

static void a_family_outlives_its_table(void) {
    reducta_options *options = OPTIONS("costs", "depth,nodes");
    reducta_table *table;
    reducta_family *family;
    reducta_tree *tree;
    reducta_frame *info;
    OK(reducta_problem_table("sorting:3", NULL, &table, &error));
    OK(reducta_find_family(table, options, &family, &error));
    reducta_table_free(table);
    CHECK(strcmp(reducta_family_count(family), "12") == 0);
    OK(reducta_family_info(family, &info, &error));
    CHECK(column(info, "complete").flags[0]);
    OK(reducta_family_tree(family, "11", &tree, &error));
    CHECK(strcmp(reducta_tree_cost(tree), "3") == 0 && reducta_tree_size(tree) == 11);
    reducta_tree_free(tree);
    FAILS(reducta_family_tree(family, "12", &tree, &error), REDUCTA_ERROR_ARGUMENT, "there are 12");
    FAILS(reducta_family_tree(family, "last", &tree, &error), REDUCTA_ERROR_ARGUMENT, "`last`");
    reducta_frame_free(info);
    reducta_family_free(family);
    reducta_options_free(options);
}

static void a_front_has_a_tree_for_each_point(void) {
    reducta_options *options = OPTIONS("axes", "nodes,path-length");
    reducta_table *table;
    reducta_front *front;
    reducta_tree *tree;
    reducta_frame *info;
    FAILS(reducta_problem_table("monotone:7", NULL, &table, &error), REDUCTA_ERROR_TOO_LARGE, "rows");
    OK(reducta_problem_table("monotone:3", NULL, &table, &error));
    OK(reducta_find_front(table, options, &front, &error));
    CHECK(reducta_table_rows(table) == 20 && reducta_front_size(front) == 1);
    OK(reducta_front_info(front, &info, &error));
    CHECK(column(info, "complete").flags[0]);
    FAILS(reducta_front_tree(front, 1, &tree, &error), REDUCTA_ERROR_ARGUMENT, "no point 1");
    OK(reducta_front_tree(front, 0, &tree, &error));
    reducta_front_free(front);
    CHECK(strcmp(reducta_tree_cost(tree), "91") == 0 && reducta_tree_size(tree) == 39);
    reducta_tree_free(tree);
    reducta_frame_free(info);
    reducta_table_free(table);
    reducta_options_free(options);
}

int main(void) {
    sorting_needs_no_table();
    a_family_outlives_its_table();
    a_front_has_a_tree_for_each_point();
    return 0;
}
