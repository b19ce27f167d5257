//! The command line.

#![cfg(all(unix, feature = "cli", feature = "regex"))]

use std::path::Path;
use std::process::Command;

use crate::common::command::{PROGRAM, Ran};

/// Runs a shell line in the folder of the examples.
fn run(line: &str) -> Ran {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("reducta() {{ \"$0\" \"$@\"; }}; {line}")).arg(PROGRAM);
    Ran::of(command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/problems")), "")
}

fn answer(line: &str) -> String {
    run(line).result().unwrap_or_else(|complaint| panic!("{line}: {complaint}"))
}

#[test]
fn a_written_table_reads_back_as_the_problem() {
    let problems = [
        ("circuit:adder4.bench --random-patterns 20", ""),
        ("circuit:and.bench --faults all", ""),
        ("source:one.source --word-length 4", ""),
        ("linear:-x+1,x-y,1", ""),
        ("stones:3 --positive-inputs", "--decision-separator '|'"),
    ];
    for (problem, reading) in problems {
        let tree = |line: String| serde_json::from_str::<serde_json::Value>(&answer(&line)).unwrap()["nodes"].take();
        let read = tree(format!("reducta problem {problem} | reducta tree - {reading} --json"));
        assert_eq!(read, tree(format!("reducta tree --problem {problem} --json")), "{problem}");
    }
}

#[test]
fn misplaced_options_and_answers_are_errors() {
    let cases = [
        ("reducta core cups.csv --faults all", "`faults` is an option of problem"),
        ("reducta tree cups.csv --detect", "`detect` is an option of problem"),
        ("reducta problem salesman:4 --witnesses", "--facts"),
        ("echo 0 | reducta recognise wiring.bench", "a line of 0 or 1"),
    ];
    for (line, words) in cases {
        assert!(run(line).result().unwrap_err().contains(words), "{line}");
    }
}
