/* R's vectors as the columns of a table. The library reads the cells where R keeps them. */

#include <string.h>

#include "binding.h"

/* The cells that are added between two looks for an interrupt. */
enum { CELLS_PER_CHECK = 1 << 20 };

/* `labels` are those of a factor's levels. */
static reducta_status add_cells(reducta_builder *builder, const char *name, SEXP cells, const char *const *labels,
                                reducta_error **error) {
    static const char *const truths[] = {"FALSE", "TRUE"};
    size_t rows = (size_t)XLENGTH(cells);
    if (labels) {
        size_t count = (size_t)Rf_xlength(Rf_getAttrib(cells, R_LevelsSymbol));
        return reducta_builder_add_codes(builder, name, INTEGER_RO(cells), rows, labels, count, 1,
                                         Rf_inherits(cells, "ordered"), error);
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
    SEXP levels = PROTECT(Rf_getAttrib(cells, R_LevelsSymbol));
    reducta_status status = add_cells(handle_get(builder, "builder"), as_string(name), cells,
                                      Rf_isFactor(cells) ? as_strings(levels) : NULL, handle_slot(call.error));
    UNPROTECT(1);
    return guard_end(&call, status, R_NilValue, NULL);
}

/* Strings as a factor, without reading them: R keeps one copy of each string, so its address stands for it. A string
 * that has dropped out of the cache becomes a level again, and the library merges equal levels. */
SEXP code_strings(SEXP cells) {
    enum { MOST_BITS = 12 };
    struct {
        SEXP text;
        int code;
    } cache[1 << MOST_BITS];
    const SEXP *texts = STRING_PTR_RO(cells);
    R_xlen_t rows = XLENGTH(cells);
    int bits = 4;
    while (bits < MOST_BITS && 1 << bits < rows) bits++;
    memset(cache, 0, sizeof *cache << bits);
    SEXP factor = PROTECT(Rf_allocVector(INTSXP, rows));
    int *codes = INTEGER(factor), count = 0;
    for (R_xlen_t row = 0; row < rows; row++) {
        size_t place = (size_t)(((uint64_t)(uintptr_t)texts[row] * UINT64_C(0x9E3779B97F4A7C15)) >> (64 - bits));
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

/* Whether a column is a factor, or a bare vector of truth values, numbers or strings. */
static bool is_plain(SEXP cells) {
    int type = TYPEOF(cells);
    if (type != LGLSXP && type != INTSXP && type != REALSXP && type != STRSXP) return false;
    return Rf_isNull(Rf_getAttrib(cells, R_DimSymbol)) && (!Rf_isObject(cells) || Rf_isFactor(cells));
}

/* The positions of the other columns, which are all that R has to look at. */
SEXP odd_columns(SEXP columns) {
    SEXP odd = PROTECT(Rf_allocVector(INTSXP, Rf_xlength(columns)));
    R_xlen_t count = 0;
    for (R_xlen_t i = 0; i < XLENGTH(odd); i++) {
        if (!is_plain(VECTOR_ELT(columns, i))) INTEGER(odd)[count++] = (int)i + 1;
    }
    odd = Rf_xlengthgets(odd, count);
    UNPROTECT(1);
    return odd;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) text++;
    return !*text;
}

/* The levels as R keeps them, or NULL if any is in another encoding than UTF-8. */
static const char *const *utf8_levels(SEXP factor, bool native_is_utf8) {
    SEXP levels = Rf_getAttrib(factor, R_LevelsSymbol);
    if (!Rf_isString(levels)) return NULL;
    PROTECT(levels);
    const char **labels = (const char **)R_alloc((size_t)XLENGTH(levels) + 1, sizeof *labels);
    for (R_xlen_t i = 0; labels && i < XLENGTH(levels); i++) {
        SEXP level = STRING_ELT(levels, i);
        cetype_t encoding = Rf_getCharCE(level);
        labels[i] = level == NA_STRING ? NULL : CHAR(level);
        if (encoding != CE_UTF8 && (encoding != CE_NATIVE || !(native_is_utf8 || is_ascii(CHAR(level))))) labels = NULL;
    }
    UNPROTECT(1);
    return labels;
}

static bool add_plain(reducta_builder *builder, SEXP name, SEXP cells, bool native_is_utf8) {
    if (!is_plain(cells) || name == NA_STRING) return false;
    const void *stack = vmaxget();
    cells = PROTECT(TYPEOF(cells) == STRSXP ? code_strings(cells) : cells);
    bool coded = Rf_isObject(cells);
    const char *const *labels = coded ? utf8_levels(cells, native_is_utf8) : NULL;
    bool added = (!coded || labels) && add_cells(builder, Rf_translateCharUTF8(name), cells, labels, NULL) == REDUCTA_OK;
    UNPROTECT(1);
    vmaxset(stack);
    return added;
}

/* Adds the columns from the position `first` on, and gives the position at which it stopped: past the last, or that of
 * a column which is not plain or was refused. R then converts that one, or raises its error. */
SEXP add_plain_columns(SEXP handle, SEXP columns, SEXP first, SEXP native_is_utf8) {
    reducta_builder *builder = handle_get(handle, "builder");
    SEXP names = PROTECT(Rf_getAttrib(columns, R_NamesSymbol));
    bool utf8 = Rf_asLogical(native_is_utf8) == TRUE;
    R_xlen_t at = (R_xlen_t)as_index(first), unchecked = 0;
    while (at < Rf_xlength(names) && add_plain(builder, STRING_ELT(names, at), VECTOR_ELT(columns, at), utf8)) {
        unchecked += XLENGTH(VECTOR_ELT(columns, at++));
        if (unchecked >= CELLS_PER_CHECK) {
            unchecked = 0;
            R_CheckUserInterrupt();
        }
    }
    UNPROTECT(1);
    return Rf_ScalarInteger((int)at + 1);
}

SEXP add_sets(SEXP builder, SEXP name, SEXP ends, SEXP labels) {
    guard call;
    guard_begin(&call);
    reducta_status status = reducta_builder_add_sets(handle_get(builder, "builder"), as_string(name), as_sizes(ends),
                                                     (size_t)XLENGTH(ends), ARG_strings(labels), handle_slot(call.error));
    return guard_end(&call, status, R_NilValue, NULL);
}
