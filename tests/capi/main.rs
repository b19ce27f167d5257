//! The C API as a C program meets it, and the files that are generated from the source.

mod generated;
