//! Trees: the type itself, and the methods that need no search over subtables of distinct rows.

#[path = "../common/mod.rs"]
mod common;

mod check;
mod command;
mod errors;
mod greedy;
mod halving;
mod pictures;
mod using;
