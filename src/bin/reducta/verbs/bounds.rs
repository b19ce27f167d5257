//! The verbs of bounds, proof-trees, characteristic functions and set covers.

use std::path::PathBuf;

use clap::{Arg, value_parser};
use reducta::bounds::ProofTree;
use reducta::control::Stop;
use reducta::reducts::SetCover;
use reducta::{Error, Result};

use super::{Input, Verb};
use crate::job::Job;

const BOUNDS: Verb = Verb {
    name: "bounds",
    about: "Show a table's parameters, and how far from optimal the greedy results can be",
    calls: &["bounds"],
    input: Input::Table,
    arguments: |command| command,
    run: bounds,
};

pub const VERBS: &[Verb] = &[
    BOUNDS,
    Verb {
        name: "proof",
        about: "Prove that every decision tree has at least some depth",
        calls: &["proof"],
        run: proof,
        ..BOUNDS
    },
    Verb {
        name: "verify",
        about: "Check a proof-tree against a table",
        calls: &["verify"],
        arguments: |command| {
            let file = Arg::new("proof").long("proof").value_name("FILE").value_parser(value_parser!(PathBuf));
            command.arg(file.required(true).help("What `proof --json` printed"))
        },
        run: verify,
        ..BOUNDS
    },
    Verb {
        name: "characteristic",
        about: "List the minimal tests and the maximal sets that are no tests, of a table or of a row",
        calls: &["characteristic"],
        run: characteristic,
        ..BOUNDS
    },
    Verb {
        name: "canonical",
        about: "Print the canonical form of a table, or of a table and a row",
        calls: &["characteristic"],
        run: canonical,
        ..BOUNDS
    },
    Verb {
        name: "cover",
        about: "Solve a set cover, given as a column of 0 and 1 for each subset",
        calls: &["cover"],
        input: Input::Columns,
        run: cover,
        ..BOUNDS
    },
];

fn bounds(job: &Job) -> Result<Option<Stop>> {
    let bounds = job.table()?.bounds(&job.options.bounds_config()?, &job.control)?;
    job.print(&bounds.frame()).map(|()| bounds.ending.stop)
}

fn proof(job: &Job) -> Result<Option<Stop>> {
    let proof = job.table()?.proof(job.options.proof_depth()?, &job.options.bounds_config()?, &job.control)?;
    job.print(&proof.frame()).map(|()| None)
}

fn verify(job: &Job) -> Result<Option<Stop>> {
    let (table, path) = (job.table()?, job.matches.get_one::<PathBuf>("proof").expect("it is required"));
    let json = std::fs::read(path).map_err(|source| Error::Io { path: path.display().to_string(), source })?;
    let verdict = table.verify(&ProofTree::from_json(&json, &table)?, &job.options.bounds_config()?, &job.control)?;
    job.print(&verdict.frame()).map(|()| None)
}

fn characteristic(job: &Job) -> Result<Option<Stop>> {
    let table = job.table()?;
    let (frame, ending) = table.extreme_points(&job.options.characteristic_config(&table)?, &job.control)?;
    job.print(&frame).map(|()| ending.stop)
}

fn canonical(job: &Job) -> Result<Option<Stop>> {
    let table = job.table()?;
    let rows = table.characteristic(&job.options.characteristic_config(&table)?, &job.control)?.canonical_frame()?;
    let json = job.format == reducta::render::Format::Json;
    job.print(&if json { reducta::Frame::record().with("rows", rows) } else { rows }).map(|()| None)
}

fn cover(job: &Job) -> Result<Option<Stop>> {
    let cover = SetCover::from_columns(&job.columns()?)?.solve(&job.options.cover_config()?, &job.control)?;
    job.print(&cover.frame()).map(|()| cover.ending.stop)
}
