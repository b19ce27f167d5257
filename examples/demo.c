/* Prints the core, the shortest reducts, rules and a tree of a table. `make demo` runs it on data/zoo.csv. */

#include <reducta.h>
#include <stdio.h>
#include <stdlib.h>

static reducta_error *error;

/* No limit is set here, so a result is never partial. */
static void check(reducta_status status) {
    if (status != REDUCTA_OK) {
        fprintf(stderr, "%s\n", reducta_error_message(error));
        exit(1);
    }
}

static void print(char *text) {
    printf("\n%s", text);
    reducta_text_free(text);
}

int main(int argc, char **argv) {
    reducta_table *table;
    char *text;
    if (argc != 2) {
        fprintf(stderr, "usage: demo FILE\n");
        return 2;
    }
    check(reducta_table_read(argv[1], NULL, &table, &error));
    printf("%s: %zu rows, %zu attributes\n", argv[1], reducta_table_rows(table), reducta_table_attributes(table));

    reducta_frame *core;
    reducta_column names;
    check(reducta_find_core(table, NULL, &core, &error));
    check(reducta_frame_find(core, "core", &names, &error));
    printf("\nCore: {");
    for (size_t i = 0; i < names.ends[0]; i++) printf("%s%s", i ? ", " : "", names.labels[names.codes[i]]);
    printf("}\n");
    reducta_frame_free(core);

    reducta_options *options = reducta_options_new();
    reducta_reducts *reducts;
    check(reducta_options_set_text(options, "method", "all-shortest", &error));
    check(reducta_find_reducts(table, options, &reducts, &error));
    check(reducta_reducts_render(reducts, "text", &text, &error));
    print(text);
    reducta_reducts_free(reducts);
    reducta_options_free(options);

    reducta_rules *rules;
    check(reducta_find_rules(table, NULL, &rules, &error));
    check(reducta_rules_render(rules, "text", &text, &error));
    print(text);
    reducta_rules_free(rules);

    reducta_tree *tree;
    check(reducta_build_tree(table, NULL, &tree, &error));
    check(reducta_tree_render(tree, "text", &text, &error));
    print(text);
    reducta_tree_free(tree);

    reducta_table_free(table);
    return 0;
}
