//! The verb that finds rules.

use super::{Input, Verb};

pub const VERBS: &[Verb] = &[Verb {
    name: "rules",
    about: "Find decision rules",
    calls: &["rules"],
    input: Input::Table,
    arguments: |command| command,
    run: |job| {
        let rules = job.options.find_rules(&job.table()?)?;
        job.print(&rules)?;
        Ok(rules.ending().stop)
    },
}];
