//! The one place that chooses among the ways to build a tree.

use super::grow::Grown;
use super::{Method, Outcome, Subject, Tree, TreeConfig, errors, greedy, halving, optimal};
use crate::control::{Control, Halt, Watch};
use crate::error::Result;
use crate::table::{Coded, Conflicts, Table};

/// A grown tree of more nodes than this keeps the order in which they were made. Nobody reads them one by one, and
/// putting them in the order of a walk is a long step that no limit could stop.
const WALKED: usize = 20_000;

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
        // The result names the treatment of conflicts that it was made with, even if that was the default.
        let merges = !config.inhibitory && !config.minimises_errors();
        let config =
            &TreeConfig { conflicts: merges.then(|| Conflicts::or_default(config.conflicts, self)), ..config.clone() };
        let grown = |view: &Coded, grow: fn(&Subject, &TreeConfig, &Watch) -> Halt<Grown>| {
            let Grown { nodes, cost, outcome } = grow(&Subject::new(self, view, config, watch)?, config, watch)?;
            let outcome = Outcome { cost, lower_bound: None, ending: watch.finish(outcome)? };
            if nodes.len() > WALKED && !config.value_only {
                return Ok(Tree { schema: view.schema.clone(), config: config.clone(), outcome, nodes });
            }
            Ok(Tree::new(view.schema.clone(), config, nodes, 0, outcome))
        };
        match config.method {
            // A hypothesis names values, so it cannot use thresholds.
            Method::Greedy if config.queries.asks_hypotheses() => grown(self.discrete(), greedy::grow),
            Method::Greedy => grown(self.numeric(), greedy::grow),
            Method::Halving => grown(self.discrete(), halving::grow),
            Method::Optimal if config.minimises_errors() => errors::build(self, config, watch),
            Method::Optimal => optimal::build(self, config, watch),
        }
    }
}
