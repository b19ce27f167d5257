//! Circuits, languages, linear attributes, programs and information systems, each against a plain oracle.

#[path = "../common/mod.rs"]
mod common;

mod circuits;
mod gates;
mod linear;
mod oracle;
mod programs;
mod refusals;
mod systems;
mod verbs;
mod words;

use reducta::frame::Series;
use reducta::options::Options;
use reducta::problems::Problem;
use reducta::table::Row;
use reducta::{Control, Frame, Result, Table};

/// A problem with options like `faults=all`.
fn try_problem(text: &str, options: &[&str]) -> Result<Problem> {
    let mut named = Options::default();
    for (name, value) in options.iter().map(|option| option.split_once('=').unwrap()) {
        named.set(name, value)?;
    }
    named.problem(text, &Control::default())
}

fn table(text: &str, options: &[&str]) -> Table {
    try_problem(text, options).unwrap().table(&Control::default()).unwrap()
}

fn facts(text: &str, options: &[&str]) -> serde_json::Value {
    serde_json::to_value(try_problem(text, options).unwrap().facts(false, &Control::default()).unwrap().0).unwrap()
}

/// The witness of each row.
fn witnesses(text: &str, options: &[&str]) -> Vec<Vec<String>> {
    let facts: Frame = try_problem(text, options).unwrap().facts(true, &Control::default()).unwrap().0;
    let Some(Series::Frames(rows)) = facts.column("witnesses") else { panic!("no witnesses") };
    let column = rows[0].column("witness").unwrap();
    (0..column.len()).map(|row| column.texts_at(row).map(str::to_owned).collect()).collect()
}

/// The labels of each row's cells, and of its decisions.
fn rows(table: &Table) -> Vec<(Vec<String>, Vec<String>)> {
    let schema = table.schema();
    let row = |row| {
        let cells = schema.attributes().map(|a| schema[a].domain.label(table.value(row, a)).unwrap().into_owned());
        let decisions = table.decisions_of(row).iter().map(|&d| schema.decisions.label(d).unwrap().into_owned());
        (cells.collect(), decisions.collect())
    };
    (0..table.rows()).map(Row::new).map(row).collect()
}
