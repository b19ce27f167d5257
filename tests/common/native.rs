//! Building C and C++ programs against the shared library, and running them.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files that were built for this test program. Only Cargo knows where they lie, and asking it builds nothing anew.
pub static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(ROOT).args(["build", "--message-format=json", "--lib", "--test", env!("CARGO_CRATE_NAME")]);
    cargo.arg("--target-dir").arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    let messages = run(cargo.args((!cfg!(debug_assertions)).then_some("--release")));
    let files = |line| serde_json::from_value(serde_json::from_str::<Value>(line).ok()?["filenames"].take()).ok();
    messages.lines().filter_map::<Vec<PathBuf>, _>(files).flatten().collect()
});

/// The shared library.
pub fn library() -> PathBuf {
    BUILT.iter().find(|file| file.ends_with(format!("{DLL_PREFIX}reducta{DLL_SUFFIX}"))).unwrap().clone()
}

/// What a command prints. It must succeed.
pub fn run(command: &mut Command) -> String {
    // The command's own `Debug` would print the whole environment.
    let shown = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
    let output = command.output().unwrap_or_else(|error| panic!("{shown}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{shown}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Builds a program in `folder`, from which it may include files.
pub fn build(source: &Path, folder: &Path) -> PathBuf {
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
        build.include(Path::new(ROOT).join("include")).include(folder).get_compiler().to_command(),
    );
    compiler.arg(source).arg(folder.join(name)).args(["-pedantic", "-pthread", "-lm", "-o"]).arg(&program);
    run(compiler.arg(format!("-Wl,-rpath,{}", folder.display())));
    program
}

/// The command that runs a program under valgrind, where that is installed.
pub fn under_valgrind(program: &Path) -> Command {
    if Command::new("valgrind").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI must have valgrind");
        eprintln!("valgrind is not installed, so {} runs without it", program.display());
        return Command::new(program);
    }
    let checks = ["--quiet", "--error-exitcode=99", "--leak-check=full", "--fair-sched=yes", "--read-inline-info=no"];
    let known = format!("--suppressions={ROOT}/tests/capi/valgrind.supp");
    let mut command = Command::new("valgrind");
    command.args(checks).arg(known).arg(program);
    command
}
