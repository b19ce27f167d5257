//! The C API as C and C++ programs meet it, and the files that are generated from the source.

mod clients;
mod fixtures;
mod generated;
