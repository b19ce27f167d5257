//! The cuts of a table.

use libc::c_char;

use super::boundary::{produce, produce_text};
use super::error::{reducta_error, reducta_status};
use super::frame::reducta_frame;
use super::table::{labelled, reducta_table};
use crate::options::Options;

/// The cuts that were made in a table's numbers, as a table of `attribute` and `cut`. An attribute that was left in one
/// piece has one row, whose cut is NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_cuts(
    table: *const reducta_table,
    out: *mut *mut reducta_frame,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce(out, error, || Ok((labelled(table)?.schema().cuts().into(), ())))
}

/// The value of the option `cuts` that gives another table the intervals of this one. Free it with
/// `reducta_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn reducta_table_cuts_option(
    table: *const reducta_table,
    out: *mut *mut c_char,
    error: *mut *mut reducta_error,
) -> reducta_status {
    produce_text(out, error, || Ok(Options::spell_cuts(labelled(table)?.schema()).into_bytes()))
}
