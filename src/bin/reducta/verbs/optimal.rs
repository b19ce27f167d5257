//! The verbs that count trees and find fronts.

use clap::{Arg, Command, value_parser};
use reducta::render::Format;
use reducta::trees::Family;
use reducta::{Error, Result};

use super::{Input, Verb};
use crate::job::{Job, picture_flags};

pub const VERBS: &[Verb] = &[
    Verb {
        name: "count",
        about: "Count the irreducible trees, or those that are optimal by one cost after another",
        calls: &["count"],
        input: Input::Table,
        arguments: |command| {
            let number = Arg::new("tree").long("tree").value_name("NUMBER").value_parser(Family::parse_number);
            with_tree(command, number.help("Print the tree with this number, counted from 0"))
        },
        run: |job| {
            let family = job.table()?.tree_family(&job.options.family_config()?, &job.control)?;
            match job.matches.get_one("tree") {
                Some(number) => job.print(&family.tree(number)?)?,
                None => job.print(&family.info())?,
            }
            Ok(None)
        },
    },
    Verb {
        name: "front",
        about: "Find the best trade-offs between two costs of trees",
        calls: &["front"],
        input: Input::Table,
        arguments: |command| {
            let point = Arg::new("tree").long("tree").value_name("POINT").value_parser(value_parser!(usize));
            with_tree(command, point.help("Print a tree for this point, counted from 0"))
        },
        run: front,
    },
];

/// Adds the argument that picks a tree, and the flags that draw it.
fn with_tree(command: Command, tree: Arg) -> Command {
    command.arg(tree).args(picture_flags().map(|flag| flag.requires("tree")))
}

fn front(job: &Job) -> Result<Option<reducta::control::Stop>> {
    let (axes, mut config) = (job.options.axes()?, job.options.tree_config()?);
    let wanted = job.matches.get_one::<usize>("tree");
    config.value_only = wanted.is_none();
    let front = job.table()?.tree_front(axes, &config, &job.control)?;
    match wanted {
        Some(&index) => {
            let count = front.points.len();
            let beyond = || Error::Argument(format!("there is no point {index}: there are {count}, counted from 0"));
            job.print(&front.points.get(index).ok_or_else(beyond)?.tree)?;
        }
        None if job.format == Format::Json => job.print(&front.info())?,
        None => job.print(&front.frame())?,
    }
    Ok(front.ending.stop)
}
