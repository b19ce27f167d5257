//! The C API, with a file for each type of handle. `include/reducta.h` is generated from it, and opens with the
//! conventions that every function here keeps.
//!
//! Every export is `unsafe` for one reason: its pointers must be null or as the header describes them. So none has a
//! safety section of its own, and its body is one unsafe context that touches pointers only through [`boundary`].

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, non_camel_case_types, clippy::missing_safety_doc)]

mod boundary;

mod error;

mod options;

mod builder;

#[cfg(feature = "arrow")]
mod arrow;

mod table;

#[cfg(feature = "files")]
mod files;

mod problems;

mod frame;

mod cuts;

mod reducts;

mod room;
mod rules;

mod dynamic;

mod shards;

mod regions;

mod tree;

mod optimal;

mod bounds;

mod model;
