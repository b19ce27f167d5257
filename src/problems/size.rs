//! Refusing what cannot be built, with its size.

use crate::control::{Lease, Watch};
use crate::error::{Error, Result};
use crate::table::MAX_ROWS;

/// An estimate, as a message gives it.
pub(super) fn figure(number: f64) -> String {
    match number {
        ..1e9 => format!("{number:.0}"),
        ..f64::INFINITY => format!("{number:.1e}"),
        _ => "over 1e308".to_owned(),
    }
}

/// The number of orders of some things, as an estimate. It is infinite from 171 on.
pub(super) fn factorial(things: usize) -> f64 {
    (1..=things.min(200)).map(|factor| factor as f64).product()
}

/// Reserves the memory of something that has `row_bytes` for each row, or refuses it with the estimate. The message
/// goes on from `subject` with the number of rows.
pub(super) fn admit<'a>(subject: &str, thing: &str, rows: f64, row_bytes: f64, watch: &'a Watch) -> Result<Lease<'a>> {
    let (mut lease, bytes) = (watch.lease(), rows * row_bytes);
    if rows <= MAX_ROWS as f64 && lease.charge(bytes as usize).is_ok() {
        return Ok(lease);
    }
    let megabytes = |bytes: f64| figure((bytes / 1_048_576.0).ceil());
    Err(Error::TooLarge(format!(
        "{subject} {} rows, and its {thing} would take about {} MB; the limits are {MAX_ROWS} rows and a \
         `memory-limit` of {} MB",
        figure(rows),
        megabytes(bytes),
        megabytes(watch.budget() as f64)
    )))
}
