/* External pointers that own something of the library's, and free it when told to or when collected. */

#include <string.h>

#include "binding.h"

/* It lives in a raw vector that the external pointer protects, so a call can write its result there directly. */
typedef struct {
    union {
        void *pointer;
        size_t index;
    } slot;
    const char *type;
    void (*release)(void *);
} box;

static box *box_of(SEXP handle) {
    return TYPEOF(handle) == EXTPTRSXP ? R_ExternalPtrAddr(handle) : NULL;
}

static void finalize(SEXP handle) {
    box *held = box_of(handle);
    if (held && held->release) held->release(held->slot.pointer);
    if (held) R_ClearExternalPtr(handle);
}

SEXP handle_new(const char *type, void (*release)(void *)) {
    SEXP storage = PROTECT(Rf_allocVector(RAWSXP, sizeof(box)));
    *(box *)RAW(storage) = (box){.type = type, .release = release};
    SEXP handle = PROTECT(R_MakeExternalPtr(RAW(storage), R_NilValue, storage));
    R_RegisterCFinalizerEx(handle, finalize, TRUE);
    UNPROTECT(2);
    return handle;
}

void *handle_slot(SEXP handle) {
    return &box_of(handle)->slot;
}

bool handle_is(SEXP handle, const char *type) {
    return box_of(handle) && strcmp(box_of(handle)->type, type) == 0;
}

void *handle_get(SEXP handle, const char *type) {
    if (!handle_is(handle, type)) Rf_error("expected a live handle of type `%s`", type);
    return box_of(handle)->slot.pointer;
}

SEXP handle_release(SEXP handle) {
    finalize(handle);
    return R_NilValue;
}
