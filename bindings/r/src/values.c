/* R's vectors as the library takes them: texts, indices, options and columns. */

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

SEXP set_option(SEXP options, SEXP name, SEXP items) {
    guard call;
    guard_begin(&call);
    reducta_status status = reducta_options_set_list(handle_get(options, "options"), as_string(name),
                                                     ARG_strings(items), handle_slot(call.error));
    return guard_end(&call, status, R_NilValue, NULL);
}

/* The library reads the cells where R keeps them. */
static reducta_status add_cells(reducta_builder *builder, const char *name, SEXP cells, reducta_error **error) {
    static const char *const truths[] = {"FALSE", "TRUE"};
    size_t rows = (size_t)XLENGTH(cells);
    if (Rf_isFactor(cells)) {
        SEXP levels = PROTECT(Rf_getAttrib(cells, R_LevelsSymbol));
        reducta_status status = reducta_builder_add_codes(builder, name, INTEGER_RO(cells), rows, ARG_strings(levels),
                                                          1, Rf_inherits(cells, "ordered"), error);
        UNPROTECT(1);
        return status;
    }
    if (TYPEOF(cells) == LGLSXP) {
        return reducta_builder_add_codes(builder, name, LOGICAL_RO(cells), rows, truths, 2, 0, false, error);
    }
    if (TYPEOF(cells) == INTSXP) return reducta_builder_add_int32(builder, name, INTEGER_RO(cells), rows, error);
    if (Rf_inherits(cells, "integer64")) {
        return reducta_builder_add_int64(builder, name, (const int64_t *)REAL_RO(cells), rows, error);
    }
    return reducta_builder_add_doubles(builder, name, REAL_RO(cells), rows, error);
}

SEXP add_column(SEXP builder, SEXP name, SEXP cells) {
    guard call;
    guard_begin(&call);
    reducta_status status = add_cells(handle_get(builder, "builder"), as_string(name), cells, handle_slot(call.error));
    return guard_end(&call, status, R_NilValue, NULL);
}

SEXP add_sets(SEXP builder, SEXP name, SEXP ends, SEXP labels) {
    guard call;
    guard_begin(&call);
    reducta_status status =
        reducta_builder_add_sets(handle_get(builder, "builder"), as_string(name), sizes_from(ends, 0),
                                 (size_t)XLENGTH(ends), ARG_strings(labels), handle_slot(call.error));
    return guard_end(&call, status, R_NilValue, NULL);
}

/* Strings as a factor, without reading them: R keeps one copy of each string, so its address stands for it. A string
 * that has dropped out of the cache becomes a level again, and the library merges equal levels. */
SEXP code_strings(SEXP cells) {
    enum { BITS = 12 };
    struct {
        SEXP text;
        int code;
    } cache[1 << BITS] = {{NULL, 0}};
    const SEXP *texts = STRING_PTR_RO(cells);
    R_xlen_t rows = XLENGTH(cells);
    SEXP factor = PROTECT(Rf_allocVector(INTSXP, rows));
    int *codes = INTEGER(factor), count = 0;
    for (R_xlen_t row = 0; row < rows; row++) {
        size_t place = (size_t)(((uint64_t)(uintptr_t)texts[row] * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - BITS));
        if (cache[place].text != texts[row] && cache[place].text) place ^= 1;
        if (cache[place].text != texts[row]) {
            cache[place].text = texts[row];
            cache[place].code = ++count;
        }
        codes[row] = cache[place].code;
    }
    SEXP levels = PROTECT(Rf_allocVector(STRSXP, count));
    for (R_xlen_t row = 0, level = 0; level < count; row++) {
        if (codes[row] > level) SET_STRING_ELT(levels, level++, texts[row]);
    }
    Rf_setAttrib(factor, R_LevelsSymbol, levels);
    Rf_setAttrib(factor, R_ClassSymbol, PROTECT(Rf_mkString("factor")));
    UNPROTECT(3);
    return factor;
}
