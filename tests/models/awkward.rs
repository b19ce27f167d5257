//! Tables that were not made for learning, and files of new rows that say too little of their own columns.

#![cfg(feature = "files")]

use reducta::choice::Choice;
use reducta::learn::{Model, ModelConfig, ModelKind, Partitioning};
use reducta::read::{self, Case, ReadConfig, StrayWords};
use reducta::render::{Format, Render};
use reducta::table::{Column, Columns, Missing, Row, TableConfig};
use reducta::{Control, Table};

use crate::{fit, kind, predict};

fn table(text: &str, nominal: &[&str]) -> Table {
    let roles = TableConfig { nominal: nominal.iter().map(|&name| name.into()).collect(), ..TableConfig::default() };
    table_with(text, &ReadConfig::default(), &roles)
}

fn table_with(text: &str, config: &ReadConfig, roles: &TableConfig) -> Table {
    read::table_from_bytes(text.as_bytes(), config, roles, &Control::default()).unwrap()
}

fn labels(name: &str, cells: &[&str]) -> Columns {
    Columns::new([Column::from_labels(name, cells.iter().map(Some)).unwrap()]).unwrap()
}

fn numbers(name: &str, cells: &[f64]) -> Columns {
    Columns::new([Column::from_doubles(name, cells.iter().copied()).unwrap()]).unwrap()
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
    assert_eq!(spelled(&model, &labels("x", &["-inf", "none", "0.9"])), "low ! high");
}

#[test]
fn numbers_stand_for_labels_only_where_their_spelling_does_not_matter() {
    let model = fit(&table("code;d\n01;p\n1;q\n07;r\n1,5;s\nx;t\n", &[]), &ModelConfig::default());
    assert_eq!(spelled(&model, &numbers("code", &[7.0, 1.5, 3.0])), "r s !");
    let complaint = model.predict(&numbers("code", &[1.0]), Default::default(), &Control::default()).unwrap_err();
    assert!(complaint.to_string().contains("`01` and `1` were different labels"), "{complaint}");
}

#[test]
fn the_letter_case_of_new_labels_is_held_against_the_models() {
    let model = fit(&table("c,d\nRed,p\nblue,q\nyes,t\n", &[]), &ModelConfig::default());
    let complaint = answers(&model, "c\nblue\nred\n", Case::Error);
    assert!(complaint.contains("line 3, column `c`: `red` differs only in letter case from `Red`"), "{complaint}");
    assert_eq!(answers(&model, "c\nred\nRed\nBLUE\n", Case::Fold), "p p q");
    assert_eq!(answers(&model, "c\nred\nRed\n", Case::Keep), "! p");
    assert_eq!(answers(&model, "c,note\nblue,a\nRed,A\nYES,a\n", Case::Error), "q p t");
}

#[test]
fn a_model_keeps_what_its_file_said_of_letter_case() {
    let with = |case, each| {
        let config = ReadConfig { case, ..ReadConfig::default() };
        fit(&table_with("c,d\nÖst,p\nÖST,p\nB,r\nb,s\nb,s\n", &config, &TableConfig::default()), &kind(each))
    };
    for each in [ModelKind::Rules, ModelKind::Tree, ModelKind::LazyRule] {
        let folding = with(Case::Fold, each);
        assert_eq!(answers(&folding, "c\nöst\nb\nB\n", Case::Error), "p s s");
        assert_eq!(spelled(&folding, &labels("c", &["öST", "b"])), "p s");
        assert_eq!(answers(&folding, "c\nöst\nÖst\n", Case::Keep), "! p");
        let keeping = with(Case::Keep, each);
        assert_eq!(answers(&keeping, "c\nöst\nb\nB\n", Case::Error), "! s r");
        assert_eq!(answers(&keeping, "c\nöst\nb\nB\n", Case::Fold), "p s r");
    }
}

#[test]
fn a_model_keeps_what_its_file_took_for_a_missing_cell() {
    let sizes: String = (0..30).map(|row| format!("{row}.5,{}\n", if row < 5 { "low" } else { "high" })).collect();
    let impute = TableConfig { missing: Missing::Impute, ..TableConfig::default() };
    let config = ReadConfig { missing_labels: Some(vec!["-99".into(), "-".into()]), ..ReadConfig::default() };
    let model = fit(&table_with(&format!("x,d\n{sizes}-99,high\n"), &config, &impute), &kind(ModelKind::Tree));
    assert_eq!(answers(&model, "x\n-99\n-\n?\n-98\n", Case::Error), "high high ! low");
    assert_eq!(answers(&model, "x\n-99.0\n-98.0\n", Case::Error), "high low");
    assert_eq!(spelled(&model, &numbers("x", &[-99.0, -98.0])), "high low");
    assert_eq!(spelled(&model, &labels("x", &["-", "none"])), "high !");

    let model =
        fit(&table_with("land,d\nNA,p\nSE,q\n-,r\n", &config, &TableConfig::default()), &ModelConfig::default());
    assert_eq!(answers(&model, "land\nNA\n-99\n?\n", Case::Error), "p r !");
    assert_eq!(spelled(&model, &labels("land", &["NA", "-"])), "p r");

    let config = ReadConfig { stray_words: StrayWords::Missing, ..ReadConfig::default() };
    let model = fit(&table_with(&format!("x,d\n{sizes}n/a,high\n"), &config, &impute), &kind(ModelKind::Tree));
    assert_eq!(answers(&model, "x;n\nn/a;a\n1,5;a\n", Case::Error), "high low");
    assert_eq!(answers(&model, "x;n\nerr;a\nERR;a\n", Case::Error), "high high");
}

/// Rows in the order of their decisions, which `x` tells but for a tenth of them.
fn named_rows(names: &str) -> String {
    let row = |row: usize| {
        format!("n{row},{row},{},{}\n", ["a", "b"][usize::from((row >= 50) != (row % 10 == 3))], row >= 50)
    };
    format!("{names},x,d\n{}", (0..100).map(row).collect::<String>())
}

#[test]
fn every_kind_of_model_leaves_identifiers_out_and_says_so() {
    let table = table(&named_rows("name,Order no."), &[]);
    let bare = Table::from_columns(table.columns().as_slice()[2..].to_vec()).unwrap();
    let validate =
        |table: &Table, each| table.validate(&kind(each), Partitioning::Folds(3), &Control::default()).unwrap();
    for &each in ModelKind::ALL {
        let model = Model::from_bytes(&fit(&table, &kind(each)).to_bytes()).unwrap();
        assert_eq!(model.identifiers(), ["name", "Order no."]);
        assert!(model.render(Format::Text).unwrap().contains("\nLeft out as identifiers: name, Order no.\n"));
        assert_eq!(predict(&model, bare.columns()).frame(), predict(&fit(&bare, &kind(each)), bare.columns()).frame());
        let found = validate(&table, each);
        assert_eq!((found.folds(), found.identifiers()), (validate(&bare, each).folds(), model.identifiers()));
    }
}

#[test]
fn whole_numbers_are_identifiers_only_if_their_name_or_an_option_says_so() {
    let left_out = |name: &str, roles: &TableConfig| {
        let table = table_with(&named_rows(&format!("name,{name}")), &ReadConfig::default(), roles);
        fit(&table, &kind(ModelKind::Tree)).identifiers().len() == 2
    };
    let plain = TableConfig::default();
    assert!(
        ["id", "ID", "PassengerId", "customerID", "customer_id", "Serial"].iter().all(|name| left_out(name, &plain))
    );
    assert!(!["income", "paid", "NO2", "no of staff"].iter().any(|name| left_out(name, &plain)));
    assert!(left_out("income", &TableConfig { nominal: vec!["income".into()], ..TableConfig::default() }));
    assert!(!left_out("id", &TableConfig { ordered: vec!["id".into()], ..TableConfig::default() }));
}

#[test]
fn a_column_with_a_common_value_or_of_amounts_is_no_identifier() {
    let kept = |name: &str, cell: &dyn Fn(usize) -> String| {
        let rows: String = (0..100).map(|row| format!("{},{}\n", cell(row), row < 30)).collect();
        fit(&table(&format!("{name},d\n{rows}"), &[]), &kind(ModelKind::Tree)).identifiers().is_empty()
    };
    for common in ["none", "?"] {
        assert!(kept("message", &|row| if row < 30 { common.into() } else { format!("fault {row}") }));
    }
    assert!(kept("votes_no", &|row| (row * row).to_string()));
    assert!(!kept("name", &|row| format!("n{}", row.max(2))));
}

#[test]
fn a_table_of_identifiers_alone_gives_a_model_that_knows_only_the_decisions() {
    let rows: String = (0..12).map(|row| format!("n{row},{}\n", row % 3 == 0)).collect();
    let table = table(&format!("name,d\n{rows}"), &[]);
    for &each in ModelKind::ALL {
        let answers = predict(&fit(&table, &kind(each)), table.columns());
        assert_eq!(answers.predictions().label(Row(0)).unwrap(), "false", "{each:?}");
    }
    let keep = ModelConfig { keep_identifiers: true, ..kind(ModelKind::Rules) };
    assert_eq!(answers(&fit(&table, &keep), "name\nn3\nn4\n", Case::Error), "true false");
}

#[test]
fn weighted_rules_name_no_single_row() {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows = (0..200).map(|row| format!("n{row},{row},{}\n", (row >= 100) != (rng.u8(..10) == 0)));
    let config = ModelConfig { keep_identifiers: true, ..ModelConfig::default() };
    let model = fit(&table(&format!("name,x,d\n{}", rows.collect::<String>()), &[]), &config);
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

#[test]
fn new_rows_may_encode_their_accents_in_another_way() {
    let (whole, parted) = (("caf\u{e9}", "\u{d6}st"), ("cafe\u{301}", "O\u{308}st"));
    for ((name, label), (new_name, new_label)) in [(whole, parted), (parted, whole)] {
        let model = fit(&table(&format!("{name},d\n{label},p\n01,q\n1,r\n"), &[]), &kind(ModelKind::Tree));
        assert_eq!(answers(&model, &format!("{new_name}\n{new_label}\n01\n"), Case::Error), "p q");
        assert_eq!(answers(&model, &format!("{new_name}\n1\n01\n"), Case::Error), "r q");
        assert_eq!(spelled(&model, &labels(new_name, &[new_label, "Ost"])), "p !");
    }
}
