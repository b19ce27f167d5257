//! Tables that were not made for learning, and files of new rows that say too little of their own columns.

#![cfg(feature = "files")]

use reducta::learn::{Model, ModelConfig, ModelKind};
use reducta::read::{self, Case, ReadConfig};
use reducta::table::{Column, Columns, Row, TableConfig};
use reducta::{Control, Table};

use crate::{fit, kind, predict};

fn table(text: &str, nominal: &[&str]) -> Table {
    let roles = TableConfig { nominal: nominal.iter().map(|&name| name.into()).collect(), ..TableConfig::default() };
    let config = ReadConfig { case: Case::Keep, ..ReadConfig::default() };
    read::table_from_bytes(text.as_bytes(), &config, &roles, &Control::default()).unwrap()
}

/// The answers for a file, with `!` for a fallback; or the complaint. The model has been saved and loaded.
fn answers(model: &Model, text: &str, case: Case) -> String {
    let (model, file) = (Model::from_bytes(&model.to_bytes()).unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, text).unwrap();
    match read::rows_for(model.schema(), &file, &ReadConfig { case, ..ReadConfig::default() }, &Control::default()) {
        Ok(rows) => spelled(&model, &rows),
        Err(error) => error.to_string(),
    }
}

fn spelled(model: &Model, rows: &Columns) -> String {
    let answers = predict(model, rows);
    let found = answers.predictions();
    let spell = |row: Row| if found.fallbacks()[row.index()] { "!".into() } else { found.label(row).unwrap() };
    Row::all(rows.rows()).map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn symbols_stay_symbols_in_a_file_that_has_only_those_that_look_like_numbers() {
    for each in [ModelKind::WeightedRules, ModelKind::Tree, ModelKind::LazyRule] {
        let model = fit(&table("code,d\n01,p\n1,q\nx,r\n7,s\n", &[]), &kind(each));
        assert_eq!(answers(&model, "code\n01\n1\n7.0\n", Case::Error), "p q s");
        assert_eq!(answers(&model, "code\n1\n01\n", Case::Error), "q p");
        assert_eq!(answers(&model, "Title\ncode,n\n1,5\n01,6\n", Case::Error), "q p");
        let model = fit(&table("code;d\n1,234;p\n1,5;q\nNaN;r\n", &["code"]), &kind(each));
        assert_eq!(answers(&model, "code;n\n1,234;x\nNaN;x\n", Case::Error), "p r");
    }
}

#[test]
fn a_word_among_new_numbers_spoils_only_its_own_row() {
    let model = fit(&table("x,d\n0.1,low\n0.2,low\n0.8,high\n0.9,high\n", &[]), &ModelConfig::default());
    assert_eq!(answers(&model, "x;n\n0,9;a\nnone;a\n0,15;a\ninf;a\n", Case::Error), "high ! low high");
    assert!(answers(&model, "x;n\n1,234;a\nnone;a\n", Case::Error).contains("set `decimal`"));
    let labels = Column::from_labels("x", ["-inf", "none", "0.9"].map(Some)).unwrap();
    assert_eq!(spelled(&model, &Columns::new([labels]).unwrap()), "low ! high");
}

#[test]
fn the_letter_case_of_new_labels_is_held_against_the_models() {
    let model = fit(&table("c,d\nRed,p\nblue,q\nB,r\nb,s\nyes,t\n", &[]), &ModelConfig::default());
    let complaint = answers(&model, "c\nblue\nred\n", Case::Error);
    assert!(complaint.contains("line 3, column `c`: `red` differs only in letter case from `Red`"), "{complaint}");
    assert_eq!(answers(&model, "c\nred\nRed\nBLUE\nb\nB\n", Case::Fold), "p p q s r");
    assert_eq!(answers(&model, "c\nred\nRed\n", Case::Keep), "! p");
    assert_eq!(answers(&model, "c,note\nb,a\nB,A\nYES,a\n", Case::Error), "s r t");
}

#[test]
fn weighted_rules_name_no_identifier() {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..200).map(|row| format!("n{row},{row},{}\n", (row >= 100) != (rng.u8(..10) == 0)));
    let model = fit(&table(&format!("name,x,d\n{}", rows.collect::<String>()), &[]), &ModelConfig::default());
    assert_eq!(answers(&model, "x\n3\n190\n", Case::Error), "false true");
}

#[test]
fn a_decision_that_is_no_class_is_refused_by_the_kinds_that_fit_each_one() {
    let with = |decision: fn(usize) -> String| {
        let rows = (0..330).map(|row| format!("{},{}\n", row % 2, decision(row)));
        table(&format!("x,d\n{}", rows.collect::<String>()), &[])
    };
    for table in [with(|row| format!("k{row}")), with(|row| format!("{}.5", row % 110))] {
        for each in [ModelKind::WeightedRules, ModelKind::Hierarchy] {
            let complaint = table.fit(&kind(each), &Control::default()).unwrap_err().to_string();
            assert!(complaint.contains("the decision `d` has") && complaint.contains("`tree`"), "{complaint}");
        }
        assert!(fit(&table, &kind(ModelKind::Tree)).tree().is_some());
    }
    assert_eq!(fit(&with(|row| format!("k{}", row % 110)), &ModelConfig::default()).classes().len(), 110);
}
