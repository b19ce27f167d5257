//! The `tree` verb.

#![cfg(feature = "cli")]

use serde_json::json;

use crate::common::command::{Ran, on_file};

fn tree(options: &str) -> Ran {
    on_file("a,b,d\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n1,1,no\n", format!("tree FILE {options}").split(' '))
}

#[test]
fn the_verb_prints_the_tree_that_its_options_ask_for() {
    let found =
        tree("--method optimal --cost errors --splits binary --max-depth 2 --max-leaves 3 --json").json().unwrap();
    assert_eq!((&found["cost"], &found["nodes"][0]["branches"][1]["op"]), (&json!(1), &json!("!=")));
    let found = tree("--cost nodes --value-only --json").json().unwrap();
    assert_eq!((&found["cost"], found.get("nodes")), (&json!(7), None));
    let text = tree("--queries proper").output;
    assert!(text.starts_with("suppose a = 0, b = 0\nconfirmed -> no (1)\na = 1\n"), "{text}");
}

#[test]
fn the_verb_draws_its_tree() {
    assert!(tree("--svg").output.starts_with("<svg ") && tree("--dot").output.starts_with("digraph "));
    assert!(tree("--svg --json").result().is_err());
}

#[test]
fn a_combination_without_a_meaning_fails_and_says_why() {
    assert!(tree("--cost errors").result().unwrap_err().contains("needs `max-depth`"));
}
