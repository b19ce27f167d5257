//! Classical problems, and information systems.

use libc::{c_char, c_int, c_void};

use super::boundary::{produce, text};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::options::{reducta_options, settings};
use super::table::{labelled, reducta_table};
use crate::control::Watch;
use crate::error::Error;
use crate::problems::{Circuit, Recognition};

/// Gets a 0 or a 1 for each input of a circuit, on the calling thread; the array is valid during the callback alone. It
/// sets `output` and returns 0, or returns anything else to stop. It must not throw or `longjmp`.
pub type reducta_circuit_callback =
    Option<unsafe extern "C" fn(inputs: *const u8, length: usize, output: *mut bool, context: *mut c_void) -> c_int>;

/// Makes the table of a problem such as "sorting:5", "circuit:adder.bench" or "salesman:4", with the options of
/// "problem" and "table". Where a problem names a file, text with a line break may stand in its place. A table that
/// would not fit in memory is refused at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_problem_table(
    problem: *const c_char,
    options: *const reducta_options,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["problem", "table"])?;
        let watch = Watch::new(&control);
        let columns = options.problem(text(problem, "problem")?, &control)?.columns(&watch.rest())?;
        Ok((reducta_table::new(columns, &options, &watch.rest())?, ()))
    })
}

/// Makes a record of what is known about a problem, such as the class of a circuit's basis or of a language, or the
/// depth of a program. It takes the options of "problem" and "facts".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_problem_facts(
    problem: *const c_char,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["problem", "facts"])?;
        let problem = options.problem(text(problem, "problem")?, &control)?;
        let (facts, ending) = problem.facts(options.witnesses()?, &control)?;
        Ok((facts.into(), ending))
    })
}

/// Tells the AND gates of an iteration-free device from its OR gates, by asking `callback` once for each. `circuit` is a
/// .bench file, or its text, with the same wiring. The result is a table of `gate`, `function`, `pattern` and `output`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_recognise_gates(
    circuit: *const c_char,
    options: *const reducta_options,
    callback: reducta_circuit_callback,
    context: *mut c_void,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let callback = callback.ok_or_else(|| Error::Argument("`callback` is NULL".to_owned()))?;
        let (_, control) = settings(options, &["recognise"])?;
        let gates = Circuit::load(text(circuit, "circuit")?, &control)?.recognise(&control, |inputs| {
            let mut output = false;
            (callback(inputs.as_ptr().cast(), inputs.len(), &raw mut output, context) == 0).then_some(output)
        })?;
        Ok((Recognition::frame(&gates).into(), ()))
    })
}

/// Studies a table's attributes as a finite information system. The record has the independence dimension `I`, the
/// sizes `ir` and `un`, a set for each, and a table of the `shannon` functions. In a partial one they are lower bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_find_system(
    table: *const reducta_table,
    options: *const reducta_options,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let system = labelled(table)?.system(&settings(options, &["system"])?.1)?;
        Ok((system.frame().into(), system.ending))
    })
}
