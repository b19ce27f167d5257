//! Classifiers: one [`Model`] type that takes raw rows, and gives each a class, probabilities and a reason.
//!
//! ```
//! use reducta::learn::{Details, Model, ModelConfig};
//! use reducta::table::{Column, Columns, Row};
//! use reducta::{Control, Table};
//!
//! let table = Table::from_columns([
//!     Column::from_doubles("length", [1.4, 1.9, 3.0, 4.5].into_iter())?,
//!     Column::from_labels("species", ["setosa", "setosa", "versicolor", "versicolor"].map(Some))?,
//! ])?;
//! let saved = table.fit(&ModelConfig::default(), &Control::default())?.to_bytes();
//!
//! let rows = Columns::new([Column::from_doubles("length", [4.0].into_iter())?])?;
//! let answers = Model::from_bytes(&saved)?.predict(&rows, Details::default(), &Control::default())?;
//! assert_eq!(answers.predictions().label(Row(0)).as_deref(), Some("versicolor"));
//! # Ok::<(), reducta::Error>(())
//! ```

mod answers;
mod config;
mod ensemble;
mod fit;
mod folds;
mod layers;
mod lazy;
mod model;
mod pruning;
mod saved;
mod tree;
mod validate;
mod voting;
mod weighted;

pub use answers::{Answers, Details};
pub use config::{MAX_MEMBERS, ModelConfig, ModelKind};
pub use model::Model;
pub use validate::{Fold, Partitioning, Validation};
