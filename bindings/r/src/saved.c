/* The saved form of a model, as a raw vector that is written only when something reads it, such as saveRDS. Until then
 * it holds the model's handle. R may ask for a length where it expects no collection, so writing allocates nothing in R:
 * the bytes stay where the library put them. */

#include <string.h>

#include "binding.h"

#include <R_ext/Altrep.h>

static R_altrep_class_t saved_class;

/* A vector's first datum is a handle of the text, whose tag is the model's handle until the text is written. Its second
 * is the length, once that is known. */
static SEXP text_of(SEXP saved) {
    return R_altrep_data1(saved);
}

static void release_text(void *text) {
    reducta_text_free(text);
}

/* Writes the text unless it is there, and lets the model's handle go. It fails only for want of memory. */
static bool write_text(SEXP text) {
    SEXP model = R_ExternalPtrTag(text);
    if (Rf_isNull(model)) return true;
    if (!handle_is(text, "text")) return false;
    reducta_status status = REDUCTA_ERROR_ARGUMENT;
    char **out = handle_slot(text);
    if (handle_is(model, "rules")) status = reducta_rules_save(handle_get(model, "rules"), out, NULL);
    if (handle_is(model, "tree")) status = reducta_tree_save(handle_get(model, "tree"), out, NULL);
    if (handle_is(model, "model")) status = reducta_model_save(handle_get(model, "model"), out, NULL);
    if (status == REDUCTA_OK) R_SetExternalPtrTag(text, R_NilValue);
    return status == REDUCTA_OK;
}

static void *saved_bytes(SEXP saved, Rboolean writeable) {
    (void)writeable;
    if (!write_text(text_of(saved))) Rf_error("there is not enough memory to save the model");
    return handle_get(text_of(saved), "text");
}

static R_xlen_t saved_length(SEXP saved) {
    double *length = REAL(R_altrep_data2(saved));
    if (*length < 0) *length = (double)strlen(saved_bytes(saved, FALSE));
    return (R_xlen_t)*length;
}

/* The length is taken first, since the caller may write a NUL among the bytes. */
static void *saved_pointer(SEXP saved, Rboolean writeable) {
    saved_length(saved);
    return saved_bytes(saved, writeable);
}

void register_saved(DllInfo *library) {
    saved_class = R_make_altraw_class("saved", "reducta", library);
    R_set_altrep_Length_method(saved_class, saved_length);
    R_set_altvec_Dataptr_method(saved_class, saved_pointer);
}

/* A list of the vector for a model's handle, and a weak reference to give as `previous` next time. R's collector cannot
 * see how much a handle holds, so the previous model, if it still lives, is written now and lets go of its own. */
SEXP defer_saving(SEXP model, SEXP previous) {
    if (TYPEOF(previous) == WEAKREFSXP && !Rf_isNull(R_WeakRefKey(previous))) write_text(R_WeakRefKey(previous));
    SEXP text = PROTECT(handle_new("text", release_text)), length = PROTECT(Rf_ScalarReal(-1));
    R_SetExternalPtrTag(text, model);
    SEXP both = PROTECT(Rf_allocVector(VECSXP, 2));
    SET_VECTOR_ELT(both, 0, R_new_altrep(saved_class, text, length));
    SET_VECTOR_ELT(both, 1, R_MakeWeakRef(text, R_NilValue, R_NilValue, FALSE));
    UNPROTECT(3);
    return both;
}

/* The model's handle if the vector still holds it, or NULL. */
SEXP unsaved_handle(SEXP saved) {
    return R_altrep_inherits(saved, saved_class) ? R_ExternalPtrTag(text_of(saved)) : R_NilValue;
}
