//! Decision rules: the one [`Rules`] type, and the ways to build it.
//!
//! Every method works on sets of distinct rows held as bits. A compact system is grown by sequential covering; the
//! rules of one row are the hitting sets of its clauses.

mod assemble;
mod bitmaps;
mod build;
mod clauses;
mod collect;
mod config;
mod covering;
mod gain;
mod generalize;
mod given;
mod greedy;
mod grow;
mod index;
mod optimal;
mod predict;
mod report;
mod rowset;
mod rowwise;
mod sample;
mod screen;
mod select;
mod stable;
mod system;
mod tally;

pub(crate) use assemble::{Assembly, Draft};
pub(crate) use bitmaps::Relation;
pub(crate) use collect::compare;
pub use config::{Certainty, Cost, Method, RulesConfig};
pub(crate) use index::{BLOCK, Mask};
pub(crate) use rowset::holds;
pub use select::{Filter, Order};
pub(crate) use system::SavedRules;
pub use system::{Optimum, Rule, Rules};
