//! Decision trees: the one [`Tree`] type, and the ways to build one.

mod config;
mod front;
mod node;
mod subject;
mod tree;

pub use config::{Cost, Criterion, Judge, Method, Queries, Splits, TreeConfig};
pub use front::{Front, Point};
pub(crate) use node::Census;
pub use node::{Branch, Node, Query};
pub(crate) use subject::{Leaves, Subject};
pub(crate) use tree::Outcome;
pub use tree::{Measures, Tree};
