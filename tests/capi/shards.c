/* Shards of a search, and their merge. */

#include "check.h"

int main(void) {
    static const uint8_t clauses[] = {1, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1};
    static const char *const names[] = {"1/3", "2/3", "3/3"};
    reducta_table *table;
    OK(reducta_table_from_discernibility_matrix(clauses, 3, 4, NULL, &table, &error));

    char *of_reducts[3], *of_dynamic[3], *none;
    reducta_options *all = OPTIONS("method", "all"), *family = OPTIONS("samples", "7");
    FAILS(reducta_shard_reducts(table, all, &none, &error), REDUCTA_ERROR_OPTION, "set `shard`");
    for (size_t i = 0; i < 3; i++) {
        OK(reducta_options_set_text(all, "shard", names[i], &error));
        OK(reducta_options_set_text(family, "shard", names[i], &error));
        OK(reducta_shard_reducts(table, all, &of_reducts[i], &error));
        OK(reducta_shard_dynamic(table, family, &of_dynamic[i], &error));
    }
    reducta_reducts *found;
    FAILS(reducta_find_reducts(table, all, &found, &error), REDUCTA_ERROR_OPTION, "`shard`");
    reducta_table_free(table);

    const char *const *texts = (const char *const *)of_reducts;
    FAILS(reducta_merge_reducts(texts, 2, NULL, &found, &error), REDUCTA_ERROR_DATA, "shard 3/3 is missing");
    FAILS(reducta_merge_reducts(NULL, 3, NULL, &found, &error), REDUCTA_ERROR_ARGUMENT, "`shards` is NULL");
    OK(reducta_merge_reducts(texts, 3, NULL, &found, &error));
    CHECK(reducta_reducts_count(found) == 3 && !strcmp(reducta_reducts_names(found)[3], "a4"));

    reducta_frame *dynamic;
    FAILS(reducta_merge_dynamic(texts, 3, NULL, &dynamic, &error), REDUCTA_ERROR_DATA, "not of `dynamic`");
    OK(reducta_merge_dynamic((const char *const *)of_dynamic, 3, NULL, &dynamic, &error));
    CHECK(column(dynamic, "samples").integers[0] == 7);

    for (size_t i = 0; i < 3; i++) {
        reducta_text_free(of_reducts[i]);
        reducta_text_free(of_dynamic[i]);
    }
    reducta_frame_free(dynamic);
    reducta_reducts_free(found);
    reducta_options_free(all);
    reducta_options_free(family);
    return 0;
}
