//! The least depth h and the rule length L of many tables, within the limits of one call.

use num_traits::ToPrimitive;

use crate::control::{Control, Ending, Stop, Watch};
use crate::error::{Error, Result};
use crate::rules::{self, RulesConfig};
use crate::table::{Columns, Table, TableConfig};
use crate::trees::{self, TreeConfig};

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
        let config = TreeConfig { method: trees::Method::Optimal, value_only: true, ..TreeConfig::default() };
        let tree = table.tree(&config, &self.watch.rest())?;
        tree.ending().stop.map_or(Ok(tree.cost().to_usize().unwrap_or(usize::MAX)), |stop| Err(stop.into()))
    }

    /// L: the length of the shortest rule, for the row where that is greatest.
    pub fn rule_length(&self, table: &Table) -> Result<usize> {
        let config = RulesConfig { method: rules::Method::Shortest, ..RulesConfig::default() };
        let rules = table.rules(&config, &self.watch.rest())?;
        let longest = rules.iter().map(|rule| rule.conditions.len()).max().unwrap_or(0);
        rules.ending().stop.map_or(Ok(longest), |stop| Err(stop.into()))
    }

    pub fn finish(&self, outcome: Result<()>) -> Result<Ending> {
        self.watch.finish(match outcome {
            Ok(()) => Ok(()),
            Err(Error::Stopped(stop)) => Err(stop),
            Err(Error::Memory) => Err(Stop::Memory),
            Err(error) => return Err(error),
        })
    }
}
