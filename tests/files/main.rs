//! Reading and writing files, and cutting numbers into intervals.

#![cfg(feature = "files")]

#[cfg(feature = "arrow")]
mod arrow;
#[path = "../common/mod.rs"]
mod common;
mod csv;
mod cuts;
mod formats;
mod labels;
mod limits;
mod matrix;
mod verbs;
mod workbook;
mod writing;

use reducta::read::{self, ReadConfig};
use reducta::table::{Columns, Row};
use reducta::{Control, Result};

fn read_with(bytes: impl AsRef<[u8]>, config: &ReadConfig) -> Result<Columns> {
    read::columns_from_bytes(bytes.as_ref(), config, &Control::default())
}

/// The names and then the rows, with `<>` for a missing cell.
fn cells(columns: &Columns) -> Vec<Vec<String>> {
    let all = || columns.as_slice().iter();
    let row = |row| all().map(|c| c.domain().label(c.value(row)).map_or("<>".to_owned(), Into::into)).collect();
    [all().map(|column| column.name().to_owned()).collect()]
        .into_iter()
        .chain(Row::all(columns.rows()).map(row))
        .collect()
}

/// What a file reads as, like `a|d / 1|x`, or the message that refuses it.
fn outcome_with(bytes: impl AsRef<[u8]>, config: &ReadConfig) -> String {
    match read_with(bytes, config) {
        Ok(columns) => cells(&columns).iter().map(|row| row.join("|")).collect::<Vec<_>>().join(" / "),
        Err(error) => format!("refused: {error}"),
    }
}

fn outcome(bytes: impl AsRef<[u8]>) -> String {
    outcome_with(bytes, &ReadConfig::default())
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, parts: &[&str]) {
    let message = outcome(bytes);
    assert!(message.starts_with("refused: ") && parts.iter().all(|part| message.contains(part)), "{message}");
}
