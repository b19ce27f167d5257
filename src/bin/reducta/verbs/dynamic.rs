//! The verbs that find what stays when the rows are sampled.

use super::{Input, Verb};

pub const VERBS: &[Verb] = &[
    Verb {
        name: "dynamic",
        about: "Find the reducts and core that stay when the rows are sampled",
        calls: &["dynamic", "shard"],
        input: Input::Table,
        arguments: |command| command,
        run: |job| {
            let (shard, table) = (job.shard()?, job.table()?);
            let config = job.options.dynamic_config(&table)?;
            if let Some(shard) = shard {
                return job.print_shard(&table.dynamic_shard(&config, shard, &job.control)?);
            }
            let dynamic = table.dynamic(&config, &job.control)?;
            job.print(&dynamic).map(|()| dynamic.ending().stop)
        },
    },
    Verb {
        name: "dynamic-rules",
        about: "Find the rules of the dynamic reducts",
        calls: &["dynamic-rules"],
        input: Input::Table,
        arguments: |command| command,
        run: |job| {
            let rules = job.options.find_dynamic_rules(&job.table()?)?;
            job.print(&rules).map(|()| rules.ending().stop)
        },
    },
];
