//! Decision trees: the one [`Tree`] type, and the ways to build one.

mod build;
mod config;
pub(crate) mod errors;
mod frames;
mod front;
mod greedy;
mod grow;
mod halving;
mod node;
pub(crate) mod optimal;
mod order;
mod predict;
mod saved;
mod split;
mod subject;
mod tree;
mod walk;

pub use config::{Cost, Criterion, Judge, Method, Queries, Splits, TreeConfig};
pub(crate) use frames::Edge;
pub use front::{Front, Point};
pub(crate) use greedy::boundary::Boundaries;
pub use node::{Branch, Node, Query};
pub(crate) use node::{Census, most_common};
pub use optimal::{Family, FamilyConfig};
pub(crate) use saved::SavedTree;
pub(crate) use subject::{Leaves, Subject};
pub(crate) use tree::Outcome;
pub use tree::{Measures, Tree};
pub use walk::Walk;
