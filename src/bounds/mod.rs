//! The parameters of a table and the bounds between them, proof-trees, and the characteristic function.
//!
//! The definitions are those of Moshkov and Zielosko, *Combinatorial Machine Learning*, 2011. They speak of distinct
//! rows, and every attribute is a symbol here, with a branch or a condition for each value.
//!
//! ```
//! use reducta::bounds::{BoundsConfig, Quantity};
//! use reducta::table::Column;
//! use reducta::{Control, Table};
//!
//! let column = |name, cells: [i64; 4]| Column::from_integers(name, cells.map(Some).into_iter());
//! let table = Table::from_columns([column("a", [0, 0, 1, 1])?, column("b", [0, 1, 0, 1])?, column("xor", [0, 1, 1, 0])?])?;
//! let bounds = table.bounds(&BoundsConfig::default(), &Control::default())?;
//! assert_eq!(bounds.get(Quantity::Depth).and_then(|depth| depth.value()), Some(2));
//! # Ok::<(), reducta::Error>(())
//! ```

mod characteristic;
mod ground;
mod inequalities;
mod measure;
mod proof;
mod report;
mod tuples;

pub use characteristic::{Characteristic, CharacteristicConfig};
pub use inequalities::Inequality;
pub use proof::{Proof, ProofTree, Verification};
pub use report::{Bounds, Interval, Quantity};

use crate::fraction::Fraction;
use crate::table::Conflicts;

/// Which subtables need no more questions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoundsConfig {
    /// The right answers for equal rows with different decisions. The default is their most common decision, unless
    /// rows were given sets of decisions.
    pub conflicts: Option<Conflicts>,
    /// A subtable is settled if it holds at most this share of the table's pairs of rows with different decisions.
    pub alpha: Fraction,
}
