/* The library's results as R data: a table is a data frame, a record is a named list, and reducts are packed. */

#include <limits.h>

#include "binding.h"

static SEXP texts_value(const char *const *texts, size_t count) {
    SEXP value = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)count));
    for (size_t i = 0; i < count; i++) SET_STRING_ELT(value, (R_xlen_t)i, Rf_mkCharCE(texts[i], CE_UTF8));
    UNPROTECT(1);
    return value;
}

static SEXP labels_value(SEXP labels, const uint32_t *codes, size_t start, size_t end) {
    const SEXP *texts = STRING_PTR_RO(labels);
    SEXP value = Rf_allocVector(STRSXP, (R_xlen_t)(end - start));
    for (size_t i = start; i < end; i++) {
        SET_STRING_ELT(value, (R_xlen_t)(i - start), codes[i] == REDUCTA_NO_LABEL ? NA_STRING : texts[codes[i]]);
    }
    return value;
}

static SEXP factor_value(SEXP labels, const uint32_t *codes, size_t rows) {
    SEXP value = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)rows));
    int *cells = INTEGER(value);
    for (size_t row = 0; row < rows; row++) cells[row] = codes[row] == REDUCTA_NO_LABEL ? NA_INTEGER : (int)codes[row] + 1;
    Rf_setAttrib(value, R_LevelsSymbol, labels);
    Rf_setAttrib(value, R_ClassSymbol, PROTECT(Rf_mkString("factor")));
    UNPROTECT(2);
    return value;
}

/* Integers where R's can hold them all, and otherwise doubles. */
static SEXP integers_value(const int64_t *cells, R_xlen_t rows) {
    bool small = true;
    for (R_xlen_t row = 0; row < rows; row++) {
        small &= cells[row] == INT64_MIN || (cells[row] > INT_MIN && cells[row] <= INT_MAX);
    }
    SEXP value = Rf_allocVector(small ? INTSXP : REALSXP, rows);
    if (small) {
        int *integers = INTEGER(value);
        for (R_xlen_t row = 0; row < rows; row++) integers[row] = cells[row] == INT64_MIN ? NA_INTEGER : (int)cells[row];
    } else {
        double *reals = REAL(value);
        for (R_xlen_t row = 0; row < rows; row++) reals[row] = cells[row] == INT64_MIN ? NA_REAL : (double)cells[row];
    }
    return value;
}

/* Counts that a double may have rounded keep their digits in the attribute `exact`. */
static SEXP reals_value(const reducta_column *column) {
    bool rounded = false;
    SEXP value = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)column->rows));
    double *reals = REAL(value);
    for (size_t row = 0; row < column->rows; row++) {
        reals[row] = ISNAN(column->reals[row]) ? NA_REAL : column->reals[row];
        rounded |= column->reals[row] >= 0x1p53;
    }
    if (rounded && column->kind == REDUCTA_COLUMN_COUNTS) {
        SEXP exact = Rf_install("exact");
        Rf_setAttrib(value, exact, PROTECT(texts_value(column->labels, column->label_count)));
        UNPROTECT(1);
    }
    UNPROTECT(1);
    return value;
}

static SEXP flags_value(const bool *cells, size_t rows) {
    SEXP value = Rf_allocVector(LGLSXP, (R_xlen_t)rows);
    int *flags = LOGICAL(value);
    for (size_t row = 0; row < rows; row++) flags[row] = cells[row];
    return value;
}

/* Rows with the same list share one vector, which R copies if it is changed. */
static SEXP lists_value(const reducta_frame *frame, size_t index, const reducta_column *column, SEXP labels) {
    const size_t *repeats;
    if (reducta_frame_repeats(frame, index, &repeats, NULL) != REDUCTA_OK) repeats = NULL;
    SEXP value = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)column->rows));
    for (size_t row = 0; row < column->rows; row++) {
        SEXP cell = repeats && repeats[row] != row
                        ? VECTOR_ELT(value, (R_xlen_t)repeats[row])
                        : labels_value(labels, column->codes, row ? column->ends[row - 1] : 0, column->ends[row]);
        SET_VECTOR_ELT(value, (R_xlen_t)row, cell);
    }
    UNPROTECT(1);
    return value;
}

static SEXP frames_value(const reducta_frame *const *frames, size_t rows) {
    SEXP value = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)rows));
    for (size_t row = 0; row < rows; row++) SET_VECTOR_ELT(value, (R_xlen_t)row, frame_value(frames[row], false));
    UNPROTECT(1);
    return value;
}

static SEXP column_value(const reducta_frame *frame, size_t index, const reducta_column *column, bool factor) {
    SEXP labels = PROTECT(texts_value(column->labels, column->codes ? column->label_count : 0)), value = R_NilValue;
    switch (column->kind) {
    case REDUCTA_COLUMN_INTEGERS:
        value = integers_value(column->integers, (R_xlen_t)column->rows);
        break;
    case REDUCTA_COLUMN_REALS:
    case REDUCTA_COLUMN_COUNTS:
        value = reals_value(column);
        break;
    case REDUCTA_COLUMN_FLAGS:
        value = flags_value(column->flags, column->rows);
        break;
    case REDUCTA_COLUMN_LABELS:
        value = factor ? factor_value(labels, column->codes, column->rows)
                       : labels_value(labels, column->codes, 0, column->rows);
        break;
    case REDUCTA_COLUMN_LISTS:
        value = lists_value(frame, index, column, labels);
        break;
    case REDUCTA_COLUMN_FRAMES:
        value = frames_value(column->frames, column->rows);
        break;
    }
    UNPROTECT(1);
    return value;
}

SEXP frame_value(const reducta_frame *frame, bool answers) {
    R_xlen_t count = (R_xlen_t)reducta_frame_columns(frame);
    bool record = reducta_frame_is_record(frame);
    SEXP value = PROTECT(Rf_allocVector(VECSXP, count)), names = PROTECT(Rf_allocVector(STRSXP, count));
    for (R_xlen_t i = 0; i < count; i++) {
        reducta_column column;
        if (reducta_frame_column(frame, (size_t)i, &column, NULL) != REDUCTA_OK) Rf_error("a column is missing");
        SET_STRING_ELT(names, i, Rf_mkCharCE(column.name, CE_UTF8));
        SEXP cells = column_value(frame, (size_t)i, &column, answers && i == 0);
        SET_VECTOR_ELT(value, i, record && TYPEOF(cells) == VECSXP ? VECTOR_ELT(cells, 0) : cells);
    }
    Rf_setAttrib(value, R_NamesSymbol, names);
    if (!record) {
        SEXP rows = PROTECT(Rf_allocVector(INTSXP, 2));
        INTEGER(rows)[0] = NA_INTEGER;
        INTEGER(rows)[1] = -(int)reducta_frame_rows(frame);
        Rf_setAttrib(value, R_RowNamesSymbol, rows);
        Rf_setAttrib(value, R_ClassSymbol, PROTECT(Rf_mkString("data.frame")));
        UNPROTECT(2);
    }
    UNPROTECT(2);
    return value;
}

SEXP attribute_names(SEXP handle) {
    const reducta_table *table = handle_get(handle, "table");
    return texts_value(reducta_table_names(table), reducta_table_attributes(table));
}

/* The attributes of all reducts end to end, counted from 1 and a byte each where that is enough, and where each
 * reduct ends. */
SEXP pack_reducts(SEXP handle) {
    const reducta_reducts *reducts = handle_get(handle, "reducts");
    size_t attributes = reducta_reducts_attributes(reducts), total = 0, count;
    const uint32_t *cells;
    for (size_t length = 0; length <= attributes; length++) {
        reducta_reducts_of_length(reducts, length, &cells, &count, NULL);
        total += length * count;
    }
    const char *names[] = {"codes", "ends", ""};
    SEXP packed = PROTECT(Rf_mkNamed(VECSXP, names));
    SEXP codes = SET_VECTOR_ELT(packed, 0, Rf_allocVector(attributes <= UCHAR_MAX ? RAWSXP : INTSXP, (R_xlen_t)total));
    double *ends = REAL(SET_VECTOR_ELT(packed, 1, Rf_allocVector(REALSXP, (R_xlen_t)reducta_reducts_listed(reducts))));
    for (size_t length = 0, start = 0; length <= attributes; start += length++ * count) {
        reducta_reducts_of_length(reducts, length, &cells, &count, NULL);
        if (TYPEOF(codes) == RAWSXP) {
            Rbyte *bytes = RAW(codes);
            for (size_t i = 0; i < length * count; i++) bytes[start + i] = (Rbyte)(cells[i] + 1);
        } else {
            int *integers = INTEGER(codes);
            for (size_t i = 0; i < length * count; i++) integers[start + i] = (int)cells[i] + 1;
        }
        for (size_t i = 1; i <= count; i++) *ends++ = (double)(start + i * length);
    }
    UNPROTECT(1);
    return packed;
}
