//! How well the attributes determine the decision: approximations, variable precision regions, dependencies and
//! hierarchies of decision tables, after Ziarko, *Probabilistic Approach to Rough Sets*, 2008.
//!
//! Everything follows from the *atoms*: the weight of each decision in each *elementary set* of equal rows. Weights
//! are whole numbers, so thresholds compare exactly.
//!
//! ```
//! use reducta::regions::{Limits, Region, RegionsConfig};
//! use reducta::table::{Column, Row};
//! use reducta::{Control, Table};
//!
//! let table = Table::from_columns([
//!     Column::from_labels("sky", ["sun", "sun", "sun", "sun", "sun", "rain"].map(Some))?,
//!     Column::from_labels("sail", ["yes", "yes", "yes", "yes", "no", "no"].map(Some))?,
//! ])?;
//! let config = RegionsConfig {
//!     target: Some(table.target("yes")?),
//!     limits: Limits::Precision { lower: "0.2".parse()?, upper: "0.8".parse()? },
//!     ..RegionsConfig::default()
//! };
//! let regions = table.regions(&config, &Control::default())?;
//! assert_eq!(regions.rows_in(Region::Negative).collect::<Vec<_>>(), [Row(5)]);
//! assert_eq!((regions.gamma(), regions.gamma_lu()), (1.0 / 6.0, Some(1.0)));
//! # Ok::<(), reducta::Error>(())
//! ```

mod atoms;
mod build;
mod classify;
mod config;
mod dependency;
mod describe;
mod hierarchy;
mod layer;
mod leanings;
mod report;
mod result;
mod weights;

pub(crate) use atoms::Atoms;
pub use classify::Classified;
pub(crate) use config::check_target;
pub use config::{HierarchyConfig, Limits, RegionsConfig};
pub use hierarchy::Bottom;
pub use layer::{ElementarySet, Layer, Region};
pub(crate) use leanings::Leanings;
pub use result::{Regions, Significance};
pub(crate) use weights::Weights;
