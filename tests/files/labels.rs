//! Which cells of a file are numbers, missing, or the same value.

use reducta::read::{self, Case, Decimal, ReadConfig, StrayWords};
use reducta::table::{Attribute, Kind, MissingDecision, Row, TableConfig};
use reducta::{Control, Result, Table};

use crate::{assert_refused, outcome, outcome_with, read_with};

fn table(text: &str, roles: &TableConfig) -> Result<Table> {
    read::table_from_bytes(text.as_bytes(), &ReadConfig::default(), roles, &Control::default())
}

#[test]
fn equal_numbers_are_one_value() {
    assert_eq!(outcome("n\n1.0\n1\n1.00\n1e0\n-0\n0\nNaN\n-Inf\n"), "n / 1.0 / 1.0 / 1.0 / 1.0 / -0 / -0 / <> / -Inf");
    assert_eq!(outcome("n\n2\n2.0\n5more\n"), "n / 2 / 2.0 / 5more");
    let nominal = TableConfig { nominal: vec!["zip".into()], ..TableConfig::default() };
    assert_eq!(table("zip,d\n01,a\n1,b\n", &nominal).unwrap().schema().fields[0].domain.size(), 2);
}

#[test]
fn whole_numbers_above_two_to_the_53_stay_different() {
    let text = "n\n9007199254740993\n9007199254740992\n9007199254740993.0\n";
    assert_eq!(outcome(text), "n / 9007199254740993 / 9007199254740992 / 9007199254740993");
}

#[test]
fn labels_that_only_resemble_each_other_stay_different() {
    let table = table("a,b,d\nx y,z,protected\nx,y z,notprotected\n", &TableConfig::default()).unwrap();
    assert_ne!(table.value(Row(0), Attribute(0)), table.value(Row(1), Attribute(0)));
    assert_eq!(table.schema().decisions.size(), 2);
}

#[test]
fn truth_words_match_themselves_in_any_case() {
    assert_eq!(outcome("t\nYes\nyes\nTRUE\ntrue\nno\nNO\n"), "t / Yes / Yes / TRUE / TRUE / no / no");
}

#[test]
fn other_labels_that_differ_in_case_need_an_option() {
    let text = "colour,d\nRed,x\nblue,y\nred,x\n";
    assert_refused(text, &["line 4, column `colour`", "`Red` on line 2", "`case`"]);
    let case = |case| outcome_with(text, &ReadConfig { case, ..ReadConfig::default() });
    assert_eq!(case(Case::Fold), "colour|d / Red|x / blue|y / Red|x");
    assert_eq!(case(Case::Keep), "colour|d / Red|x / blue|y / red|x");
    assert!(table(text, &TableConfig { ignore: vec!["colour".into()], ..TableConfig::default() }).is_ok());
}

#[test]
fn the_decimal_mark_is_taken_from_the_cells_or_asked_for() {
    assert_eq!(outcome("a;b\n1,234;2\n0,5;3\n"), "a|b / 1.234|2 / 0.5|3");
    assert_eq!(outcome("a;b\n1,234;2,5\n"), "a|b / 1.234|2.5");
    assert_eq!(outcome("a;b\n1,234;2.5\n"), "a|b / 1234|2.5");
    assert_eq!(outcome("a;b\n1.234,5;−1 000,5\n2.000;1\n"), "a|b / 1234.5|-1000.5 / 2000|1");
    assert_eq!(outcome("a,b\n\"1,234,567\",1.234\n"), "a|b / 1234567|1.234");
    assert_eq!(outcome("a;b\n1.2.2024;1,2,3\n"), "a|b / 1.2.2024|1,2,3");
    assert_refused("a;b\n1.234;2,5\n", &["line 2, column `a`", "`decimal`"]);
    let text = "a;b\n7;x\n1,234;y\n";
    assert_refused(text, &["line 3, column `a`", "`1,234`", "`decimal`"]);
    let decimal = |decimal| outcome_with(text, &ReadConfig { decimal, ..ReadConfig::default() });
    assert_eq!(decimal(Decimal::Point), "a|b / 7|x / 1234|y");
    assert_eq!(decimal(Decimal::Comma), "a|b / 7|x / 1.234|y");
}

#[test]
fn sets_of_decisions_are_no_decimal_numbers() {
    let sets = TableConfig { decision_separator: Some(",".into()), ..TableConfig::default() };
    let table = table("a;d\n0,5;1,2\n1,5;2\n", &sets).unwrap();
    assert_eq!(table.decisions_of(Row(0)).len(), 2);
    assert_eq!(table.columns().as_slice()[0].domain().numbers(), [0.5, 1.5]);
}

#[test]
fn a_stray_word_among_measurements_is_located_and_resolved() {
    let column = |numbers: usize, words: usize| {
        (0..numbers).fold("size,d\n".to_owned(), |text, n| text + &format!("{n}.5,x\n")) + &"n/a,y\n".repeat(words)
    };
    let kind = |text: &str, stray_words| {
        let columns = read_with(text, &ReadConfig { stray_words, ..ReadConfig::default() }).unwrap();
        let domain = columns.as_slice()[0].domain();
        (domain.kind(), domain.missing().is_some())
    };
    assert_refused(column(21, 1), &["line 23, column `size`", "`n/a`", "`stray-words`"]);
    assert_eq!(kind(&column(21, 1), StrayWords::Missing), (Kind::Fractional, true));
    assert_eq!(kind(&column(21, 1), StrayWords::Keep), (Kind::Symbols, false));
    assert_eq!(kind(&column(20, 1), StrayWords::Error), (Kind::Symbols, false));
    assert_eq!(kind(&column(38, 2), StrayWords::Error), (Kind::Symbols, false));
    assert_refused(column(39, 2), &["line 41"]);
    assert!(table(&column(21, 1), &TableConfig { nominal: vec!["size".into()], ..TableConfig::default() }).is_ok());
}

#[test]
fn the_labels_of_missing_cells_can_be_chosen() {
    let config = ReadConfig { missing_labels: Some(vec!["-99".into()]), ..ReadConfig::default() };
    assert_eq!(outcome_with("land,n\nNA,-99\n,3\n", &config), "land|n / NA|<> / <>|3");
}

#[test]
fn a_missing_decision_is_located_and_resolved() {
    let text = "a,d\n1,x\n\n2,?\n";
    let message = table(text, &TableConfig::default()).unwrap_err().to_string();
    assert!(message.contains("line 4, column `d`") && message.contains("`missing-decision`"), "{message}");
    let drop = TableConfig { missing_decision: MissingDecision::Drop, ..TableConfig::default() };
    assert_eq!(table(text, &drop).unwrap().rows(), 1);
}

#[test]
fn a_header_alone_is_no_table() {
    assert!(table("a,b,d\n", &TableConfig::default()).unwrap_err().to_string().contains("no rows"));
}

#[test]
fn a_column_of_very_many_values_still_merges_its_repeats() {
    let text =
        (0..100_000).fold("id,n\n".to_owned(), |text, row| text + &format!("k{},{}.5\n", row % 90_000, row % 80_000));
    let columns = read_with(text, &ReadConfig::default()).unwrap();
    assert_eq!(columns.as_slice().iter().map(|column| column.domain().size()).collect::<Vec<_>>(), [90_000, 80_000]);
    assert_eq!(columns.as_slice()[1].value(Row(99_999)), columns.as_slice()[1].value(Row(19_999)));
}

#[test]
fn an_accent_is_the_same_however_it_is_encoded() {
    assert_eq!(outcome("n\ncafe\u{301}\ncaf\u{e9}\ncafe\n"), "n / cafe\u{301} / cafe\u{301} / cafe");
    assert!(outcome("n\nCafe\u{301}\ncaf\u{e9}\n").contains("differs only in letter case"));
    let roles = TableConfig { decision: Some("th\u{e9}".into()), ..TableConfig::default() };
    assert!(table("the\u{301},b\n1,2\n", &roles).unwrap_err().to_string().contains("encoded in another way"));
}
