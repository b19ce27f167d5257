//! The verbs that write tables and cuts.

use std::path::PathBuf;

use clap::{Arg, ArgAction, value_parser};
use reducta::Error;
use reducta::options::Options;
use reducta::render::{Format, TableFormat};

use super::Verb;

pub const VERBS: &[Verb] = &[
    Verb {
        name: "cuts",
        about: "Show where numbers are cut into intervals",
        calls: &[],
        reads_table: true,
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
        reads_table: true,
        arguments: |command| {
            let output = Arg::new("output").long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
            command.arg(output.default_value("-").help("The file to write; - is standard output"))
        },
        run: |job| {
            let mut config = job.options.write_config()?;
            match job.format {
                Format::Json => {
                    return Err(Error::Option("a table is not written as JSON: see `output-format`".to_owned()));
                }
                Format::Csv => config.format = config.format.or(Some(TableFormat::Csv)),
                _ => {}
            }
            let (table, path) = (job.table()?, job.matches.get_one::<PathBuf>("output").expect("it has a default"));
            // Writing nothing takes the progress bar off the terminal.
            job.write(|_| Ok(()))?;
            table.save(path, &config, &reducta::Control { progress: None, ..job.control.clone() }).map(|()| None)
        },
    },
];
