/* Models: their parts, their files, and their errors. The fixtures cover predictions. */

#include "check.h"

int main(int argc, char **argv) {
    char parts[4096], path[4096], *text;
    reducta_table *table;
    reducta_model *model, *loaded;
    reducta_frame *frame;
    reducta_tree *tree;
    reducta_options *options = OPTIONS("model", "tree");
    CHECK(argc > 2);
    snprintf(parts, sizeof parts, "%s/tests/models/saved/parts.csv", argv[1]);
    snprintf(path, sizeof path, "%s/model.json", argv[2]);
    OK(reducta_table_read(parts, NULL, &table, &error));

    OK(reducta_fit(table, NULL, &model, &error));
    OK(reducta_model_rules(model, &frame, &error));
    CHECK(!strcmp(label(frame, "decision", 0), "bends"));
    reducta_frame_free(frame);
    FAILS(reducta_model_tree(model, &tree, &error), REDUCTA_ERROR_ARGUMENT, "`weighted-rules` has no tree");
    FAILS(reducta_model_predict(model, table, options, &frame, &error), REDUCTA_ERROR_OPTION, "`model`");
    reducta_model_free(model);

    OK(reducta_fit(table, options, &model, &error));
    reducta_table_free(table);
    OK(reducta_model_write(model, path, &error));
    OK(reducta_model_read(path, &loaded, &error));
    OK(reducta_model_tree(loaded, &tree, &error));
    reducta_model_free(loaded);
    CHECK(reducta_tree_size(tree) >= 5);
    reducta_tree_free(tree);
    OK(reducta_model_render(model, "svg", &text, &error));
    CHECK(strstr(text, "<svg") != NULL);
    reducta_text_free(text);

    FAILS(reducta_model_read(parts, &loaded, &error), REDUCTA_ERROR_DATA, "damaged");
    FAILS(reducta_model_write(model, argv[2], &error), REDUCTA_ERROR_IO, argv[2]);
    FAILS(reducta_model_write(NULL, path, &error), REDUCTA_ERROR_ARGUMENT, "NULL");
    CHECK(loaded == NULL);
    reducta_model_free(model);
    reducta_options_free(options);
    return 0;
}
