/* Problems with options, their facts, the recognition of gates, and information systems. */

#include "check.h"

static const char *const WIRING = "INPUT(a, b, c)\nOUTPUT(f)\ng = AND(a, b)\nf = AND(g, c)";

/* Answers as many queries as `context` allows. */
static int device(const uint8_t *x, size_t length, bool *output, void *context) {
    int *left = context;
    CHECK(length == 3);
    *output = (x[0] || x[1]) && x[2];
    return (*left)-- <= 0;
}

static void shows(reducta_frame *frame, const char *words) {
    char *text = NULL;
    OK(reducta_frame_render(frame, "json", &text, &error));
    CHECK(strstr(text, words));
    reducta_text_free(text);
    reducta_frame_free(frame);
}

int main(void) {
    reducta_options *options = OPTIONS("faults", "all");
    reducta_table *table = NULL;
    reducta_frame *frame = NULL;
    int left = 2;

    OK(reducta_problem_table("circuit:INPUT(a, b)\nOUTPUT(g)\ng = AND(a, b)", options, &table, &error));
    CHECK(reducta_table_rows(table) == 5 && strcmp(reducta_table_names(table)[1], "f(01)") == 0);
    OK(reducta_find_system(table, NULL, &frame, &error));
    shows(frame, "\"ir\":3");
    FAILS(reducta_problem_facts("salesman:4", options, &frame, &error), REDUCTA_ERROR_OPTION, "circuits");
    FAILS(reducta_problem_facts("linear:x+", NULL, &frame, &error), REDUCTA_ERROR_DATA, "column 3");
    OK(reducta_problem_facts("words:0*10*", NULL, &frame, &error));
    shows(frame, "\"class\":\"dependent\"");

    OK(reducta_recognise_gates(WIRING, NULL, device, &left, &frame, &error));
    shows(frame, "{\"gate\":\"g\",\"function\":\"OR\"");
    FAILS(reducta_recognise_gates(WIRING, NULL, device, &left, &frame, &error), REDUCTA_ERROR_STOPPED, "caller");
    FAILS(reducta_recognise_gates(WIRING, NULL, NULL, NULL, &frame, &error), REDUCTA_ERROR_ARGUMENT, "callback");

    reducta_table_free(table);
    reducta_options_free(options);
    return 0;
}
