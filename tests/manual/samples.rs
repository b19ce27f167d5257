//! Runs the samples for the command line, C, C++ and Rust. `interpret.sh` runs those for R and Python.

use std::fs::read_to_string;
use std::path::Path;
use std::process::Command;

use crate::command::{PROGRAM, Ran};
use crate::native::{BUILT, ROOT, build, library, run};

/// Calls `check` with the folder and the sample of each page that has one in this language.
fn each_page(language: &str, check: impl Fn(&Path, &Path)) {
    let scratch = tempfile::tempdir().unwrap();
    run(Command::new("sh").arg(format!("{ROOT}/tests/manual/extract.sh")).arg(language).arg(scratch.path()));
    let folders: Vec<_> = scratch.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!folders.is_empty(), "no page has {language} samples");
    for folder in folders {
        check(&folder, &folder.join("sample").with_extension(language));
    }
}

fn assert_shown(printed: &str, shown: &str, place: &str) {
    let same = printed.lines().map(str::trim_end).eq(shown.lines());
    assert!(same, "{place} prints\n{printed}\nbut the manual shows\n{shown}");
}

fn assert_prints_expected(program: &Path, folder: &Path) {
    let printed = run(Command::new(program).current_dir(folder));
    assert_shown(&printed, &read_to_string(folder.join("expected")).unwrap(), &folder.display().to_string());
}

#[test]
fn commands_print_what_the_manual_shows() {
    each_page("console", |folder, sample| {
        for example in format!("\n{}", read_to_string(sample).unwrap()).split("\n$ ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell.arg("-c").arg(format!("reducta() {{ \"$0\" \"$@\"; }}; {line}")).arg(PROGRAM);
            let Ran { status, output, complaint } = Ran::of(shell.current_dir(folder), "");
            let place = format!("{}: {line}", folder.display());
            // The last command of a pipe hides the status of the others.
            let failed = status != 0 || complaint.starts_with("reducta: ") || complaint.starts_with("error: ");
            assert_eq!(failed, shown.starts_with("reducta: "), "{place}: {complaint}");
            assert_shown(if failed { &complaint } else { &output }, shown, &place);
        }
    });
}

#[test]
fn c_and_cpp_samples_print_what_the_manual_shows() {
    for language in ["c", "cpp"] {
        each_page(language, |folder, sample| assert_prints_expected(&build(sample, folder), folder));
    }
}

#[test]
fn rust_samples_print_what_the_manual_shows() {
    each_page("rust", |folder, sample| {
        let (rlib, program) = (library().with_extension("rlib"), folder.join("sample"));
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition", "2024", "-D", "warnings", "--extern"]).arg(format!("reducta={}", rlib.display()));
        rustc.args(BUILT.iter().map(|file| format!("-Ldependency={}", file.parent().unwrap().display())));
        run(rustc.arg(sample).arg("-o").arg(&program));
        assert_prints_expected(&program, folder);
    });
}
