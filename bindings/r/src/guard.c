/* One call of the library: its status, its error and its callbacks.
 *
 * R code that runs in a callback may jump, for an interrupt or an error. The jump is held up, the library is told to
 * stop, and the jump goes on once it has returned. So handlers see R's own interrupt, and the caller's own error. */

#include <setjmp.h>

#include "binding.h"

static void release_error(void *error) {
    reducta_error_free(error);
}

void guard_begin(guard *call) {
    *call = (guard){.progress = R_NilValue, .visitor = R_NilValue};
    call->error = PROTECT(handle_new("error", release_error));
    call->jump = PROTECT(R_MakeUnwindCont());
}

/* The list of status and value that `checked` takes. After a failure the value is the message. */
SEXP guard_end(guard *call, reducta_status status, SEXP result, SEXP (*value)(SEXP)) {
    if (call->jumped) {
        handle_release(result);
        R_ContinueUnwind(call->jump);
    }
    SEXP outcome = PROTECT(Rf_allocVector(VECSXP, 2));
    SET_VECTOR_ELT(outcome, 0, Rf_ScalarInteger((int)status));
    if (status != REDUCTA_OK && status != REDUCTA_PARTIAL) {
        const char *message = reducta_error_message(handle_get(call->error, "error"));
        SET_VECTOR_ELT(outcome, 1, Rf_ScalarString(Rf_mkCharCE(message, CE_UTF8)));
    } else {
        SET_VECTOR_ELT(outcome, 1, value ? value(result) : result);
    }
    UNPROTECT(3);
    return outcome;
}

static void hold_up(void *landing, Rboolean jumping) {
    if (jumping) longjmp(*(jmp_buf *)landing, 1);
}

/* Runs R code from a callback. The call is to stop if that returns FALSE, or jumps. */
static int must_stop(guard *call, SEXP (*body)(void *), void *data) {
    jmp_buf landing;
    if (call->jumped) return 1;
    if (setjmp(landing)) {
        call->jumped = true;
        return 1;
    }
    SEXP answer = R_UnwindProtect(body, data, hold_up, &landing, call->jump);
    return TYPEOF(answer) == LGLSXP && XLENGTH(answer) == 1 && LOGICAL(answer)[0] == FALSE;
}

/* Calls `function` with `argument`, which is on top of the protection stack and is taken off. */
static SEXP apply(SEXP function, SEXP argument) {
    SEXP answer = Rf_eval(PROTECT(Rf_lang2(function, argument)), R_GlobalEnv);
    UNPROTECT(2);
    return answer;
}

typedef struct {
    SEXP function;
    const reducta_progress *progress;
} report;

static SEXP report_progress(void *data) {
    const report *given = data;
    R_CheckUserInterrupt();
    if (Rf_isNull(given->function)) return R_NilValue;
    const reducta_progress *now = given->progress;
    const char *names[] = {"phase", "seconds", "fraction", "found", "lower_bound", "upper_bound", ""};
    const double figures[] = {now->seconds, now->fraction, (double)now->found, now->lower_bound, now->upper_bound};
    SEXP record = PROTECT(Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(record, 0, Rf_mkString(now->phase));
    for (int i = 0; i < 5; i++) SET_VECTOR_ELT(record, i + 1, Rf_ScalarReal(ISNAN(figures[i]) ? NA_REAL : figures[i]));
    return apply(given->function, record);
}

static int on_progress(const reducta_progress *progress, void *context) {
    guard *call = context;
    return must_stop(call, report_progress, &(report){call->progress, progress});
}

/* The options in `handle`, made to report to this call. Every call that takes them does this anew. */
reducta_options *guard_options(guard *call, SEXP handle) {
    reducta_options *options = handle_get(handle, "options");
    call->progress = Rf_getAttrib(handle, Rf_install("progress"));
    reducta_options_set_progress(options, on_progress, call, NULL);
    return options;
}

typedef struct {
    SEXP function;
    const uint32_t *attributes;
    size_t length;
} visit;

static SEXP visit_reduct(void *data) {
    const visit *given = data;
    SEXP reduct = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)given->length));
    for (size_t i = 0; i < given->length; i++) INTEGER(reduct)[i] = (int)given->attributes[i] + 1;
    return apply(given->function, reduct);
}

int guard_visit(const uint32_t *attributes, size_t length, void *context) {
    guard *call = context;
    return must_stop(call, visit_reduct, &(visit){call->visitor, attributes, length});
}

typedef struct {
    SEXP function;
    const uint8_t *inputs;
    size_t length;
    bool *output;
} query;

static SEXP query_device(void *data) {
    const query *given = data;
    SEXP inputs = PROTECT(Rf_allocVector(LGLSXP, (R_xlen_t)given->length));
    for (size_t i = 0; i < given->length; i++) LOGICAL(inputs)[i] = given->inputs[i];
    *given->output = Rf_asLogical(PROTECT(apply(given->function, inputs))) == TRUE;
    UNPROTECT(1);
    return R_NilValue;
}

int guard_query(const uint8_t *inputs, size_t length, bool *output, void *context) {
    guard *call = context;
    return must_stop(call, query_device, &(query){call->visitor, inputs, length, output});
}
