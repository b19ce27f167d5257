/* Reading and writing files, and cuts. */

#include "check.h"

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

int main(int argc, char **argv) {
    char source[4096], copy[4096];
    CHECK(argc == 3);
    snprintf(source, sizeof source, "%s/plants.csv", argv[2]);
    snprintf(copy, sizeof copy, "%s/copy.arff", argv[2]);
    put(source, "size;colour;kind\n0,5;Red;p\n1,5;red;q\n");

    reducta_table *table = NULL, *back = NULL;
    FAILS(reducta_table_read(NULL, NULL, &table, &error), REDUCTA_ERROR_ARGUMENT, "`path` is NULL");
    FAILS(reducta_table_read(source, NULL, &table, &error), REDUCTA_ERROR_DATA, "line 3, column `colour`");
    reducta_options *reading = OPTIONS("case", "fold");
    OK(reducta_table_read(source, reading, &table, &error));
    CHECK(reducta_table_rows(table) == 2 && reducta_table_attributes(table) == 2);

    reducta_frame *cuts = NULL;
    OK(reducta_table_cuts(table, &cuts, &error));
    CHECK(strcmp(label(cuts, "attribute", 0), "size") == 0 && column(cuts, "cut").reals[0] == 1.0);
    char *spelled = NULL;
    OK(reducta_table_cuts_option(table, &spelled, &error));
    CHECK(strcmp(spelled, "size=1") == 0);

    reducta_options *writing = OPTIONS("attributes", "size");
    FAILS(reducta_table_write(table, copy, reading, &error), REDUCTA_ERROR_OPTION, "`case` is an option of read");
    OK(reducta_table_write(table, copy, writing, &error));
    reducta_options *unlabelled = OPTIONS("unlabelled", "true", "input-format", "arff");
    OK(reducta_table_read(copy, unlabelled, &back, &error));
    CHECK(reducta_table_attributes(back) == 2 && strcmp(reducta_table_names(back)[1], "kind") == 0);
    OK(reducta_table_write(back, source, NULL, &error));

    CHECK(remove(source) == 0 && remove(copy) == 0);
    reducta_table_free(back);
    FAILS(reducta_table_read(source, NULL, &back, &error), REDUCTA_ERROR_IO, ".csv");
    reducta_options_free(unlabelled);
    reducta_options_free(writing);
    reducta_options_free(reading);
    reducta_text_free(spelled);
    reducta_frame_free(cuts);
    reducta_table_free(table);
    return 0;
}
