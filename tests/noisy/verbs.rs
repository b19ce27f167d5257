//! The verbs `dynamic`, `dynamic-rules`, `regions` and `hierarchy`.

#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::command::on_file;

const ROWS: &str = "a,b,c,d\n1,1,1,1\n0,1,0,2\n1,1,0,2\n0,0,1,3\n1,0,0,3\n";
const ATOMS: &str =
    "region,b+,n,x\n0,0,3,in\n0,1,1,in\n0,1,1,out\n1,0,2,in\n1,1,2,out\n2,0,1,out\n2,1,2,out\n3,0,0,in\n";

/// The output of a run on a table, or else its complaint. The word `FILE` stands for that table.
fn run(table: &str, words: &str) -> Result<String, String> {
    on_file(table, words.split(' ')).result()
}

fn answer(table: &str, words: &str) -> Value {
    serde_json::from_str(&run(table, &format!("{words} --json")).unwrap()).unwrap()
}

#[test]
fn dynamic_has_the_documented_keys() {
    let family = "FILE --subtables 1-4,1\t3-5,1-3 --lambda 2/3";
    let found = answer(ROWS, &format!("dynamic {family}"));
    let listed = ["core", "generalized_core", "reducts", "generalized_reducts"].map(|key| &found[key]);
    assert_eq!(json!(listed), json!([["c"], ["c"], [["b", "c"]], [["b", "c"]]]));
    assert!(run(ROWS, &format!("dynamic {family}")).unwrap().contains("Dynamic core: {c}\n"));
    assert_eq!(answer(ROWS, &format!("dynamic-rules {family}"))["rules"].as_array().unwrap().len(), 4);

    let cores = answer(ROWS, "dynamic FILE --error 0.05 --confidence 0.9 --seed 3 --cores-only");
    assert_eq!((&cores["samples"], &cores["seed"], cores.get("reducts")), (&json!(271), &json!(3), None));
}

#[test]
fn regions_and_hierarchies_have_the_documented_keys() {
    let settings = "FILE --weights n --target in --lower 0.2 --upper 0.8";
    let one = answer(ATOMS, &format!("regions {settings} --attributes region"));
    assert_eq!(json!(["gamma", "gamma_lu", "lambda"].map(|key| &one[key])), json!([0.25, 2.0 / 3.0, 0.5]));
    let sets = run(ATOMS, &format!("regions {settings} --attributes region --show sets --csv")).unwrap();
    assert!(sets.starts_with("region_,rows,probability,target_probability,gain,region\n") && sets.lines().count() == 4);
    let members = answer(ATOMS, &format!("regions {settings} --show members"))["members"].take();
    assert_eq!(json!([1, 3, 7].map(|row| &members[row]["region"])), json!(["boundary", "positive", null]));

    let two = answer(ATOMS, &format!("hierarchy {settings} --layers region,b\\+ --classify FILE"));
    assert_eq!(
        json!([two["gamma_lu"], two["lambda"], two["layers"][1]["attributes"]]),
        json!([1.0, 5.0 / 6.0, ["b+"]])
    );
    assert_eq!(json!([two["predictions"][4]["prediction"], two["predictions"][4]["layer"]]), json!(["negative", 1]));
    let core = answer(ATOMS, "core FILE --notion lambda --weights n --target in");
    assert_eq!(json!([core["core"], core["target"]]), json!([["region", "b+"], "in"]));
}

#[test]
fn a_mistake_is_named() {
    for (words, wanted) in [
        ("dynamic FILE --lambda 0.5", "above 0.5"),
        ("dynamic FILE --samples 5 --error 0.1", "either `samples`"),
        ("dynamic FILE --subtables 1-9", "rows are from 1 to 8"),
        ("regions FILE --target inn", "did you mean `in`?"),
        ("regions FILE --target in --lower 0.6", "P(in) = 1/2"),
        ("regions FILE --weights x", "both `weights` and the decision"),
        ("regions FILE --classify FILE", "no `target`"),
        ("hierarchy FILE --target in --layers b+", "did you mean `b+`?"),
        ("hierarchy FILE --target in --show sets --layer 9", "no layer 9"),
    ] {
        let complaint = run(ATOMS, words).unwrap_err();
        assert!(complaint.contains(wanted), "{complaint}");
    }
}
