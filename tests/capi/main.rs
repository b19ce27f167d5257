//! The C API as C and C++ programs meet it, and the files that are generated from the source.

#[path = "../common/native.rs"]
mod native;

mod clients;
mod fixtures;
mod generated;
