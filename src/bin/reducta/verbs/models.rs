//! The verbs that fit, use and test classifiers.

use std::path::PathBuf;

use clap::{Arg, value_parser};
use reducta::learn::Model;

use super::{Input, Verb};
use crate::job::picture_flags;

fn file(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("MODEL").value_parser(value_parser!(PathBuf)).help(help)
}

pub const VERBS: &[Verb] = &[
    Verb {
        name: "fit",
        about: "Fit a classifier, print it, and save it",
        calls: &["fit"],
        input: Input::Table,
        arguments: |command| command.arg(file("output", "Save the model to this file")).args(picture_flags()),
        run: |job| {
            let model = job.table()?.fit(&job.options.model_config()?, &job.control)?;
            job.matches.get_one::<PathBuf>("output").map_or(Ok(()), |path| model.save(path))?;
            job.print(&model)?;
            Ok(model.ending().stop)
        },
    },
    Verb {
        name: "predict",
        about: "Classify rows with a saved model",
        calls: &["model-predict"],
        input: Input::Columns,
        arguments: |command| command.arg(file("model", "The file that `fit --output` wrote").required(true)),
        run: |job| {
            let model = Model::load(job.matches.get_one::<PathBuf>("model").expect("it is required"))?;
            job.print(&model.predict(&job.rows_for(model.schema())?, job.options.details()?, &job.control)?)?;
            Ok(None)
        },
    },
    Verb {
        name: "validate",
        about: "Measure how well a kind of classifier predicts rows that it has not seen",
        calls: &["validate"],
        input: Input::Table,
        arguments: |command| command,
        run: |job| {
            let (report, ending) = job.options.validate(&job.table()?)?;
            job.print(&report)?;
            Ok(ending.stop)
        },
    },
];
