//! The verbs that find what stays when the rows are sampled.

use super::Verb;

pub const VERBS: &[Verb] = &[
    Verb {
        name: "dynamic",
        about: "Find the reducts and core that stay when the rows are sampled",
        calls: &["dynamic"],
        reads_table: true,
        arguments: |command| command,
        run: |job| {
            let table = job.table()?;
            let dynamic = table.dynamic(&job.options.dynamic_config(&table)?, &job.control)?;
            job.print(&dynamic).map(|()| dynamic.ending().stop)
        },
    },
    Verb {
        name: "dynamic-rules",
        about: "Find the rules of the dynamic reducts",
        calls: &["dynamic-rules"],
        reads_table: true,
        arguments: |command| command,
        run: |job| {
            let rules = job.options.find_dynamic_rules(&job.table()?)?;
            job.print(&rules).map(|()| rules.ending().stop)
        },
    },
];
