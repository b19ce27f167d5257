//! The handles of options and of cancel tokens.

use std::ops::ControlFlow;
use std::sync::Arc;

use libc::{c_char, c_int, c_void};

use super::boundary::{borrow_mut, c_string, free, guard, hand_out, produce, text, texts};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use crate::control::{CancelToken, Control, Progress};
use crate::error::Result;
use crate::options::Options;

/// Named options for a call; `docs/options.md` and `reducta_options_describe` list them. Every call that takes
/// options also takes NULL, for the defaults. Several calls may read one handle at once, but none while it is changed.
pub struct reducta_options(Options);

/// Stops the calls whose options hold it. Any thread may use it at any time.
pub struct reducta_cancel(CancelToken);

/// How far a call has come. It is valid during the callback alone.
#[repr(C)]
pub struct reducta_progress {
    /// What the call is doing, in a word or two.
    pub phase: *const c_char,
    /// The time since the call began.
    pub seconds: f64,
    /// The share of the phase that is done, or NaN.
    pub fraction: f64,
    /// The number of results found so far.
    pub found: u64,
    /// What the optimum is proven to be at least, or NaN.
    pub lower_bound: f64,
    /// The cost of the best result so far, or NaN.
    pub upper_bound: f64,
}

/// Sees a call's progress about twenty times a second, on the calling thread. It returns 0 to go on, and anything
/// else to cancel the call. It must not throw or `longjmp`.
pub type reducta_progress_callback =
    Option<unsafe extern "C" fn(progress: *const reducta_progress, context: *mut c_void) -> c_int>;

/// The options of a call, checked for it, and its limits.
pub(super) unsafe fn settings(options: *const reducta_options, calls: &[&str]) -> Result<(Options, Control)> {
    let options = options.as_ref().map(|options| options.0.clone()).unwrap_or_default();
    let control = options.control(calls)?;
    Ok((options, control))
}

/// New options, with none set. Free them with `reducta_options_free`.
#[unsafe(no_mangle)]
pub extern "C" fn reducta_options_new() -> *mut reducta_options {
    hand_out(reducta_options(Options::default()))
}

/// Sets any option from text, as on the command line. A list is written like a line of CSV.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_set_text(
    options: *mut reducta_options,
    name: *const c_char,
    value: *const c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || borrow_mut(options, "options")?.0.set(text(name, "name")?, text(value, "value")?))
}

/// Sets an option to a whole number, or a flag to 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_set_integer(
    options: *mut reducta_options,
    name: *const c_char,
    value: i64,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || borrow_mut(options, "options")?.0.set(text(name, "name")?, &value.to_string()))
}

/// Sets an option to a number. A threshold stands for the simplest fraction that rounds to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_set_real(
    options: *mut reducta_options,
    name: *const c_char,
    value: f64,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || borrow_mut(options, "options")?.0.set(text(name, "name")?, &value.to_string()))
}

/// Sets a list from its items, each taken as it is. An option that is no list takes exactly one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_set_list(
    options: *mut reducta_options,
    name: *const c_char,
    items: *const *const c_char,
    count: usize,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || borrow_mut(options, "options")?.0.set_list(text(name, "name")?, texts(items, count, "items")?))
}

/// Makes the calls that get these options obey a token, which may then be freed at any time. NULL takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_set_cancel(
    options: *mut reducta_options,
    cancel: *const reducta_cancel,
    error: *mut *mut reducta_error,
) -> reducta_status {
    guard(error, || {
        borrow_mut(options, "options")?.0.cancel = cancel.as_ref().map(|token| token.0.clone());
        Ok(())
    })
}

/// Makes the calls that get these options report their progress to `callback`, with `context`. NULL takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_set_progress(
    options: *mut reducta_options,
    callback: reducta_progress_callback,
    context: *mut c_void,
    error: *mut *mut reducta_error,
) -> reducta_status {
    // The context is only ever used on the thread that makes a call, so it may travel as a number.
    let context = context.expose_provenance();
    guard(error, || {
        borrow_mut(options, "options")?.0.progress = callback.map(|callback| {
            Arc::new(move |progress: &Progress| {
                let phase = c_string(progress.phase);
                let shown = reducta_progress {
                    phase: phase.as_ptr(),
                    seconds: progress.elapsed.as_secs_f64(),
                    fraction: progress.fraction.unwrap_or(f64::NAN),
                    found: progress.found,
                    lower_bound: progress.lower_bound.unwrap_or(f64::NAN),
                    upper_bound: progress.upper_bound.unwrap_or(f64::NAN),
                };
                match callback(&shown, std::ptr::with_exposed_provenance_mut(context)) {
                    0 => ControlFlow::Continue(()),
                    _ => ControlFlow::Break(()),
                }
            }) as _
        });
        Ok(())
    })
}

/// Moves the options of a call, such as "table", or of several, such as "read,table", into a new handle. A wrapper that
/// takes one list of options uses it to make the table with some of them, and the result with the rest. Threads,
/// cancellation and progress go to both handles; the time and memory limits stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_extract(
    options: *mut reducta_options,
    call: *const c_char,
    out: *mut *mut reducta_options,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let calls: Vec<_> = text(call, "call")?.split(',').collect();
        Ok((reducta_options(borrow_mut(options, "options")?.0.extract(&calls)), ()))
    })
}

/// Every option, as a table of `name`, `values`, `default`, `calls` and `help`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_describe(
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((crate::options::frame().into(), ())))
}

/// Frees options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_options_free(options: *mut reducta_options) {
    free(options);
}

/// A new token. Free it with `reducta_cancel_free`.
#[unsafe(no_mangle)]
pub extern "C" fn reducta_cancel_new() -> *mut reducta_cancel {
    hand_out(reducta_cancel(CancelToken::default()))
}

/// Stops, within 100 ms, every call that holds the token, now or later. It is safe in a signal handler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_cancel_request(cancel: *const reducta_cancel) {
    if let Some(token) = cancel.as_ref() {
        token.0.cancel();
    }
}

/// Frees a token.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_cancel_free(cancel: *mut reducta_cancel) {
    free(cancel);
}
