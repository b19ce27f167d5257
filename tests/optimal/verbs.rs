//! The command line.

#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::command::piped;

fn run(line: &str) -> Result<Value, String> {
    piped("", line.split(' ').chain(["--json"])).json()
}

fn answer(line: &str) -> Value {
    run(line).unwrap()
}

#[test]
fn a_problem_stands_in_for_a_file() {
    let tree = answer("tree --problem sorting:11 --method optimal --cost nodes --value-only");
    assert_eq!((&tree["cost"], &tree["nodes"]), (&json!(79_833_599), &Value::Null));
    assert_eq!(answer("tree --problem monotone:2 --method optimal --queries both")["cost"], 2);
    assert_eq!(answer("tree --problem sorting:3 --method optimal --ignore a<b,a<c")["cost"], 1);
    assert!(run("tree --problem sorting:3 --separator ;").is_err());
}

#[test]
fn count_prints_the_number_of_trees_or_one_of_them() {
    let count = answer("count --problem sorting:3 --costs depth,path-length");
    assert_eq!((&count["count"], &count["costs"][1]), (&json!(12), &json!({"measure": "path-length", "cost": 16})));
    assert_eq!(answer("count --problem sorting:3 --costs depth --tree 11")["nodes"].as_array().unwrap().len(), 11);
    assert!(run("count --problem sorting:3 --tree 12").is_err());
}

#[test]
fn front_prints_the_points_or_a_tree_for_one() {
    assert_eq!(answer("front --problem monotone:3")["points"], json!([{"depth": 6, "nodes": 39}]));
    assert_eq!(answer("front --problem monotone:3 --axes nodes,path-length --tree 0")["cost"], 91);
    let points = answer("front --problem sorting:3 --axes nodes,errors --max-depth 1")["points"].clone();
    assert_eq!(points, json!([{"nodes": 1, "errors": 5}, {"nodes": 3, "errors": 4}]));
    assert!(run("front --problem monotone:3 --tree 1").is_err());
}
