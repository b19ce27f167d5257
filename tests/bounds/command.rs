//! The verbs `bounds`, `proof`, `verify`, `characteristic`, `canonical` and `cover`, and costs.

#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::command::on_file;

const TABLE: &str = "a,b,c,d\n1,1,1,1\n0,1,0,2\n1,1,0,2\n0,0,1,3\n1,0,0,3\n";

/// What a run on a table prints, or its complaint.
fn run(table: &str, words: &[&str]) -> Result<Value, String> {
    on_file(table, [&[words[0], "FILE", "--json"], &words[1..]].concat()).json()
}

#[test]
fn bounds_has_the_documented_keys() {
    let bounds = run(TABLE, &["bounds", "--alpha", "1/4"]).unwrap();
    let keys = ["N", "D", "S", "P", "B", "K", "L", "M", "h", "R", "h_alpha", "greedy_tree"];
    assert_eq!(keys.map(|key| bounds[key].as_u64().unwrap()), [5, 3, 3, 8, 8, 4, 2, 2, 2, 2, 1, 2]);
    assert_eq!(bounds["intervals"][1], json!({"parameter": "L", "lower": 2, "upper": 2}));
    let bound = json!({"quantity": "R", "op": "<=", "formula": "min(n, N - 1)", "bound": 3.0});
    assert!(bounds["inequalities"].as_array().unwrap().contains(&bound));
}

#[test]
fn a_printed_proof_verifies_against_its_table_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, run(TABLE, &["proof"]).unwrap().to_string()).unwrap();
    let verify = |table| run(table, &["verify", "--proof", file.path().to_str().unwrap()]).unwrap();
    assert_eq!((&verify(TABLE)["valid"], &verify(TABLE)["depth"]), (&json!(true), &json!(2)));
    assert!(verify("a,b,c,d\n0,0,0,1\n1,1,1,2\n")["fault"].as_str().unwrap().ends_with("is settled"));
    assert_eq!(run(TABLE, &["proof", "--depth", "3"]).unwrap()["exists"], false);
}

#[test]
fn the_function_of_a_row_has_its_units_zeros_and_form() {
    let points = run(TABLE, &["characteristic", "--row", "4"]).unwrap();
    assert_eq!(points["lower_units"], json!([{"attributes": ["b"]}, {"attributes": ["a", "c"]}]));
    assert_eq!(points["upper_zeros"], json!([{"attributes": ["c"]}, {"attributes": ["a"]}]));
    assert_eq!(run(TABLE, &["canonical"]).unwrap()["rows"][1], json!({"a": 0, "b": 1, "c": 0, "d": 2}));
}

#[test]
fn costs_are_given_in_order_or_by_name() {
    let partial = ["reducts", "--method", "shortest", "--alpha", "1/4", "--partial", "--costs"];
    for costs in ["1,2.5,1", "b=2.5"] {
        let found = run(TABLE, &[&partial[..], &[costs]].concat()).unwrap();
        assert_eq!((&found["reducts"], &found["cost"]), (&json!([["a", "c"]]), &json!(2.0)));
    }
    assert!(run(TABLE, &["reducts", "--costs", "1,b=2"]).unwrap_err().contains("all numbers"));
}

#[test]
fn a_cover_is_read_from_columns_of_zeros_and_ones() {
    let subsets = "wide,top,bottom\n1,1,0\n1,1,0\n0,1,0\n1,0,1\n1,0,1\n0,0,1\n";
    assert_eq!(run(subsets, &["cover"]).unwrap()["cover"], json!(["wide", "top", "bottom"]));
    assert_eq!(run(subsets, &["cover", "--method", "exact"]).unwrap()["cover"], json!(["top", "bottom"]));
    assert!(run(TABLE, &["cover"]).unwrap_err().contains("column `d`"));
    assert!(run("a,b\n1,0\n0,0\n", &["cover"]).unwrap_err().contains("no subset holds"));
}
