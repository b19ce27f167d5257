/* R's vectors as the library takes them: texts, indices and options. */

#include "binding.h"

static const char *utf8(SEXP text) {
    return text == NA_STRING ? NULL : Rf_translateCharUTF8(text);
}

const char *as_string(SEXP x) {
    if (!Rf_isString(x) || XLENGTH(x) != 1) Rf_error("expected one string");
    return utf8(STRING_ELT(x, 0));
}

const char *const *as_strings(SEXP x) {
    if (!Rf_isString(x)) Rf_error("expected a character vector");
    const char **texts = (const char **)R_alloc((size_t)XLENGTH(x) + 1, sizeof *texts);
    for (R_xlen_t i = 0; i < XLENGTH(x); i++) texts[i] = utf8(STRING_ELT(x, i));
    return texts;
}

/* Each integer, less `first`. One that is too small or NA becomes too large, which the library reports. */
static const size_t *sizes_from(SEXP x, size_t first) {
    const int *numbers = INTEGER_RO(x);
    size_t *sizes = (size_t *)R_alloc((size_t)XLENGTH(x) + 1, sizeof *sizes);
    for (R_xlen_t i = 0; i < XLENGTH(x); i++) sizes[i] = (size_t)numbers[i] - first;
    return sizes;
}

size_t as_index(SEXP x) {
    return (size_t)Rf_asInteger(x) - 1;
}

const size_t *as_indices(SEXP x) {
    return sizes_from(x, 1);
}

const size_t *as_sizes(SEXP x) {
    return sizes_from(x, 0);
}

SEXP set_option(SEXP options, SEXP name, SEXP items) {
    guard call;
    guard_begin(&call);
    reducta_status status = reducta_options_set_list(handle_get(options, "options"), as_string(name),
                                                     ARG_strings(items), handle_slot(call.error));
    return guard_end(&call, status, R_NilValue, NULL);
}
