//! The least depth h and the rule length L of many tables, within the limits of one call.

use crate::bounds::BoundsConfig;
use crate::control::{Control, Ending, Watch};
use crate::error::{Error, Result};
use crate::rules::{self, RulesConfig};
use crate::table::{Columns, Table, TableConfig};

/// Measures tables. A limit that stops a search is an error, until [`finish`](Self::finish) makes it an ending.
pub(super) struct Gauge {
    pub watch: Watch,
}

impl Gauge {
    pub fn new(control: &Control) -> Self {
        Self { watch: Watch::new(control) }
    }

    pub fn table(&self, columns: Columns) -> Result<Table> {
        self.watch.check()?;
        Table::new(columns, &TableConfig::default(), &self.watch.rest())
    }

    /// h: the least depth of a tree.
    pub fn depth(&self, table: &Table) -> Result<usize> {
        table.least_depth(&BoundsConfig::default(), &self.watch.rest())
    }

    /// L: the length of the shortest rule, for the row where that is greatest.
    pub fn rule_length(&self, table: &Table) -> Result<usize> {
        let config = RulesConfig { method: rules::Method::Shortest, ..RulesConfig::default() };
        let rules = table.rules(&config, &self.watch.rest())?;
        rules.ending().whole()?;
        Ok(rules.iter().map(|rule| rule.conditions.len()).max().unwrap_or(0))
    }

    pub fn finish(&self, outcome: Result<()>) -> Result<Ending> {
        self.watch.finish(Error::halt(outcome)?)
    }
}
