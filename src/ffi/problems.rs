//! Classical problems.

use libc::c_char;

use super::boundary::{produce, text};
use super::error::{reducta_error, reducta_status};
use super::options::{reducta_options, settings};
use super::table::reducta_table;
use crate::problems::Problem;

/// Makes the table of a problem such as "sorting:5" or "monotone:3", with the options of "table". One that would not
/// fit in memory is refused at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_problem_table(
    problem: *const c_char,
    options: *const reducta_options,
    out: *mut *mut reducta_table,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || {
        let (options, control) = settings(options, &["table"])?;
        let columns = text(problem, "problem")?.parse::<Problem>()?.columns(&control)?;
        Ok((reducta_table::new(columns, &options, &control)?, ()))
    })
}
