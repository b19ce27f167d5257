//! Optimal trees without errors, families and fronts of them, and the problems.

#[path = "../common/mod.rs"]
mod common;

#[allow(dead_code, reason = "the tests of greedy trees use the rest")]
#[path = "../trees/check.rs"]
mod check;

mod families;
mod limits;
mod optima;
mod oracle;
mod problems;
mod verbs;
