//! Compiles each C and C++ program of this folder against the shared library, and runs it under valgrind.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Cargo leaves the library beside the test program.
fn library() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}reducta{DLL_SUFFIX}"))
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Builds a program in `folder`, and returns what it prints. It gets the repository and `folder` as its arguments.
pub fn build_and_run(source: &Path, folder: &Path) -> String {
    let (target, abi, cpp) =
        (env!("REDUCTA_TARGET"), env!("REDUCTA_ABI"), source.extension().is_some_and(|e| e == "cpp"));
    let name =
        if cfg!(target_vendor = "apple") { format!("libreducta.{abi}.dylib") } else { format!("libreducta.so.{abi}") };
    std::os::unix::fs::symlink(library(), folder.join(&name)).unwrap();
    let mut build = cc::Build::new();
    build.target(target).host(target).opt_level(0).debug(true).cargo_metadata(false).cpp(cpp);
    build.std(if cpp { "c++17" } else { "c99" }).warnings(true).extra_warnings(true).warnings_into_errors(true);
    let (program, mut compiler) = (
        folder.join(source.file_stem().unwrap()),
        build.include(Path::new(ROOT).join("include")).get_compiler().to_command(),
    );
    compiler.arg(source).arg(folder.join(name)).args(["-pedantic", "-pthread", "-lm", "-o"]).arg(&program);
    run(compiler.arg(format!("-Wl,-rpath,{}", folder.display())));

    if Command::new("valgrind").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have valgrind");
        eprintln!("valgrind is not installed, so {} runs without it", source.display());
        return run(Command::new(program).arg(ROOT).arg(folder));
    }
    let checks = ["--quiet", "--error-exitcode=99", "--leak-check=full", "--fair-sched=yes", "--read-inline-info=no"];
    let known = format!("--suppressions={ROOT}/tests/capi/valgrind.supp");
    run(Command::new("valgrind").args(checks).arg(known).arg(program).arg(ROOT).arg(folder))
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
