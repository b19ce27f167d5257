//! The verbs `describe`, `core`, `reducts`, `check` and `clauses`.

#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::command::piped;

const TABLE: &str = "a,=b,\"c\nc\",d,class\n0,0,0,0,x\n1,1,0,0,y\n1,0,1,0,y\n1,0,0,1,y\n1,0,0,1,y\n";

/// The exit status, the output and the complaints of a run on [`TABLE`].
fn run(verb: &str, flags: &[&str]) -> (i32, String, String) {
    let ran = piped(TABLE, [&[verb, "-"], flags].concat());
    (ran.status, ran.output, ran.complaint)
}

fn answer(verb: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&run(verb, &[flags, &["--json"]].concat()).1).unwrap()
}

#[test]
fn json_has_the_documented_keys() {
    let table = answer("describe", &[]);
    assert_eq!(
        ["rows", "attributes", "duplicates", "consistent", "gamma"].map(|key| &table[key]),
        [&json!(5), &json!(4), &json!(1), &json!(true), &json!(1.0)]
    );
    assert_eq!(answer("core", &["--ignore", "a"])["core"], json!(["=b", "c\nc", "d"]));
    let all = answer("reducts", &["--method", "all"]);
    assert_eq!(all["reducts"], json!([["a"], ["=b", "c\nc", "d"]]));
    assert_eq!(
        (&all["count"], &all["lengths"], &all["frequency"]["a"]),
        (&json!(2), &json!({"1": 1, "3": 1}), &json!(1))
    );
    assert_eq!(answer("reducts", &["--method", "all", "--count"]).get("reducts"), None);
    assert_eq!(answer("check", &["--attributes", "a", "d"])["superfluous"], json!(["d"]));
}

#[test]
fn names_stay_text() {
    assert_eq!(run("reducts", &["--method", "all"]).1, "2 reducts (all, generalized-decision)\n{a}\n{=b, c\\nc, d}\n");
    assert_eq!(run("clauses", &["--csv"]).1, "a,'=b,\"c\nc\",d\n1,1,0,0\n1,0,1,0\n1,0,0,1\n");
}

#[test]
fn a_partial_result_has_its_own_exit_status() {
    let (status, output, _) = run("reducts", &["--method", "all", "--max-count", "1"]);
    assert!(status == 3 && output.contains("PARTIAL: stopped by the count limit"));
}

#[test]
fn a_mistake_is_named_with_the_nearest_match() {
    for (flags, wanted) in [
        (["--method", "shortes"], "did you mean `shortest`?"),
        (["--decision", "clas"], "did you mean `class`?"),
        (["--max-lenght", "3"], "--max-length"),
        (["--time-limit", "-1"], "a number from 0"),
    ] {
        let (status, output, complaint) = run("reducts", &flags);
        assert!(![0, 3].contains(&status) && output.is_empty() && complaint.contains(wanted), "{complaint}");
    }
}
