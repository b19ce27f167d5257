//! What any set of rules does: predict, filter, print and save.

use std::collections::BTreeMap;

use reducta::fraction::Fraction;
use reducta::render::{Format, Render};
use reducta::rules::{Filter, Method, Order, Rules, RulesConfig};
use reducta::table::{Column, Columns, Conflicts, Row, TableConfig, Value, Verdict};
use reducta::{Control, Table};
use serde_json::json;

use crate::common::{Plain, controls};
use crate::oracle::matches;
use crate::{by, find, spelled};

/// The winner of the vote, rule after rule.
fn vote(rules: &Rules, row: &[i64]) -> Option<Verdict> {
    let mut scores = BTreeMap::<_, (i64, i64)>::new();
    for rule in rules.iter().filter(|&rule| matches(rules, rule, row)) {
        let (verdict, sign) = match *rule.verdict {
            Verdict::Not(value) => (Verdict::Is(value), -1),
            _ => (rule.verdict.clone(), 1),
        };
        for other in Value::all(rules.schema().decisions.size()).filter(|_| sign < 0) {
            scores.entry(Verdict::Is(other)).or_default();
        }
        let score = scores.entry(verdict).or_default();
        *score = (score.0 + sign, score.1 + sign * rule.support as i64);
    }
    scores.into_iter().rev().max_by_key(|&(_, score)| score).map(|(verdict, _)| verdict)
}

#[test]
fn the_index_predicts_as_a_scan_of_the_rules_does_before_and_after_saving() {
    for seed in 0..90 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = Plain::random(&mut rng, 30, 4, 5, 4).with_missing(seed, 9);
        let new = Plain::random(&mut rng, 300, 4, 7, 2).with_missing(seed, 9);
        let table =
            plain.table_with(&TableConfig { ordered: vec!["a1".into(), "a2".into()], ..TableConfig::default() });
        let config = match seed % 5 {
            0 => by(Method::Irreducible),
            1 => RulesConfig { inhibitory: true, ..by(Method::Greedy) },
            2 => RulesConfig { conflicts: Some(Conflicts::Generalized), ..by(Method::Covering) },
            _ => RulesConfig { negations: true, ..by(Method::Covering) },
        };
        let rules = find(&table, &config);
        let loaded = Rules::from_bytes(&rules.to_bytes()).unwrap();
        assert_eq!(loaded.render(Format::Json).unwrap(), rules.render(Format::Json).unwrap());
        for (set, control) in [&rules, &loaded].into_iter().zip(controls()) {
            let predictions = set.predict(&new.columns(), &control).unwrap();
            for (row, cells) in Row::all(300).zip(&new.rows) {
                let winner = vote(&rules, cells);
                assert_eq!(predictions.fallbacks()[row.index()], winner.is_none());
                assert_eq!(*predictions.verdict(row), winner.unwrap_or(Verdict::Is(rules.fallback())), "{seed}");
            }
        }
    }
}

fn weather() -> Table {
    let sky = Column::from_labels("sky", [Some("sun"), Some("sun"), Some("=1+1"), None, Some("a\n\"b")]);
    let heat = Column::from_doubles("heat", [20.5, 30.5, 20.5, 20.5, 20.5].into_iter());
    let play = Column::from_labels("play", ["yes", "no", "no", "no", "yes"].map(Some));
    Table::from_columns([sky, heat, play].map(Result::unwrap)).unwrap()
}

#[test]
fn rules_print_in_the_users_own_words() {
    let rules = find(&weather(), &RulesConfig::default());
    let text = rules.render(Format::Text).unwrap();
    assert!(text.starts_with("5 rules (covering)\n") && text.contains("\nOTHERWISE play = no\n"), "{text}");
    let line = "\nIF sky = sun AND heat <= 25.5 THEN play = yes  [support 1, confidence 1, coverage 0.5, lift 2.5]\n";
    assert!(
        text.contains(line) && text.contains("IF sky = a\\n\"b THEN") && text.contains("IF sky = ? THEN"),
        "{text}"
    );

    let report: serde_json::Value = serde_json::from_str(&rules.render(Format::Json).unwrap()).unwrap();
    let listed = |conditions, decision| {
        report["rules"]
            .as_array()
            .unwrap()
            .iter()
            .any(|rule| rule["conditions"] == conditions && rule["decision"] == decision)
    };
    assert!(listed(json!([{"attribute": "heat", "op": ">", "value": 25.5}]), "no"));
    assert!(listed(json!([{"attribute": "sky", "op": "=", "value": null}]), "no"));
    assert_eq!((&report["method"], &report["complete"]), (&json!("covering"), &json!(true)));

    assert!(rules.render(Format::Csv).unwrap().contains("\nheat > 25.5,no,1,1,1,1,"));
    let conditions = rules.conditions_frame().render(Format::Csv).unwrap();
    assert!(conditions.contains(",'=1+1,\n") && conditions.contains(",heat,>,25.5,25.5\n"), "{conditions}");
}

#[test]
fn columns_match_by_name_and_a_missing_one_is_named() {
    let (table, control) = (weather(), Control::default());
    let (rules, columns) = (find(&table, &RulesConfig::default()), table.columns().as_slice());
    let predict =
        |order: &[usize]| rules.predict(&Columns::new(order.iter().map(|&at| columns[at].clone())).unwrap(), &control);
    assert_eq!(predict(&[1, 0]).unwrap().frame(), predict(&[0, 1, 2]).unwrap().frame());
    assert!(predict(&[0, 2]).unwrap_err().to_string().contains("no column `heat`"));
}

#[test]
fn filters_keep_and_order_what_they_say() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(1), 120, 4, 3, 3);
    let rules = find(&plain.table(), &by(Method::Irreducible));
    let filter = Filter {
        min_support: 2,
        min_confidence: Fraction::from_f64(2.0 / 3.0).unwrap(),
        min_coverage: Fraction::new(1, 25).unwrap(),
        min_lift: 1.9,
        max_length: Some(4),
        concludes: vec!["0".into(), "2".into()],
        sort: vec![Order::Length, Order::Support],
        top: None,
    };
    let mut wanted: Vec<_> = rules.iter().filter(|r| r.support >= 2 && 3 * r.support >= 2 * r.matched).collect();
    wanted.retain(|rule| rule.coverage() >= 0.04 && rule.lift() >= 1.9 && *rule.verdict != Verdict::Is(Value(1)));
    wanted.sort_by_key(|rule| (rule.conditions.len(), std::cmp::Reverse(rule.support)));
    let kept = rules.filter(&filter).unwrap();
    assert!(wanted.len() > 3 && wanted.len() < rules.len() && kept.iter().eq(wanted));
    assert!(rules.filter(&Filter { top: Some(2), ..filter }).unwrap() == kept.select(&[0, 1]).unwrap());
    assert_eq!(spelled(&rules.select(&[3, 3]).unwrap()), [spelled(&rules)[3].as_str(); 2]);
    assert!(rules.select(&[rules.len()]).unwrap_err().to_string().contains("there is no rule"));
    let unknown = Filter { concludes: vec!["22".into()], ..Filter::default() };
    assert!(rules.filter(&unknown).unwrap_err().to_string().contains("did you mean `2`"));
}

#[test]
fn a_set_with_no_rules_prints_saves_and_predicts() {
    let none = Rules::from_bytes(&find(&weather(), &RulesConfig::default()).select(&[]).unwrap().to_bytes()).unwrap();
    assert!(none.render(Format::Text).unwrap().starts_with("0 rules (covering)\nOTHERWISE play = no\n"));
    assert!(none.render(Format::Json).unwrap().contains(r#""rules":[]"#));
    assert_eq!(none.render(Format::Csv).unwrap().lines().count(), 1);
    let predictions = none.predict(weather().columns(), &Control::default()).unwrap();
    assert_eq!((predictions.fallbacks(), &*predictions.label(Row(0)).unwrap()), (&[true; 5][..], "no"));
}

#[test]
fn damaged_bytes_are_refused_or_safe_to_use() {
    let (table, mut refused) = (weather(), 0);
    let bytes = find(&table, &RulesConfig { negations: true, ..RulesConfig::default() }).to_bytes();
    assert!(Rules::from_bytes(&bytes[..bytes.len() - 1]).is_err());
    for at in (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()) {
        for number in ["0", "2", "9", "-1", "4294967295", "18446744073709551615"] {
            match Rules::from_bytes(&[&bytes[..at], number.as_bytes(), &bytes[at + 1..]].concat()) {
                Err(_) => refused += 1,
                Ok(rules) => {
                    let sorted = rules.filter(&Filter { sort: vec![Order::Lift], ..Filter::default() }).unwrap();
                    assert!(
                        [Format::Text, Format::Json, Format::Csv].iter().all(|&format| sorted.render(format).is_ok())
                    );
                    assert_eq!(rules.predict(table.columns(), &Control::default()).unwrap().frame().rows(), 5);
                }
            }
        }
    }
    assert!(refused > 100);
}
