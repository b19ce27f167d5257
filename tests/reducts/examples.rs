//! Tables whose answers are known.

use num_bigint::BigUint;
use reducta::frame::Series;
use reducta::reducts::{Method, Notion, ReductsConfig, TestConfig};
use reducta::table::{Column, Missing, TableConfig};
use reducta::{Control, Table};

use crate::common::Plain;
use crate::{config, sets};

fn all(table: &Table, test: TestConfig) -> Vec<Vec<usize>> {
    sets(&table.reducts(&ReductsConfig { test, ..config(Method::All) }, &Control::default()).unwrap())
}

fn reducts_of(text: &str) -> Vec<Vec<usize>> {
    all(&Plain::parse(text).table(), TestConfig::default())
}

/// The table of these clauses.
fn matrix(width: usize, clauses: impl Iterator<Item = Vec<usize>>) -> Table {
    let names: Vec<_> = (0..width).map(|a| format!("a{a}")).collect();
    let cells: Vec<_> = clauses.flat_map(|clause| (0..width).map(move |a| clause.contains(&a))).collect();
    Table::from_discernibility_matrix(&names.iter().map(String::as_str).collect::<Vec<_>>(), &cells).unwrap()
}

#[test]
fn the_notions_differ_on_an_inconsistent_table() {
    let table = Plain::parse("000:0 100:0 100:1 101:0 101:1 110:1 110:2").table();
    let under = |notion| all(&table, TestConfig { notion: Some(notion), ..TestConfig::default() });
    assert_eq!(under(Notion::PositiveRegion), [[0]]);
    assert_eq!(under(Notion::GeneralizedDecision), [[0, 1]]);
    assert_eq!(under(Notion::AllPairs), [[0, 1, 2]]);
    assert_eq!(under(Notion::ManyValued), [[0], [1]]);
    let description = table.describe(&Control::default()).unwrap();
    assert_eq!(description.column("gamma"), Some(&Series::from(1.0 / 7.0)));
    assert_eq!(description.column("conflicts"), Some(&Series::from(3)));
}

#[test]
fn alpha_reducts_are_not_partial_tests() {
    let table = Plain::parse("111:1 010:2 110:2 001:3 100:3").table();
    let test = TestConfig { alpha: "1/4".parse().unwrap(), ..TestConfig::default() };
    assert_eq!(all(&table, TestConfig::default()), [[1, 2]]);
    assert_eq!(all(&table, test), [[1], [2]]);
    assert_eq!(all(&table, TestConfig { partial: true, ..test }), [vec![1], vec![0, 2]]);
}

#[test]
fn a_discernibility_matrix_is_simplified_and_has_its_hitting_sets_as_reducts() {
    let table = matrix(4, [vec![0, 1], vec![0, 2], vec![], vec![0, 3], vec![0, 1, 2]].into_iter());
    assert_eq!(sets(&table.clauses(&TestConfig::default(), &Control::default()).unwrap()), [[0, 1], [0, 2], [0, 3]]);
    assert_eq!(all(&table, TestConfig::default()), [vec![0], vec![1, 2, 3]]);
}

#[test]
fn tiny_tables_have_their_reducts() {
    assert_eq!(reducts_of("00:0 11:1"), [[0], [1]]);
    assert_eq!(reducts_of("0:0 1:1"), [[0]]);
    assert_eq!(reducts_of("00:0 ?0:1 11:1"), [[0]]);
    assert_eq!(reducts_of("00:0 00:1 10:1"), [[0]]);
    for degenerate in ["00:1 01:1 10:1", "01:1", ":0 :1"] {
        assert_eq!(reducts_of(degenerate), [[0; 0]]);
    }
}

#[test]
fn cells_are_not_confused_by_spaces_or_by_rounding() {
    let text = |name, cells: [&str; 2]| Column::from_labels(name, cells.map(Some)).unwrap();
    let large = Column::from_integers("n", [Some(1 << 53), Some((1 << 53) + 1)].into_iter()).unwrap();
    let columns = [text("a", ["x y", "x"]), text("b", ["z", "y z"]), large, text("d", ["protected", "notprotected"])];
    assert_eq!(all(&Table::from_columns(columns).unwrap(), TestConfig::default()), [[0], [1], [2]]);
}

#[test]
fn counts_go_past_64_bits() {
    let table = matrix(300, (0..100).map(|part| vec![3 * part, 3 * part + 1, 3 * part + 2]));
    for method in [Method::All, Method::AllShortest] {
        let counted = table.reducts(&ReductsConfig { count: true, ..config(method) }, &Control::default()).unwrap();
        assert_eq!(counted.count(), BigUint::from(3u8).pow(100));
    }
    let limited = ReductsConfig { count: true, max_length: Some(100), ..config(Method::All) };
    assert_eq!(table.reducts(&limited, &Control::default()).unwrap().count(), BigUint::from(3u8).pow(100));
}

#[test]
fn reducts_of_hundreds_of_attributes_need_no_deep_stack() {
    let pairs = matrix(1200, (0..600).map(|a| vec![a, a + 600]).chain([(0..600).collect()]));
    let star = matrix(601, (0..600).map(|a| vec![600, a]));
    let search = move || {
        let control = Control { threads: 1, ..Control::default() };
        for method in [Method::All, Method::AllShortest] {
            let first = pairs.reducts(&ReductsConfig { max_count: Some(10), ..config(method) }, &control).unwrap();
            assert_eq!(first.of_length(600).0, 10);
        }
        assert_eq!(sets(&star.reducts(&config(Method::All), &control).unwrap()), [vec![600], (0..600).collect()]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn settings_without_a_meaning_are_refused() {
    let table = Plain::parse("0?:0 11:1").table_with(&TableConfig { missing: Missing::Any, ..TableConfig::default() });
    let refusal = |config: ReductsConfig| table.reducts(&config, &Control::default()).unwrap_err().to_string();
    let test = TestConfig { notion: Some(Notion::PositiveRegion), ..TestConfig::default() };
    assert!(refusal(ReductsConfig { test, ..config(Method::All) }).contains("`missing` = `any` has no meaning"));
    assert!(
        refusal(ReductsConfig { max_length: Some(1), ..config(Method::Greedy) }).contains("needs an exact `method`")
    );
    assert_eq!(all(&table, TestConfig::default()), [[0]]);
}
