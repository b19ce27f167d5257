//! `reducta VERB FILE [--option value]...`: a thin client of the library.
//!
//! The exit status is 0 for a complete result, 3 for a partial one, and anything else for an error.

mod job;
mod progress;
mod source;
mod verbs;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Command;
use job::Job;
use reducta::Error;

const PARTIAL: u8 = 3;

fn main() -> ExitCode {
    // Only the verb that was asked for gets its arguments, which keeps start-up short.
    let words: Vec<_> = std::env::args_os().skip(1).take(2).collect();
    let subcommand = |verb: &verbs::Verb| {
        let command = Command::new(verb.name).about(verb.about);
        if words.iter().any(|word| word == verb.name) { job::arguments(verb, command) } else { command }
    };
    let matches = Command::new("reducta")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help("Exit status: 0 for a complete result, 3 for a partial one, anything else for an error.")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(verbs::all().map(subcommand))
        .get_matches();
    let (name, matches) = matches.subcommand().expect("a verb is required");
    let verb = verbs::all().find(|verb| verb.name == name).expect("only verbs parse");
    let complain = |message: &dyn std::fmt::Display| drop(writeln!(std::io::stderr(), "reducta: {message}"));
    match Job::new(verb, matches).and_then(|job| (verb.run)(&job)) {
        Ok(None) => ExitCode::SUCCESS,
        Ok(Some(stop)) => {
            complain(&format_args!("the result is partial: it was stopped by the {stop}"));
            ExitCode::from(PARTIAL)
        }
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}
