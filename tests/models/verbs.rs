//! The verbs `fit`, `predict` and `validate`.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The output of a run in a folder, or else its complaint.
fn run(folder: &Path, words: &str) -> Result<String, String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_reducta")).current_dir(folder).args(words.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_model_is_fitted_saved_used_and_validated() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let run = |words: &str| run(folder.path(), words);
    let json = |words: &str| serde_json::from_str::<Value>(&run(&format!("{words} --json")).unwrap()).unwrap();
    write("train.csv", "size,kind\n1,=small\n2,=small\n3,=small\n7,large\n8,large\n9,large\n");
    write("new.csv", "note;size\nfirst;4,5\nsecond;?\nthird;20\n");
    write("other.csv", "sise\n4\n");

    assert_eq!(json("fit train.csv --output model.json")["size"], 2);
    assert!(run("fit train.csv").unwrap().contains("IF size <= 5 THEN kind = =small  [weight "));
    let found = json("predict new.csv --model model.json --reasons");
    assert_eq!(found["predictions"], json!(["=small", "=small", "large"]));
    assert_eq!(
        (&found["fallback"], &found["fallbacks"], &found["reason"][1]),
        (&json!([false, true, false]), &json!(1), &json!([]))
    );
    assert!(
        run("predict new.csv --model model.json --probabilities --csv").unwrap().contains("\n'=small,true,0.5,0.5\n")
    );
    assert!(run("predict other.csv --model model.json").unwrap_err().contains("no column `size`"));
    assert!(run("predict new.csv --model train.csv").unwrap_err().contains("train.csv: the saved result is damaged"));

    let report = json("validate train.csv --model tree --folds 3");
    assert_eq!((&report["accuracy"], &report["size"]), (&json!(1.0), &json!(2.0)));
    assert_eq!(report["confusion"][1], json!({"actual": "large", "predicted": "large", "rows": 3}));
    assert!(run("validate train.csv --folds 3 --hold-out 0.5").unwrap_err().contains("either"));
}
