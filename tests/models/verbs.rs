//! The verbs `fit`, `predict` and `validate`.

#![cfg(feature = "cli")]

use serde_json::{Value, json};

use crate::common::command::within;

#[test]
fn a_model_is_fitted_saved_used_and_validated() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let run = |words: &str| within(&folder, words.split(' ')).result();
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

    write("codes.csv", "code,kind\n01,p\n1,q\nx,r\n");
    write("new.csv", "code\n1\n01\n");
    run("fit codes.csv --output model.json").unwrap();
    assert_eq!(json("predict new.csv --model model.json")["predictions"], json!(["q", "p"]));
    let placed = json("regions codes.csv --target p --classify new.csv");
    assert_eq!([0, 1].map(|row| &placed["predictions"][row]["prediction"]), ["negative", "positive"]);
    for flag in ["--decision kind", "--nominal code", "--missing impute", "--cuts code=1", "--ignore code"] {
        for verb in ["predict new.csv --model model.json", "cover new.csv"] {
            assert!(run(&format!("{verb} {flag}")).unwrap_err().contains("unexpected argument"), "{verb} {flag}");
        }
    }

    let report = json("validate train.csv --model tree --folds 3");
    assert_eq!((&report["accuracy"], &report["size"]), (&json!(1.0), &json!(2.0)));
    assert_eq!(report["confusion"][1], json!({"actual": "large", "predicted": "large", "rows": 3}));
    assert!(run("validate train.csv --folds 3 --hold-out 0.5").unwrap_err().contains("either"));
}
