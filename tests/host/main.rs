//! The library inside someone else's process. The hosts are the C programs of this folder.

#![cfg(all(target_os = "linux", feature = "files"))]

#[path = "../common/native.rs"]
mod native;

mod abi;
mod header;
mod trace;

use std::path::Path;
use std::process::Command;

use native::{ROOT, build, run};

/// Runs a host. `EFFORT=10` gives each of its searches ten times as long.
fn host(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let program = build(&Path::new(ROOT).join(format!("tests/host/{name}.c")), folder.path());
    print!("{}", run(Command::new(program).args(std::env::var_os("EFFORT"))));
}

#[test]
fn results_depend_on_neither_threads_nor_vector_instructions() {
    host("agreement");
}

#[test]
fn many_threads_share_a_table_and_a_model_and_a_forked_child_works() {
    host("sharing");
}

#[test]
fn a_small_stack_is_enough_for_a_deep_tree_and_a_deep_search() {
    host("stack");
}

#[test]
fn the_host_outlives_every_search_under_a_limit_on_address_space() {
    host("memory");
}
