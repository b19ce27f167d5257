/* Expands calls.h into a routine for each call, and registers them. The compiler checks each against reducta.h. */

#include <R_ext/Visibility.h>
#include <string.h>

#include "binding.h"

/* A kind of result has a function that makes its handle, a C type, and a function that gives its value in R. */
#define RESULT(kind, type, release) \
    typedef type *out_##kind; \
    static void release_##kind(void *pointer) { release(pointer); } \
    static SEXP empty_##kind(void) { return handle_new(#kind, release_##kind); }

RESULT(frame, reducta_frame, reducta_frame_free)
RESULT(answers, reducta_frame, reducta_frame_free)
RESULT(text, char, reducta_text_free)

static SEXP take_frame(SEXP handle, const char *type, bool answers) {
    SEXP value = frame_value(handle_get(handle, type), answers);
    handle_release(handle);
    return value;
}

static SEXP value_frame(SEXP handle) {
    return take_frame(handle, "frame", false);
}

static SEXP value_answers(SEXP handle) {
    return take_frame(handle, "answers", true);
}

static SEXP value_text(SEXP handle) {
    const char *text = handle_get(handle, "text");
    size_t length = strlen(text);
    SEXP bytes = Rf_allocVector(RAWSXP, (R_xlen_t)length);
    if (length) memcpy(RAW(bytes), text, length);
    handle_release(handle);
    return bytes;
}

typedef size_t out_index;

static SEXP empty_index(void) {
    return handle_new("index", NULL);
}

static SEXP value_index(SEXP handle) {
    return Rf_ScalarInteger((int)*(size_t *)handle_slot(handle) + 1);
}

/* A handle is its own value, and is also a kind of argument. ARG_x(a) is a function call here, or else a macro. */
#define HANDLE(kind) \
    RESULT(kind, reducta_##kind, reducta_##kind##_free) \
    static inline SEXP value_##kind(SEXP handle) { return handle; } \
    static inline reducta_##kind *(ARG_##kind)(SEXP handle) { return handle_get(handle, #kind); }
#define ARG_options(x) guard_options(&call, x)

#define ROUTINE(kind, name, parameters, ...) \
    static SEXP call_##name parameters { \
        SEXP result = PROTECT(empty_##kind()); \
        out_##kind *out = handle_slot(result); \
        guard call; \
        guard_begin(&call); \
        reducta_status status = reducta_##name(__VA_ARGS__, handle_slot(call.error)); \
        SEXP outcome = guard_end(&call, status, result, value_##kind); \
        UNPROTECT(1); \
        return outcome; \
    }
#define CALL0(kind, name) ROUTINE(kind, name, (void), out)
#define CALL1(kind, name, A) ROUTINE(kind, name, (SEXP a), ARG_##A(a), out)
#define CALL2(kind, name, A, B) ROUTINE(kind, name, (SEXP a, SEXP b), ARG_##A(a), ARG_##B(b), out)
#define CALL3(kind, name, A, B, C) \
    ROUTINE(kind, name, (SEXP a, SEXP b, SEXP c), ARG_##A(a), ARG_##B(b), ARG_##C(c), out)
#define CALL4(kind, name, A, B, C, D) \
    ROUTINE(kind, name, (SEXP a, SEXP b, SEXP c, SEXP d), ARG_##A(a), ARG_##B(b), ARG_##C(c), ARG_##D(d), out)
#include "calls.h"

/* It has no result but its status. */
ROUTINE(index, model_write, (SEXP a, SEXP b), ((void)out, ARG_model(a)), ARG_string(b))

static SEXP new_builder(void) {
    SEXP handle = empty_builder();
    *(out_builder *)handle_slot(handle) = reducta_builder_new();
    return handle;
}

static SEXP new_options(void) {
    SEXP handle = empty_options();
    *(out_options *)handle_slot(handle) = reducta_options_new();
    return handle;
}

static SEXP library_version(void) {
    return Rf_mkString(reducta_version());
}

/* The cast through void (*)(void) tells the compiler that the change of type is meant. */
#define ENTRY(name, function, count) {#name, (DL_FUNC)(void (*)(void))function, count},
#define WRITTEN(name, count) ENTRY(name, name, count)
#define HANDLE(kind)
#define CALL0(kind, name) ENTRY(name, call_##name, 0)
#define CALL1(kind, name, ...) ENTRY(name, call_##name, 1)
#define CALL2(kind, name, ...) ENTRY(name, call_##name, 2)
#define CALL3(kind, name, ...) ENTRY(name, call_##name, 3)
#define CALL4(kind, name, ...) ENTRY(name, call_##name, 4)

static const R_CallMethodDef routines[] = {
#include "calls.h"
    WRITTEN(library_version, 0)
    WRITTEN(new_builder, 0)
    WRITTEN(new_options, 0)
    WRITTEN(handle_release, 1)
    ENTRY(model_write, call_model_write, 2)
    WRITTEN(set_option, 3)
    WRITTEN(add_column, 3)
    WRITTEN(add_plain_columns, 4)
    WRITTEN(odd_columns, 1)
    WRITTEN(add_sets, 4)
    WRITTEN(code_strings, 1)
    WRITTEN(attribute_names, 1)
    WRITTEN(pack_reducts, 1)
    WRITTEN(defer_saving, 2)
    WRITTEN(unsaved_handle, 1)
    {NULL, NULL, 0},
};

attribute_visible void R_init_reducta(DllInfo *library) {
    R_registerRoutines(library, NULL, routines, NULL, NULL);
    register_saved(library);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
}
