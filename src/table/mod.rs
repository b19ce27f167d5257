//! Decision tables: columns and their values, decisions, partitions of the rows, and cuts.
//!
//! [`Columns`] is data as it arrives. A [`Table`] gives the columns their roles and codes them in two views: one in
//! which numbers have been cut into intervals, and one for methods that choose thresholds themselves.

#[cfg(feature = "arrow")]
pub(crate) mod arrow;
mod build;
mod coded;
mod codes;
mod column;
mod columns;
mod condition;
pub mod cuts;
mod distinct;
mod domain;
pub(crate) mod factors;
mod goal;
mod identifiers;
mod index;
pub(crate) mod label;
pub(crate) mod marks;
mod matching;
pub(crate) mod matrix;
mod part;
mod partition;
mod predictions;
pub(crate) mod saved;
mod schema;
mod spelling;
mod tallies;
mod tiles;

use std::sync::Arc;

pub use build::{Missing, MissingDecision, TableConfig};
pub(crate) use coded::{Coded, Decisions};
pub(crate) use codes::{Code, Codes, with_codes};
pub use column::Column;
pub(crate) use column::{Interner, Reading};
pub use columns::Columns;
pub use condition::{Comparison, Condition, Operand, Test, Verdict};
pub(crate) use distinct::Distinct;
pub use domain::{Domain, Kind};
pub use goal::Conflicts;
pub(crate) use goal::Goal;
pub use index::{Attribute, Row, Value};
pub(crate) use matching::{Cell, Matched};
pub use matrix::{Number, Order};
pub(crate) use partition::{Groups, Partition};
pub use predictions::Predictions;
pub use schema::{Field, Schema};
pub use spelling::{Case, Spelling, StrayWords};
pub(crate) use tallies::{DecisionCounter, Tallies};
pub(crate) use tiles::Tile;

/// The most rows that a table may have.
pub const MAX_ROWS: usize = 200_000_000;
/// The most columns that a table may have.
pub const MAX_COLUMNS: usize = 1 << 20;
/// The longest label or column name, in bytes.
pub const MAX_LABEL_BYTES: usize = 1 << 20;

/// A decision table. It is immutable, cheap to clone, and may be shared between threads.
#[derive(Clone, Debug)]
pub struct Table {
    columns: Arc<Columns>,
    config: Arc<TableConfig>,
    discrete: Coded,
    numeric: Coded,
    decisions: Arc<Decisions>,
}

impl Table {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.discrete.rows
    }

    /// The attributes and the decision, with the intervals of every attribute that was cut.
    pub fn schema(&self) -> &Arc<Schema> {
        &self.discrete.schema
    }

    /// The columns that the table was made from, the decision and ignored ones included.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// The value of [`schema`](Self::schema) in one cell.
    ///
    /// # Panics
    /// If there is no such row or attribute.
    pub fn value(&self, row: Row, attribute: Attribute) -> Value {
        self.discrete[attribute].get(row)
    }

    /// The decisions of one row: exactly one, unless the table [is many-valued](Self::is_many_valued).
    ///
    /// # Panics
    /// If there is no such row.
    pub fn decisions_of(&self, row: Row) -> &[Value] {
        self.decisions.set(self.decisions.labels[row.index()])
    }

    /// Whether some row was given more than one decision.
    pub fn is_many_valued(&self) -> bool {
        self.decisions.is_many_valued()
    }

    /// The attributes as symbols and intervals, which is how most methods see them.
    pub(crate) fn discrete(&self) -> &Coded {
        &self.discrete
    }

    /// The attributes for methods that choose thresholds: numbers stay as they are, unless cuts were asked for.
    pub(crate) fn numeric(&self) -> &Coded {
        &self.numeric
    }

    pub(crate) fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    /// Refuses a job that has no meaning when a missing cell stands for any value.
    pub(crate) fn require_known_cells(&self, job: &str) -> crate::Result<()> {
        if self.schema().missing == Missing::Any {
            return Err(crate::Error::Option(format!(
                "`missing` = `any` has no meaning for {job}, since a row would lie in several groups at once; \
                 use `value` or `impute`"
            )));
        }
        Ok(())
    }
}
