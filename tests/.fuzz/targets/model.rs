//! Whatever loads as a model must print, predict and save again. `tests/models/saved` makes a corpus to start from.

#![no_main]

use reducta::Control;
use reducta::choice::Choice;
use reducta::learn::{Details, Model};
use reducta::render::{Format, Render};
use reducta::table::{Column, Columns, Field, Value};

/// Some of the attribute's own values, a number, an unknown label and a missing cell.
fn column(field: &Field) -> reducta::Result<Column> {
    let own = (0..5).map(|row| field.domain.label(Value::new(row % field.domain.size().max(1))).map(Into::into));
    Column::from_labels(&field.name, own.chain([Some("2.5".to_owned()), Some("new".to_owned()), None]))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = Model::from_bytes(bytes) else { return };
    Format::ALL.iter().for_each(|&format| drop(model.render(format)));
    Model::from_bytes(&model.to_bytes()).unwrap();
    let Ok(columns) = model.schema().fields.iter().map(column).collect::<Result<Vec<_>, _>>() else { return };
    let Ok(rows) = Columns::new(columns) else { return };
    let (details, control) =
        (Details { probabilities: true, reasons: true }, Control { threads: 1, ..Control::default() });
    model.predict(&rows, details, &control).unwrap().render(Format::Json).unwrap();
});
