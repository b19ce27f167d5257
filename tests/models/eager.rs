//! Voting rules, trees, ensembles and hierarchies against their definitions.

use std::collections::{BTreeMap, BTreeSet};

use reducta::Control;
use reducta::choice::Choice;
use reducta::fraction::Fraction;
use reducta::learn::{ModelConfig, ModelKind};
use reducta::rules::Method;
use reducta::table::{Missing, Row, TableConfig};

use crate::common::Plain;
use crate::{answer, fit, kind, listed, meets, merged, most_common, pairs, predict};

/// The most common decision of the rows that meet some conditions.
fn majority(plain: &Plain, conditions: &str) -> i64 {
    most_common(
        plain.rows.iter().zip(&plain.decisions).filter(|(row, _)| meets(row, conditions)).map(|(_, set)| set[0]),
    )
    .unwrap()
}

fn pairs_meeting(plain: &Plain, conditions: &str) -> usize {
    pairs(&merged(plain).into_iter().filter(|row| meets(&row.0, conditions)).collect::<Vec<_>>())
}

/// A fifth of the decisions are flipped, and only the first attribute matters.
fn noisy(rows: usize) -> Plain {
    let mut plain = Plain::random(&mut fastrand::Rng::with_seed(5), rows, 8, 3, 5);
    plain.decisions = plain
        .rows
        .iter()
        .zip(&plain.decisions)
        .map(|(row, set)| vec![((row[0] > 0) != (set[0] == 0)).into()])
        .collect();
    plain
}

#[test]
fn the_most_votes_win_and_then_the_most_support() {
    let methods = Method::ALL.iter().flat_map(|&method| {
        [ModelKind::Rules, ModelKind::PrunedRules].map(|each| ModelConfig { method: Some(method), ..kind(each) })
    });
    let configs: Vec<_> = methods.chain([ModelKind::ApproximateReducts, ModelKind::DynamicReducts].map(kind)).collect();
    for seed in 0..25 {
        let plain = Plain::small(seed, 45, 4);
        let new = Plain::random(&mut fastrand::Rng::with_seed(seed), 20, plain.width, 4, 1);
        for config in &configs {
            let model = fit(&plain.table(), config);
            let (rules, answers) = (listed(&model, &plain), predict(&model, &new.columns()));
            for (row, cells) in new.rows.iter().enumerate() {
                let mut scores = BTreeMap::<i64, (usize, usize)>::new();
                for rule in rules.iter().filter(|rule| meets(cells, &rule.conditions)) {
                    let score = scores.entry(rule.decision.parse().unwrap()).or_default();
                    *score = (score.0 + rule.weight as usize, score.1 + rule.support);
                }
                let best = scores.iter().rev().max_by_key(|(_, score)| **score).map(|(&class, _)| (class, false));
                assert_eq!(
                    answer(&answers, row),
                    best.unwrap_or((majority(&plain, "TRUE"), true)),
                    "seed {seed}: {config:?}"
                );
            }
        }
    }
}

#[test]
fn each_approximate_reduct_has_one_vote_for_each_training_row() {
    let (plain, config) = (noisy(80), ModelConfig { members: Some(3), ..kind(ModelKind::ApproximateReducts) });
    let rules = listed(&fit(&plain.table(), &config), &plain);
    assert_eq!(rules.iter().map(|rule| rule.weight * rule.matched as f64).sum::<f64>(), 3.0 * 80.0);
}

#[test]
fn the_rules_of_a_dynamic_reduct_are_short_and_stay_within_it() {
    let mut plain = noisy(200);
    plain.decisions = plain.rows.iter().map(|row| vec![(row[2] == 0 || row[5] == 1).into()]).collect();
    let rules =
        listed(&fit(&plain.table(), &ModelConfig { members: Some(1), ..kind(ModelKind::DynamicReducts) }), &plain);
    let positive: BTreeSet<_> =
        rules.iter().filter(|rule| rule.decision == "1").map(|rule| &*rule.conditions).collect();
    assert_eq!(positive, ["a2 = 0", "a5 = 1"].into());
    assert!(
        rules.iter().flat_map(|rule| rule.conditions.split(" AND ")).all(|each| ["a2", "a5"].contains(&&each[..2]))
    );
}

#[test]
fn a_pruned_rule_is_the_shortest_prefix_within_alpha() {
    for seed in 0..60 {
        let (plain, alpha) = (Plain::small(seed, 30, 5), Fraction::new(seed % 5, 16).unwrap());
        let whole = fit(&plain.table(), &ModelConfig { method: Some(Method::Greedy), ..kind(ModelKind::Rules) });
        let allowed = alpha.of(pairs_meeting(&plain, "TRUE") as u64) as usize;
        let sorted = |conditions: &str| conditions.split(" AND ").map(str::to_owned).collect::<BTreeSet<_>>();
        let prune = |conditions: &str| {
            let parts: Vec<_> = conditions.split(" AND ").collect();
            let mut prefixes =
                ["TRUE".to_owned()].into_iter().chain((1..=parts.len()).map(|end| parts[..end].join(" AND ")));
            let prefix = prefixes.find(|prefix| pairs_meeting(&plain, prefix) <= allowed).unwrap();
            (sorted(&prefix), majority(&plain, &prefix).to_string())
        };
        let expected: BTreeSet<_> = listed(&whole, &plain).iter().map(|rule| prune(&rule.conditions)).collect();
        let pruned = fit(&plain.table(), &ModelConfig { alpha: Some(alpha), ..kind(ModelKind::PrunedRules) });
        let found = listed(&pruned, &plain).into_iter().map(|rule| (sorted(&rule.conditions), rule.decision));
        assert_eq!(found.collect::<BTreeSet<_>>(), expected, "seed {seed}");
    }
}

#[test]
fn a_tree_answers_with_the_rows_on_its_path_which_ends_where_alpha_says() {
    for seed in 0..60 {
        let (plain, alpha) = (Plain::small(seed, 40, 4), Fraction::new(seed % 5, 16).unwrap());
        let allowed = alpha.of(pairs_meeting(&plain, "TRUE") as u64) as usize;
        for config in [ModelConfig { alpha: Some(alpha), ..kind(ModelKind::Tree) }, kind(ModelKind::OptimalTree)] {
            let answers = predict(&fit(&plain.table(), &config), &plain.columns());
            for (row, cells) in plain.rows.iter().enumerate() {
                let steps: Vec<_> = ["TRUE"].into_iter().chain(answers.reason(Row::new(row)).unwrap()).collect();
                let (path, above) = (steps.join(" AND "), steps[..steps.len() - 1].join(" AND "));
                assert!(meets(cells, &path));
                assert_eq!(answer(&answers, row), (majority(&plain, &path), false), "seed {seed}");
                let there = plain.rows.iter().zip(&plain.decisions).filter(|(row, _)| meets(row, &path));
                let share = there.clone().filter(|(_, set)| set[0] == majority(&plain, &path)).count() as f64
                    / there.count() as f64;
                assert_eq!(answers.probabilities(Row::new(row)).unwrap().iter().copied().fold(0.0, f64::max), share);
                if config.kind == ModelKind::Tree {
                    assert!(pairs_meeting(&plain, &path) <= allowed, "seed {seed}");
                    assert!(above.is_empty() || pairs_meeting(&plain, &above) > allowed, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn validation_prunes_away_what_fits_noise() {
    let table = noisy(1500).table();
    for (each, factor) in [(ModelKind::Tree, 10), (ModelKind::PrunedRules, 2)] {
        let (whole, pruned) =
            (fit(&table, &ModelConfig { alpha: Some(Fraction::ZERO), ..kind(each) }), fit(&table, &kind(each)));
        assert!(
            pruned.config().alpha > Some(Fraction::ZERO) && (2..whole.size() / factor).contains(&pruned.size()),
            "{each:?}"
        );
    }
}

#[test]
fn in_a_hierarchy_the_first_set_that_decides_gives_the_probability() {
    for seed in 0..40 {
        let plain = Plain::small(seed, 60, 5);
        let model = fit(
            &plain.table(),
            &ModelConfig { max_attributes: Some(1 + seed as usize % 2), ..kind(ModelKind::Hierarchy) },
        );
        let (rules, answers) = (model.rules().unwrap(), predict(&model, &plain.columns()));
        let rules: Vec<crate::Listed> = serde_json::from_value(serde_json::to_value(rules).unwrap()).unwrap();
        let classes: BTreeSet<_> = plain.decisions.iter().map(|set| set[0]).collect();
        let first = |cells: &[i64], class: i64| {
            rules.iter().position(|rule| rule.decision == class.to_string() && meets(cells, &rule.conditions))
        };
        for (row, cells) in plain.rows.iter().enumerate() {
            let probability = |class: i64| {
                let alike = plain
                    .rows
                    .iter()
                    .zip(&plain.decisions)
                    .filter(|(other, _)| first(other, class) == first(cells, class));
                let prior =
                    plain.decisions.iter().filter(|set| set[0] == class).count() as f64 / plain.rows.len() as f64;
                (alike.clone().filter(|(_, set)| set[0] == class).count() as f64 + prior) / (alike.count() + 1) as f64
            };
            let total: f64 = classes.iter().map(|&class| probability(class)).sum();
            for (&class, found) in classes.iter().zip(answers.probabilities(Row::new(row)).unwrap()) {
                assert!((probability(class) / total - found).abs() < 1e-9, "seed {seed}");
            }
            assert_eq!(answer(&answers, row).1, classes.iter().all(|&class| first(cells, class).is_none()));
        }
    }
}

#[test]
fn every_kind_takes_a_table_of_one_row_or_of_no_attribute_or_of_missing_cells() {
    for (&each, text) in
        ModelKind::ALL.iter().flat_map(|each| ["1:7", ":7 :7 :8", "?:7 ?:7 ?:8"].map(|text| (each, text)))
    {
        let plain = Plain::parse(text);
        let model = reducta::learn::Model::from_bytes(&fit(&plain.table(), &kind(each)).to_bytes()).unwrap();
        assert_eq!(answer(&predict(&model, &plain.columns()), 0).0, 7, "{each:?} of {text}");
    }
}

#[test]
fn what_no_model_can_mean_is_refused() {
    let refusal = |table: reducta::Table, config| table.fit(&config, &Control::default()).unwrap_err().to_string();
    let (plain, any) = (Plain::parse("0?:0 11:1"), TableConfig { missing: Missing::Any, ..TableConfig::default() });
    assert!(refusal(plain.table_with(&any), ModelConfig::default()).contains("`missing` = `any`"));
    assert!(refusal(Plain::parse("0:01 1:1").table(), ModelConfig::default()).contains("one decision in each row"));
    let deep = ModelConfig { max_depth: Some(2), ..ModelConfig::default() };
    assert_eq!(
        refusal(plain.table(), deep),
        "`max-depth` goes with `model` = `tree` or `optimal-tree`, not `weighted-rules`"
    );
}
