//! The verbs that write tables and cuts.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use reducta::control::Stop;
use reducta::options::Options;
use reducta::render::{Format, TableFormat};
use reducta::{Control, Error, Result, Table};

use super::{Input, Verb};
use crate::job::Job;

pub const VERBS: &[Verb] = &[
    Verb {
        name: "cuts",
        about: "Show where numbers are cut into intervals",
        calls: &[],
        input: Input::Table,
        arguments: |command| {
            let flag = Arg::new("as-option").long("as-option").action(ArgAction::SetTrue);
            command.arg(flag.conflicts_with_all(["json", "csv"]).help("Print them as a value for --cuts"))
        },
        run: |job| {
            let table = job.table()?;
            let schema = table.schema();
            match job.format {
                _ if job.matches.get_flag("as-option") => {
                    job.write(|out| writeln!(out, "{}", Options::spell_cuts(schema)))
                }
                Format::Json => job.print(&schema.record()),
                _ => job.print(&schema.cuts()),
            }
            .map(|()| None)
        },
    },
    Verb {
        name: "convert",
        about: "Write a table, or some of its attributes, as CSV or ARFF",
        calls: &["write"],
        input: Input::Table,
        arguments: with_output,
        run: |job| write(job, || job.table()),
    },
];

/// Adds the argument that names the file of a table.
pub fn with_output(command: Command) -> Command {
    let output = Arg::new("output").long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
    command.arg(output.default_value("-").help("The file to write; - is standard output"))
}

/// Makes a table, and writes it to that file.
pub fn write(job: &Job, table: impl FnOnce() -> Result<Table>) -> Result<Option<Stop>> {
    let mut config = job.options.write_config()?;
    match job.format {
        Format::Json => return Err(Error::Option("a table is not written as JSON: see `output-format`".to_owned())),
        Format::Csv => config.format = config.format.or(Some(TableFormat::Csv)),
        _ => {}
    }
    let (table, path) = (table()?, job.matches.get_one::<PathBuf>("output").expect("it has a default"));
    // Writing nothing takes the progress bar off the terminal.
    job.write(|_| Ok(()))?;
    table.save(path, &config, &Control { progress: None, ..job.control.clone() }).map(|()| None)
}
