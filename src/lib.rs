//! Reducts, cores, decision rules and decision trees of decision tables.
//!
//! The modules are layers: each imports only from those declared before it.

pub mod choice;

pub mod error;

pub mod fraction;

pub mod frame;

pub mod control;

mod bits;

mod cover;

pub mod table;

pub mod regions;

pub mod reducts;

mod search;

pub mod trees;

pub mod rules;

pub mod bounds;

pub mod problems;

pub mod learn;

#[cfg(feature = "files")]
pub mod read;

pub mod render;

pub mod options;

mod ffi;

pub use control::Control;
pub use error::{Error, Result};
pub use frame::Frame;
pub use table::Table;
