/* What the files of the .Call layer share. Two rules hold everywhere: R never jumps over a frame of the library, and
 * whatever the library hands out goes straight into a handle that already has its finalizer. */

#ifndef BINDING_H
#define BINDING_H

#define R_NO_REMAP
#include <R.h>
#include <R_ext/Rdynload.h>
#include <Rinternals.h>
#include <reducta.h>

/* handle.c: external pointers that own something of the library's. */
SEXP handle_new(const char *type, void (*release)(void *));
void *handle_slot(SEXP handle);
bool handle_is(SEXP handle, const char *type);
void *handle_get(SEXP handle, const char *type);
SEXP handle_release(SEXP handle);

/* guard.c: one call of the library. guard_begin protects two objects, and guard_end lets them go. */
typedef struct {
    SEXP error;    /* the handle of the call's error */
    SEXP jump;     /* where R was going when a callback held it up */
    bool jumped;
    SEXP progress; /* an R function, or NULL */
    SEXP visitor;  /* an R function that gets each reduct, or each input of a circuit */
} guard;

void guard_begin(guard *call);
SEXP guard_end(guard *call, reducta_status status, SEXP result, SEXP (*value)(SEXP));
reducta_options *guard_options(guard *call, SEXP handle);
int guard_visit(const uint32_t *attributes, size_t length, void *context);
int guard_query(const uint8_t *inputs, size_t length, bool *output, void *context);

/* values.c: R's vectors as C arrays, which last until .Call returns. NA is NULL, and R counts from 1. */
const char *as_string(SEXP x);
const char *const *as_strings(SEXP x);
size_t as_index(SEXP x);
const size_t *as_indices(SEXP x);
const size_t *as_sizes(SEXP x);

/* frame.c. With `answers`, the first column is a factor. */
SEXP frame_value(const reducta_frame *frame, bool answers);

/* saved.c */
void register_saved(DllInfo *library);

/* The routines that are written out, since they are more than one call with one result. */
SEXP set_option(SEXP options, SEXP name, SEXP items);
SEXP add_column(SEXP builder, SEXP name, SEXP cells);
SEXP add_plain_columns(SEXP builder, SEXP columns, SEXP first, SEXP native_is_utf8);
SEXP odd_columns(SEXP columns);
SEXP add_sets(SEXP builder, SEXP name, SEXP ends, SEXP labels);
SEXP code_strings(SEXP cells);
SEXP attribute_names(SEXP table);
SEXP pack_reducts(SEXP reducts);
SEXP defer_saving(SEXP model, SEXP previous);
SEXP unsaved_handle(SEXP saved);

/* The kinds of arguments, besides handles. Some stand for several arguments in C. */
#define ARG_string(x) as_string(x)
#define ARG_strings(x) as_strings(x), (size_t)XLENGTH(x)
#define ARG_names(x) as_strings(x)
#define ARG_index(x) as_index(x)
#define ARG_indices(x) as_indices(x), (size_t)XLENGTH(x)
#define ARG_bytes(x) (const char *)RAW(x), (size_t)XLENGTH(x)
#define ARG_matrix(transposed) RAW(transposed), (size_t)Rf_ncols(transposed), (size_t)Rf_nrows(transposed)
#define ARG_visitor(x) guard_visit, (call.visitor = (x), &call)
#define ARG_device(x) guard_query, (call.visitor = (x), &call)

#endif
