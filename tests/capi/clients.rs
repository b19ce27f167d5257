//! Compiles each C and C++ program of this folder against the shared library, and runs it under valgrind.

use std::path::Path;
use std::process::Command;

use crate::native::{ROOT, build, library, run, under_valgrind};

/// Builds a program in `folder`, and returns what it prints. It gets the repository and `folder` as its arguments.
pub fn build_and_run(source: &Path, folder: &Path) -> String {
    run(under_valgrind(&build(source, folder)).arg(ROOT).arg(folder))
}

/// `CLIENT=name` runs only the programs of that name.
fn run_all(extension: &str) {
    let only = std::env::var("CLIENT").ok();
    for entry in std::fs::read_dir(Path::new(ROOT).join("tests/capi")).unwrap() {
        let source = entry.unwrap().path();
        if source.extension().is_some_and(|e| e == extension)
            && only.as_deref().is_none_or(|name| source.file_stem().unwrap() == name)
        {
            build_and_run(&source, tempfile::tempdir().unwrap().path());
        }
    }
}

#[test]
fn c_clients_pass_and_leak_nothing() {
    run_all("c");
}

#[test]
fn cpp_clients_pass_and_leak_nothing() {
    run_all("cpp");
}

#[test]
#[cfg(target_os = "linux")]
fn the_library_exports_the_functions_of_the_header_and_nothing_else() {
    let symbols = run(Command::new("nm").args(["--dynamic", "--defined-only", "--just-symbols"]).arg(library()));
    let header = std::fs::read_to_string(Path::new(ROOT).join("include/reducta.h")).unwrap();
    assert!(symbols.lines().count() > 50);
    for symbol in symbols.lines() {
        assert!(symbol.starts_with("reducta_") && header.contains(&format!("{symbol}(")), "{symbol} is exported");
    }
}
