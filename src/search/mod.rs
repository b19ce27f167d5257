//! The subtable search: the dynamic program over separable subtables of Moshkov and Zielosko, *Combinatorial Machine
//! Learning*, 2011, with the hypotheses of Azad, Chikalov, Hussain and Moshkov, *Sorting by Decision Trees with
//! Hypotheses*, 2021.
//!
//! A [`Space`] says what the states are and how attributes divide them; a [`Task`] names a cost and the kinds of
//! query. [`optimise`] finds one optimum by branch and bound. [`Graph`] holds every state, for counting and for fronts.

mod cache;
mod cost;
mod front;
mod graph;
mod hypotheses;
mod optimise;
mod orders;
mod solver;
mod space;
mod store;
mod subtables;
mod visit;
mod walk;

pub(crate) use cost::{Hypotheses, Measure, Task, UNKNOWN};
pub(crate) use front::Fronts;
pub(crate) use graph::{Graph, Plan};
pub(crate) use optimise::optimise;
pub(crate) use orders::{Order, Orders};
pub(crate) use space::Space;
pub(crate) use subtables::{Subtable, Subtables};
pub(crate) use walk::{Artist, Step};
