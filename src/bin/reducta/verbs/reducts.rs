//! The verbs that describe a table and find its core and reducts.

use clap::Arg;
use reducta::Result;
use reducta::control::Stop;

use super::{Input, Verb};
use crate::job::Job;

const PLAIN: Verb =
    Verb { name: "", about: "", calls: &[], input: Input::Table, arguments: |command| command, run: describe };

pub const VERBS: &[Verb] = &[
    Verb {
        name: "describe",
        about: "Show a table's columns, classes, duplicates and conflicts",
        calls: &["describe"],
        ..PLAIN
    },
    Verb { name: "core", about: "Find the attributes that every reduct has", calls: &["core"], run: core, ..PLAIN },
    Verb {
        name: "reducts",
        about: "Find minimal sets of attributes that determine the decision",
        calls: &["reducts", "shard"],
        run: reducts,
        ..PLAIN
    },
    Verb {
        name: "check",
        about: "Tell whether a set of attributes is a test, and whether it is a reduct",
        calls: &["check"],
        arguments: |command| {
            let names = Arg::new("attributes").long("attributes").value_name("NAME").num_args(0..).required(true);
            command.arg(names.help("The set of attributes, a name in each word"))
        },
        run: check,
        ..PLAIN
    },
    Verb {
        name: "clauses",
        about: "Find the rows of the simplified discernibility matrix",
        calls: &["clauses"],
        run: clauses,
        ..PLAIN
    },
];

fn describe(job: &Job) -> Result<Option<Stop>> {
    job.print(&job.table()?.describe(&job.control)?).map(|()| None)
}

fn core(job: &Job) -> Result<Option<Stop>> {
    let table = job.table()?;
    let core = table.core(&job.options.test_config(&table)?, &job.control)?;
    job.print(&core).map(|()| core.ending().stop)
}

fn reducts(job: &Job) -> Result<Option<Stop>> {
    let (shard, table) = (job.shard()?, job.table()?);
    let config = job.options.reducts_config(&table)?;
    if let Some(shard) = shard {
        return job.print_shard(&table.reducts_shard(&config, shard, &job.control)?);
    }
    let reducts = table.reducts(&config, &job.control)?;
    job.print(&reducts).map(|()| reducts.ending().stop)
}

fn check(job: &Job) -> Result<Option<Stop>> {
    let table = job.table()?;
    let attributes = table.schema().named(job.matches.get_many::<String>("attributes").into_iter().flatten())?;
    job.print(&table.check(&attributes, &job.options.test_config(&table)?, &job.control)?.frame()).map(|()| None)
}

fn clauses(job: &Job) -> Result<Option<Stop>> {
    let table = job.table()?;
    job.print(&table.clauses(&job.options.test_config(&table)?, &job.control)?).map(|()| None)
}
