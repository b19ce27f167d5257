//! The verbs, a file for each topic.

mod bounds;
mod dynamic;
mod files;
mod models;
mod optimal;
mod problems;
mod reducts;
mod regions;
mod rules;
mod shards;
mod tree;

use clap::Command;
use reducta::Result;
use reducta::control::Stop;

use crate::job::Job;

/// What a verb takes from a file or a problem, which decides the options for reading that it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    None,
    /// Columns without roles, to which the options of a table do not apply.
    Columns,
    Table,
}

/// One thing that the command does.
pub struct Verb {
    pub name: &'static str,
    pub about: &'static str,
    /// The calls of the library whose options are its flags.
    pub calls: &'static [&'static str],
    pub input: Input,
    /// Adds the arguments that are no options of the library.
    pub arguments: fn(Command) -> Command,
    /// Prints the result, and says what cut it short, if anything did.
    pub run: fn(&Job) -> Result<Option<Stop>>,
}

/// Every verb, in the order of the help.
pub fn all() -> impl Iterator<Item = &'static Verb> {
    [
        reducts::VERBS,
        dynamic::VERBS,
        shards::VERBS,
        regions::VERBS,
        rules::VERBS,
        tree::VERBS,
        optimal::VERBS,
        models::VERBS,
        bounds::VERBS,
        problems::VERBS,
        files::VERBS,
    ]
    .into_iter()
    .flatten()
}
