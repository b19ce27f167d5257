//! The verb that finds rules.

use super::Verb;

pub const VERBS: &[Verb] = &[Verb {
    name: "rules",
    about: "Find decision rules",
    calls: &["rules"],
    reads_table: true,
    arguments: |command| command,
    run: |job| {
        let rules = job.options.find_rules(&job.table()?)?;
        job.print(&rules)?;
        Ok(rules.ending().stop)
    },
}];
