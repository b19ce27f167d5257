//! What every fuzz target does with its input.

use reducta::Control;
use reducta::read::{self, Format, Ragged, ReadConfig};
use reducta::render::{TableFormat, WriteConfig};
use reducta::table::{MissingDecision, TableConfig};

/// Reads a table. If there is one, it must come back from ARFF with as many rows, and as many values in each column.
pub fn read_as(format: Format, bytes: &[u8]) {
    let control = Control { threads: 1, ..Control::default() };
    let ragged = [Ragged::Error, Ragged::Pad, Ragged::Drop][bytes.len() % 3];
    let config = ReadConfig { format, ragged, ..ReadConfig::default() };
    let roles = TableConfig { missing_decision: MissingDecision::Keep, ..TableConfig::default() };
    let Ok(table) = read::table_from_bytes(bytes, &config, &roles, &control) else { return };

    let mut text = Vec::new();
    table
        .write(&mut text, &WriteConfig { format: Some(TableFormat::Arff), ..WriteConfig::default() }, &control)
        .unwrap();
    for column in read::columns_from_bytes(&text, &ReadConfig::default(), &control).unwrap().as_slice() {
        let source = table.columns().get(column.name()).unwrap();
        assert_eq!((column.rows(), column.domain().size()), (source.rows(), source.domain().size()));
    }
}
