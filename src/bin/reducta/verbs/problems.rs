//! The verbs of generated problems and of information systems.

use std::io::{self, Write};

use clap::{Arg, ArgAction};
use reducta::control::Stop;
use reducta::problems::{Circuit, Recognition};
use reducta::render::Format;
use reducta::{Control, Error, Frame, Result};

use super::{Input, Verb, files};
use crate::job::Job;
use crate::source::PROBLEMS;

pub const VERBS: &[Verb] = &[
    Verb {
        name: "problem",
        about: "Write the table of a circuit, a language, a program or an optimisation problem, or facts about it",
        calls: &["problem", "facts", "write"],
        input: Input::None,
        arguments: |command| {
            let facts = Arg::new("facts").long("facts").action(ArgAction::SetTrue);
            let writing = ["output", "output-format", "attributes"];
            files::with_output(command)
                .arg(Arg::new("PROBLEM").required(true).help(PROBLEMS))
                .arg(facts.conflicts_with_all(writing).help("Print what is known about the problem, and not its table"))
        },
        run: problem,
    },
    Verb {
        name: "recognise",
        about: "Tell the AND gates of an iteration-free device from its OR gates, asking for one output for each",
        calls: &["recognise"],
        input: Input::None,
        arguments: |command| {
            command.arg(Arg::new("FILE").required(true).help("A .bench file with the device's wiring"))
        },
        run: recognise,
    },
    Verb {
        name: "system",
        about: "Show the independence dimension and the Shannon functions of a table's attributes",
        calls: &["system"],
        input: Input::Table,
        arguments: |command| command,
        run: |job| {
            let system = job.table()?.system(&job.control)?;
            job.print(&system.frame()).map(|()| system.ending.stop)
        },
    },
];

fn argument<'a>(job: &'a Job, name: &str) -> &'a str {
    job.matches.get_one::<String>(name).expect("it is required")
}

fn problem(job: &Job) -> Result<Option<Stop>> {
    let (facts, witnesses) = (job.matches.get_flag("facts"), job.options.witnesses()?);
    if !facts && (witnesses || job.format == Format::Json) {
        return Err(Error::Option(
            "--witnesses and --json go with --facts; a table is written as CSV or ARFF".to_owned(),
        ));
    }
    let problem = job.source_options.problem(argument(job, "PROBLEM"), &job.control)?;
    if !facts {
        return files::write(job, || problem.table(&job.control));
    }
    let (facts, ending) = problem.facts(witnesses, &job.control)?;
    job.print(&facts).map(|()| ending.stop)
}

/// The questions go to standard error, and the answers come from standard input.
fn recognise(job: &Job) -> Result<Option<Stop>> {
    let (circuit, mut failure) = (Circuit::load(argument(job, "FILE"), &job.control)?, None);
    let ask = |inputs: &[bool]| -> Result<bool> {
        let values = circuit.inputs().iter().zip(inputs).map(|(name, &value)| format!("{name}={}", u8::from(value)));
        let _ = writeln!(io::stderr(), "the output for {}?", values.collect::<Vec<_>>().join(" "));
        let mut answer = String::new();
        io::stdin().read_line(&mut answer).map_err(|source| Error::Io { path: "standard input".to_owned(), source })?;
        match answer.trim() {
            digit @ ("0" | "1") => Ok(digit == "1"),
            _ => Err(Error::Data("standard input must answer each question with a line of 0 or 1".to_owned())),
        }
    };
    let control = Control { progress: None, ..job.control.clone() };
    let gates = circuit.recognise(&control, |inputs| ask(inputs).map_err(|error| failure = Some(error)).ok());
    let gates = Recognition::frame(&failure.map_or(gates, Err)?);
    job.print(&if job.format == Format::Json { Frame::record().with("gates", gates) } else { gates }).map(|()| None)
}
