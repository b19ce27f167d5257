//! The verbs of probabilistic rough sets.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use reducta::control::Stop;
use reducta::regions::Regions;
use reducta::render::Format;
use reducta::{Result, read};

use super::{Input, Verb};
use crate::job::Job;

pub const VERBS: &[Verb] = &[
    Verb {
        name: "regions",
        about: "Find approximations and regions, and how far the attributes determine the decision",
        calls: &["regions"],
        input: Input::Table,
        arguments,
        run: |job| {
            let table = job.table()?;
            print(job, &table.regions(&job.options.regions_config(&table)?, &job.control)?, 0)
        },
    },
    Verb {
        name: "hierarchy",
        about: "Build layers of decision tables, each on the rows that those above leave undecided",
        calls: &["hierarchy"],
        input: Input::Table,
        arguments: |command| {
            let layer = Arg::new("layer").long("layer").value_name("N").value_parser(value_parser!(usize));
            arguments(command).arg(layer.requires("show").help("The layer whose sets or atoms to show [default: 0]"))
        },
        run: |job| {
            let (table, layer) = (job.table()?, job.matches.get_one("layer").copied().unwrap_or(0));
            print(job, &table.hierarchy(&job.options.hierarchy_config(&table)?, &job.control)?, layer)
        },
    },
];

fn arguments(command: Command) -> Command {
    let show = Arg::new("show").long("show").value_name("TABLE").value_parser(["sets", "atoms", "members"]);
    let classify = Arg::new("classify").long("classify").value_name("FILE").value_parser(value_parser!(PathBuf));
    command.args([
        show.help("Also show the decision table (sets), the classification table (atoms) or each row's region"),
        classify.conflicts_with("show").help("Also classify the rows of this file as positive, negative or undecided"),
    ])
}

/// Prints the figures and any table that was asked for, or as CSV that table alone.
fn print(job: &Job, regions: &Regions, layer: usize) -> Result<Option<Stop>> {
    let shown = match (job.matches.get_one::<PathBuf>("classify"), job.matches.get_one::<String>("show")) {
        (Some(path), _) => {
            let control = job.source_options.control(crate::source::CALLS)?;
            let rows = read::rows_for(regions.schema(), path, &job.source_options.read_config()?, &control)?;
            Some(("predictions", regions.classify(&rows, &control)?.frame()))
        }
        (None, Some(name)) if name == "sets" => Some(("sets", regions.sets(layer)?)),
        (None, Some(name)) if name == "atoms" => Some(("atoms", regions.atoms(layer)?)),
        (None, name) => name.map(|_| ("members", regions.members())),
    };
    job.print(&match shown {
        Some((_, table)) if job.format == Format::Csv => table,
        Some((name, table)) => regions.info().with(name, table),
        None => regions.info(),
    })?;
    Ok(regions.ending().stop)
}
