//! The one place that chooses among the ways to build a tree.

use super::{Method, Outcome, Subject, Tree, TreeConfig, errors, greedy};
use crate::control::{Control, Watch};
use crate::error::{Error, Result};
use crate::table::Table;

impl Table {
    /// Builds a decision tree.
    ///
    /// ```
    /// use reducta::table::Column;
    /// use reducta::trees::TreeConfig;
    /// use reducta::{Control, Table};
    ///
    /// let table = Table::from_columns([
    ///     Column::from_doubles("length", [1.4, 1.9, 3.0, 4.5].into_iter())?,
    ///     Column::from_labels("species", ["setosa", "setosa", "versicolor", "versicolor"].map(Some))?,
    /// ])?;
    /// let tree = table.tree(&TreeConfig::default(), &Control::default())?;
    /// assert_eq!(tree.nodes().len(), 3);
    /// # Ok::<(), reducta::Error>(())
    /// ```
    pub fn tree(&self, config: &TreeConfig, control: &Control) -> Result<Tree> {
        config.check()?;
        self.require_known_cells("trees")?;
        let watch = &Watch::new(control);
        match config.method {
            Method::Greedy => {
                // A hypothesis names values, so it cannot use thresholds.
                let view = if config.queries.asks_hypotheses() { self.discrete() } else { self.numeric() };
                let grown = greedy::grow(&Subject::new(self, view, config, watch)?, config, watch)?;
                let outcome = Outcome { cost: grown.cost, lower_bound: None, ending: watch.finish(grown.outcome)? };
                Ok(Tree::new(view.schema.clone(), config, grown.nodes, 0, outcome))
            }
            Method::Optimal if config.minimises_errors() => errors::build(self, config, watch),
            method => Err(Error::Option(format!("this build has no `method` = `{}`", method.name()))),
        }
    }
}
