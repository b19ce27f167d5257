//! The verb that builds a tree.

use super::{Input, Verb};
use crate::job::picture_flags;

pub const VERBS: &[Verb] = &[Verb {
    name: "tree",
    about: "Build a greedy or an optimal decision tree",
    calls: &["tree"],
    input: Input::Table,
    arguments: |command| command.args(picture_flags()),
    run: |job| {
        let config = job.options.tree_config()?;
        let tree = match job.plain_problem()? {
            Some(problem) => problem.tree(&config, &job.control)?,
            None => job.table()?.tree(&config, &job.control)?,
        };
        job.print(&tree)?;
        Ok(tree.ending().stop)
    },
}];
