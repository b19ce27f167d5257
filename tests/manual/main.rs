//! The manual is true: its samples print what it shows, and its links lead somewhere.

#![cfg(all(unix, feature = "cli", feature = "regex"))]

#[allow(dead_code, reason = "the samples are run by a shell")]
#[path = "../common/command.rs"]
mod command;
#[path = "../common/native.rs"]
#[allow(dead_code, reason = "the samples run without valgrind")]
mod native;

mod pages;
mod samples;
