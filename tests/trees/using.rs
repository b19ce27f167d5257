//! What a caller does with a tree: predicting, walking, printing and saving.

use std::time::Duration;

use reducta::control::Stop;
use reducta::render::{Format, Render};
use reducta::table::{Column, Columns, Missing, Row, TableConfig};
use reducta::trees::{Cost, Method, Queries, Query, Splits, Tree, TreeConfig};
use reducta::{Control, Table};
use serde_json::{Value, json};

use crate::common::Plain;

fn greedy(table: &Table, config: &TreeConfig) -> Tree {
    table.tree(config, &Control::default()).unwrap()
}

fn flowers() -> Table {
    Table::from_columns(
        [
            Column::from_doubles("length", [1.4, 1.9, 3.0, 4.5, 4.5, f64::NAN].into_iter()),
            Column::from_labels("colour", ["red", "blue", "red", "red", "a\n\"b", "red"].map(Some)),
            Column::from_labels("kind", ["x", "x", "y", "y", "z", "x"].map(Some)),
        ]
        .map(Result::unwrap),
    )
    .unwrap()
}

/// The predictions, with a `?` after each fallback.
fn predict<const N: usize>(tree: &Tree, columns: [reducta::Result<Column>; N]) -> String {
    let found = tree.predict(&Columns::new(columns.map(Result::unwrap)).unwrap(), &Control::default()).unwrap();
    let mark = |row: Row| if found.fallbacks()[row.index()] { "?" } else { "" };
    Row::all(found.rows()).map(|row| found.label(row).unwrap().into_owned() + mark(row)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tree_prints_in_the_words_of_its_table() {
    let tree = greedy(&flowers(), &TreeConfig::default());
    let text = "length <= 2.45 or ? -> x (3)\nlength > 2.45\n|   colour = a\\n\"b -> z (1)\n|   colour = red -> y (2)\n\n\
                greedy tree: depth 2 (nodes 5, leaves 3)\n";
    assert_eq!(tree.render(Format::Text).unwrap(), text);
    let found: Value = serde_json::from_str(&tree.render(Format::Json).unwrap()).unwrap();
    assert_eq!(found["nodes"][0]["branches"][0], json!({"op": "<=", "value": 2.45, "takes_missing": true, "node": 1}));
    assert_eq!(found["nodes"][1], json!({"decision": "x", "rows": 3, "counts": {"x": 3}}));
    assert_eq!((&found["cost"], &found["nodes"][2]["branches"][0]["value"]), (&json!(2), &json!("a\n\"b")));
    assert_eq!((tree.node_frame().rows(), tree.branch_frame().rows(), tree.count_frame().rows()), (5, 4, 8));
}

#[test]
fn new_rows_match_by_name_and_an_unseen_value_gets_the_marked_fallback() {
    let tree = greedy(&flowers(), &TreeConfig::default());
    let colours = || Column::from_labels("colour", ["red", "red", "green", "blue", "red"].map(Some));
    let numbers = Column::from_doubles("length", [2.45, 2.46, 9.0, 9.0, f64::NAN].into_iter());
    assert_eq!(predict(&tree, [colours(), numbers]), "x y y? y? x");
    let texts = Column::from_labels("length", [Some("2"), Some("1e1"), Some("long"), Some("-4"), None]);
    assert_eq!(predict(&tree, [texts, colours()]), "x y x? x x");
    let error = tree.predict(&Columns::new([colours().unwrap()]).unwrap(), &Control::default()).unwrap_err();
    assert!(error.to_string().contains("`length`"));
}

#[test]
fn missing_cells_follow_the_treatment_of_the_table() {
    let ordered = TableConfig { ordered: vec!["a0".to_owned()], ..TableConfig::default() };
    let new = || [Column::from_doubles("a0", [f64::NAN, 0.5, 8.5].into_iter())];
    let on = |rows, config| predict(&greedy(&Plain::parse(rows).table_with(config), &TreeConfig::default()), new());
    assert_eq!(on("1:0 2:0 ?:1", &ordered), "1 0 0");
    assert_eq!(on("1:0 7:1 8:1", &ordered), "1? 0 1");
    assert_eq!(on("1:0 7:1 8:1", &TableConfig { missing: Missing::Impute, ..ordered.clone() }), "1 0 1");
}

#[test]
fn whole_numbers_that_share_a_double_are_still_told_apart() {
    let big = || Column::from_integers("n", [0, 1 << 60, (1 << 60) + 1].map(Some).into_iter());
    let columns = Columns::new([big().unwrap(), Column::from_labels("d", ["a", "b", "c"].map(Some)).unwrap()]).unwrap();
    let config = TableConfig { ordered: vec!["n".to_owned()], ..TableConfig::default() };
    let table = Table::new(columns, &config, &Control::default()).unwrap();
    assert_eq!(predict(&greedy(&table, &TreeConfig::default()), [big()]), "a b c");
}

#[test]
fn a_walk_reaches_the_decision_by_any_counterexamples() {
    for seed in 0..60 {
        let (plain, mut rng) = (Plain::small(seed, 20, 4), fastrand::Rng::with_seed(seed));
        let (table, queries) =
            (plain.table(), [Queries::Both, Queries::Proper, Queries::Hypotheses][seed as usize % 3]);
        let tree = greedy(&table, &TreeConfig { queries, ..TreeConfig::default() });
        let predictions = tree.predict(table.columns(), &Control::default()).unwrap();
        for (row, cells) in Row::all(table.rows()).zip(&plain.rows) {
            let mut walk = tree.walk().unwrap();
            while let Some(query) = walk.query() {
                match query {
                    Query::Attribute(a) => walk.answer(Some(&cells[a.index()].to_string())).unwrap(),
                    Query::Hypothesis(values) => {
                        let wrong = table.schema().attributes().filter(|&a| table.value(row, a) != values[a.index()]);
                        match rng.choice(wrong.collect::<Vec<_>>()).map(|a| a.index()) {
                            Some(a) => walk.counterexample(&format!("a{a}"), Some(&cells[a].to_string())).unwrap(),
                            None => walk.confirm().unwrap(),
                        }
                    }
                }
            }
            assert_eq!(walk.decision(), Some(predictions.verdict(row)));
        }
    }
}

#[test]
fn a_wrong_reply_is_refused_and_leaves_the_walk_where_it_was() {
    let tree = greedy(&flowers(), &TreeConfig::default());
    let mut walk = tree.walk().unwrap();
    assert!(walk.confirm().unwrap_err().to_string().contains("asks for the value of `length`"));
    walk.answer(Some("7")).unwrap();
    assert!(walk.answer(Some("blue")).unwrap_err().to_string().contains("`colour` = `blue`"));
    assert_eq!(walk.index(), 2);
    assert!(tree.walk_from(5).is_err());
}

/// A saved tree whose nodes form a chain, with both branches of each leading to the next.
fn chain(length: usize) -> Value {
    let tree = greedy(&Plain::parse("0:0 1:1").table(), &TreeConfig::default());
    let mut saved: Value = serde_json::from_slice(&tree.to_bytes()).unwrap();
    let nodes = saved["body"]["nodes"].clone();
    let link = |index: usize| {
        let mut node = nodes[0].clone();
        (0..2).for_each(|branch| node["branches"][branch]["node"] = json!(index + 1));
        node
    };
    saved["body"]["nodes"] = (0..length).map(link).chain([nodes[1].clone()]).collect();
    saved
}

#[test]
fn a_shared_tree_is_never_expanded() {
    let tree = Tree::from_bytes(chain(20_000).to_string().as_bytes()).unwrap();
    let measures = tree.measures().unwrap();
    assert_eq!((measures.depth, measures.leaves.bits()), (20_000, 20_001));
    assert!(tree.render(Format::Text).unwrap().len() < 100 * 20_000);
    assert_eq!(predict(&tree, [Column::from_labels("a0", [Some("1")])]), "0");
}

#[test]
fn damaged_bytes_are_refused() {
    let edits = [
        ("/1/branches/0/node", json!(0)),
        ("/1/branches/0/node", json!(1)),
        ("/1/branches/0/node", json!(9)),
        ("/0/branches/0/condition/test/is", json!(1)),
        ("/0/branches/1/condition/test/is", json!(2)),
        ("/0/branches/0/condition", json!(null)),
        ("/0/branches", json!([])),
        ("/0/query", json!({"attribute": 1})),
        ("/0/query", json!({"hypothesis": [0, 0]})),
        ("/0/query", json!(null)),
        ("/2/verdict/is", json!(2)),
        ("/2/counts/0/1", json!(7)),
    ];
    for (place, value) in edits {
        let mut saved = chain(2);
        *saved["body"]["nodes"].pointer_mut(place).unwrap() = value;
        assert!(Tree::from_bytes(saved.to_string().as_bytes()).unwrap_err().to_string().contains("damaged"), "{place}");
    }
}

#[test]
fn settings_without_a_meaning_say_why() {
    let base = TreeConfig::default;
    let refused = [
        (TreeConfig { cost: Cost::Errors, ..base() }, "needs `max-depth`"),
        (TreeConfig { queries: Queries::Both, cost: Cost::PathLength, ..base() }, "many paths"),
        (TreeConfig { queries: Queries::Both, splits: Splits::Binary, ..base() }, "`multiway`"),
        (TreeConfig { method: Method::Optimal, splits: Splits::Binary, ..base() }, "`binary` goes with"),
        (TreeConfig { queries: Queries::Proper, ..base() }, "one right answer"),
    ];
    for (config, cause) in refused {
        let error = Plain::parse("0:12 1:3").table().tree(&config, &Control::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let tree = greedy(&flowers(), &TreeConfig { value_only: true, ..base() });
    assert!(*tree.cost() == 2u8.into() && tree.walk().unwrap_err().to_string().contains("`value-only`"));
}

#[test]
fn a_limit_leaves_a_tree_that_is_marked_partial() {
    let table = Plain::random(&mut fastrand::Rng::with_seed(1), 300, 60, 3, 5).table();
    let config = TreeConfig { queries: Queries::Hypotheses, ..TreeConfig::default() };
    let time = Control { time_limit: Some(Duration::from_millis(50)), ..Control::default() };
    let memory = Control { memory_limit: Some(1 << 20), ..Control::default() };
    for (control, stop) in [(time, Stop::Time), (memory, Stop::Memory)] {
        let tree = table.tree(&config, &control).unwrap();
        assert_eq!(tree.ending().stop, Some(stop));
        assert!(!tree.predict(table.columns(), &Control::default()).unwrap().fallbacks().contains(&true));
    }
}
