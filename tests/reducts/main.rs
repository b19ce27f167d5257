//! Cores, reducts and clauses.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod examples;
mod limits;
mod oracle;
mod properties;
mod shards;

use reducta::reducts::{Method, Reducts, ReductsConfig};

fn config(method: Method) -> ReductsConfig {
    ReductsConfig { method, ..ReductsConfig::default() }
}

fn sets(reducts: &Reducts) -> Vec<Vec<usize>> {
    reducts.iter().map(|reduct| reduct.attributes().map(|attribute| attribute.index()).collect()).collect()
}
