//! The `tree` verb.

#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::{Value, json};

fn tree(options: &str) -> Output {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    std::fs::write(&file, "a,b,d\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n1,1,no\n").unwrap();
    Command::new(env!("CARGO_BIN_EXE_reducta")).arg("tree").arg(file.path()).args(options.split(' ')).output().unwrap()
}

fn json_of(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_verb_prints_the_tree_that_its_options_ask_for() {
    let found = json_of(&tree("--method optimal --cost errors --splits binary --max-depth 2 --max-leaves 3 --json"));
    assert_eq!((&found["cost"], &found["nodes"][0]["branches"][1]["op"]), (&json!(1), &json!("!=")));
    let found = json_of(&tree("--cost nodes --value-only --json"));
    assert_eq!((&found["cost"], found.get("nodes")), (&json!(7), None));
    let text = String::from_utf8(tree("--queries proper").stdout).unwrap();
    assert!(text.starts_with("suppose a = 0, b = 0\nconfirmed -> no (1)\na = 1\n"), "{text}");
}

#[test]
fn the_verb_draws_its_tree() {
    assert!(tree("--svg").stdout.starts_with(b"<svg ") && tree("--dot").stdout.starts_with(b"digraph "));
    assert!(!tree("--svg --json").status.success());
}

#[test]
fn a_combination_without_a_meaning_fails_and_says_why() {
    let output = tree("--cost errors");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("needs `max-depth`"));
}
