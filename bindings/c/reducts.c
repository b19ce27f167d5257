/* Lists all reducts of a table: ./reducts FILE */

#include <reducta.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: reducts FILE\n");
        return 2;
    }
    reducta_error *error = NULL;
    reducta_table *table = NULL;
    reducta_reducts *found = NULL;
    reducta_options *options = reducta_options_new();

    bool failed = reducta_options_set_text(options, "method", "all", &error) != REDUCTA_OK
                  || reducta_table_read(argv[1], NULL, &table, &error) != REDUCTA_OK
                  || reducta_find_reducts(table, options, &found, &error) != REDUCTA_OK;
    if (failed) {
        fprintf(stderr, "%s\n", reducta_error_message(error));
    } else {
        printf("%zu reducts\n", reducta_reducts_count(found));
        for (size_t index = 0; index < reducta_reducts_listed(found); index++) {
            const uint32_t *attributes;
            size_t length;
            reducta_reducts_get(found, index, &attributes, &length, NULL);
            printf("{");
            for (size_t i = 0; i < length; i++) {
                printf("%s%s", i ? ", " : "", reducta_reducts_names(found)[attributes[i]]);
            }
            printf("}\n");
        }
    }
    reducta_reducts_free(found);
    reducta_table_free(table);
    reducta_options_free(options);
    reducta_error_free(error);
    return failed;
}
