//! The rules of a reduct and of a tree.

use std::collections::BTreeSet;

use reducta::Control;
use reducta::rules::{Method, RulesConfig};
use reducta::table::{Attribute, Conflicts, Row, TableConfig};
use reducta::trees::{Queries, Splits, TreeConfig};

use crate::common::Plain;
use crate::oracle::{Exact, answer, check_figures, equations, matches};
use crate::{by, find, spelled};

fn of(attributes: &[u32]) -> RulesConfig {
    RulesConfig { attributes: Some(attributes.iter().copied().map(Attribute).collect()), ..by(Method::Reduct) }
}

#[test]
fn a_test_gives_a_true_rule_for_each_of_its_groups() {
    for seed in 0..100 {
        let plain = Plain::small(seed, 8, 6).many_valued(seed);
        let kept: Vec<_> = (0..plain.width).filter(|&a| a != seed as usize % 4).collect();
        let attributes = Some(kept.iter().map(|&a| Attribute::new(a)).collect());
        let config = RulesConfig { conflicts: Some(Conflicts::ManyValued), attributes, ..by(Method::Reduct) };
        let (exact, rules) = (Exact::new(&plain, &config).unwrap(), find(&plain.table(), &config));
        check_figures(&plain, &rules);
        let groups: BTreeSet<Vec<_>> = plain.rows.iter().map(|row| kept.iter().map(|&a| row[a]).collect()).collect();
        assert_eq!(rules.len(), groups.len());
        for row in exact.rows.keys() {
            let true_rule = exact.all(row, &kept).into_iter().find(|(rule, _)| rule.0.len() == kept.len());
            assert!(true_rule.is_none_or(|(rule, _)| equations(&rules).contains(&rule)));
        }
    }
}

#[test]
fn attributes_that_are_no_test_give_rules_that_say_so() {
    let table = Plain::parse("00:1 01:2 02:2 10:3").table();
    let rules = find(&table, &of(&[0]));
    assert_eq!(spelled(&rules), ["a0 = 0 -> 2", "a0 = 1 -> 3"]);
    assert_eq!(rules.iter().map(|rule| rule.certain).collect::<Vec<_>>(), [false, true]);
    let generalized = RulesConfig { conflicts: Some(Conflicts::Generalized), ..of(&[0]) };
    assert_eq!(spelled(&find(&table, &generalized)), ["a0 = 1 -> 3", "a0 = 0 -> 1|2"]);
}

#[test]
fn the_rules_of_a_tree_answer_each_row_once_and_as_the_tree_does() {
    for seed in 0..120 {
        let plain = match seed % 10 {
            0 => Plain::random(&mut fastrand::Rng::with_seed(seed), 80, 3, 14, 3),
            _ => Plain::small(seed, 40, 4).with_missing(seed, 6),
        };
        let ordered = (0..plain.width).filter(|a| seed >> a & 1 == 1).map(|a| format!("a{a}")).collect();
        let (table, control) =
            (plain.table_with(&TableConfig { ordered, ..TableConfig::default() }), Control::default());
        let splits = if seed % 3 == 1 { Splits::Binary } else { Splits::Multiway };
        let tree = table.tree(&TreeConfig { splits, ..TreeConfig::default() }, &control).unwrap();
        let (rules, predictions) =
            (tree.rules(&table, &control).unwrap(), tree.predict(table.columns(), &control).unwrap());
        check_figures(&plain, &rules);
        for (row, cells) in Row::all(table.rows()).zip(&plain.rows) {
            let said: Vec<_> =
                rules.iter().filter(|&rule| matches(&rules, rule, cells)).map(|rule| rule.verdict).collect();
            assert_eq!(said, [predictions.verdict(row)], "{seed}");
        }
    }
}

#[test]
fn the_paths_of_a_tree_with_hypotheses_are_true_rules() {
    for seed in 0..40 {
        let (plain, config, control) = (Plain::small(seed, 12, 4), by(Method::Tree), Control::default());
        let (table, exact) = (plain.table(), Exact::new(&plain, &config).unwrap());
        let tree = table.tree(&TreeConfig { queries: Queries::Proper, ..TreeConfig::default() }, &control).unwrap();
        let rules = tree.rules(&table, &control).unwrap();
        for (row, right) in &exact.rows {
            let said = rules.iter().filter(|&rule| matches(&rules, rule, row)).map(|rule| answer(&rules, rule.verdict));
            assert_eq!(said.collect::<BTreeSet<_>>(), right.iter().cloned().collect());
        }
    }
}
