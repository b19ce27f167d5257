//! The default model.

use std::assert_matches;

use reducta::Control;
use reducta::control::Stop;
use reducta::learn::ModelConfig;
use reducta::table::{Row, TableConfig};

use crate::common::{Plain, controls};
use crate::{answer, fit, listed, meets, predict};

type Concept = fn(&[i64]) -> bool;

/// Random cells, with the decision that a function gives them.
fn concept(seed: u64, rows: usize, values: i64, decision: Concept) -> Plain {
    let mut plain = Plain::random(&mut fastrand::Rng::with_seed(seed), rows, 6, values, 1);
    plain.decisions = plain.rows.iter().map(|row| vec![decision(row).into()]).collect();
    plain
}

#[test]
fn probabilities_are_those_of_the_printed_rules_and_no_weight_can_improve_them() {
    for seed in 0..150 {
        let plain = Plain::small(seed, 60, 5).with_missing(seed, 8);
        let nominal = (0..plain.width).filter(|a| (seed >> a) % 2 == 0).map(|a| format!("a{a}")).collect();
        let model = fit(&plain.table_with(&TableConfig { nominal, ..TableConfig::default() }), &ModelConfig::default());
        let (rules, answers) = (listed(&model, &plain), predict(&model, &plain.columns()));
        let classes: std::collections::BTreeSet<_> = plain.decisions.iter().map(|set| set[0]).collect();
        let mut expected_support = vec![0.0; rules.len()];
        for (row, cells) in plain.rows.iter().enumerate() {
            let fired: Vec<_> = (0..rules.len()).filter(|&rule| meets(cells, &rules[rule].conditions)).collect();
            let of = |class: i64| {
                fired.iter().copied().filter(|&rule| rules[rule].decision == class.to_string()).collect::<Vec<_>>()
            };
            let odds = |class: i64| {
                let rows = plain.decisions.iter().filter(|set| set[0] == class).count();
                rows as f64 * of(class).iter().map(|&rule| rules[rule].weight).sum::<f64>().exp()
            };
            let total: f64 = classes.iter().map(|&class| odds(class)).sum();
            for (&class, found) in classes.iter().zip(answers.probabilities(Row::new(row)).unwrap()) {
                assert!((odds(class) / total - found).abs() < 1e-9, "seed {seed}");
                assert!(odds(class) <= odds(answer(&answers, row).0) * (1.0 + 1e-9), "seed {seed}");
                of(class).iter().for_each(|&rule| expected_support[rule] += found);
            }
            assert_eq!(answers.reason(Row::new(row)).unwrap().count(), fired.len());
            assert_eq!(answer(&answers, row).1, fired.is_empty());
        }
        // At the optimum, the slope of the likelihood in each weight is that of its penalty.
        let scale = plain.rows.len() as f64 / (plain.rows.len() as f64 + 100.0);
        for (rule, expected) in rules.iter().zip(expected_support).filter(|_| classes.len() > 1) {
            let slope = rule.support as f64 - expected - scale * (0.4 + 0.3 * rule.weight);
            assert!(slope.abs() < 0.1, "seed {seed}: {rule:?} has the slope {slope}");
        }
    }
}

#[test]
fn concepts_are_learned_even_if_no_single_attribute_hints_at_them() {
    let concepts: [(i64, Concept); 4] = [
        (2, |row| row[2] != row[4]),
        (3, |row| row[0] == row[1] || row[4] == 0),
        (3, |row| row.iter().filter(|&&cell| cell == 0).count() == 2),
        (1000, |row| row[1] > 300 && row[3] <= 700),
    ];
    for (number, (values, decision)) in concepts.into_iter().enumerate() {
        let (model, new) = (
            fit(&concept(1, 1500, values, decision).table(), &ModelConfig::default()),
            concept(2, 500, values, decision),
        );
        let answers = predict(&model, &new.columns());
        let right = (0..500).filter(|&row| answer(&answers, row).0 == new.decisions[row][0]).count();
        assert!(right >= 485, "concept {number}: {right} of 500");
    }
}

#[test]
fn noise_gets_next_to_no_rules() {
    let sizes = (0..5).map(|seed| Plain::random(&mut fastrand::Rng::with_seed(seed), 400, 8, 3, 2));
    assert!(sizes.map(|plain| fit(&plain.table(), &ModelConfig::default()).size()).sum::<usize>() <= 5);
}

#[test]
fn a_few_wrong_labels_in_a_large_table_add_next_to_no_rules() {
    let mut plain = concept(4, 12_000, 8, |row| row[0] > 3 && row[1] > 1);
    plain.decisions.iter_mut().step_by(30).for_each(|set| set[0] = 1 - set[0]);
    assert!(fit(&plain.table(), &ModelConfig::default()).size() <= 8);
}

#[test]
fn large_tables_with_many_labels_give_one_model_whatever_the_threads() {
    let plain = concept(3, 40_000, 400, |row| row[0] == 7 || row[1] > 350);
    let table = plain.table_with(&TableConfig { nominal: vec!["a0".into(), "a2".into()], ..TableConfig::default() });
    let config = ModelConfig { max_rules: Some(6), ..ModelConfig::default() };
    let [one, many] = controls().map(|control| table.fit(&config, &control).unwrap());
    assert_eq!(one.to_bytes(), many.to_bytes());
    assert!((2..=6).contains(&listed(&one, &plain).len()));
}

#[test]
fn a_model_that_a_limit_stopped_says_so_and_predicts() {
    let mut plain = Plain::random(&mut fastrand::Rng::with_seed(0), 20_000, 10, 3, 2);
    let stop_at_once = std::sync::Arc::new(|_: &reducta::control::Progress| std::ops::ControlFlow::Break(()));
    let control = Control { progress: Some(stop_at_once), ..Control::default() };
    plain.decisions = plain.rows.iter().map(|row| vec![row[..6].iter().sum()]).collect();
    match plain.table().fit(&ModelConfig::default(), &control) {
        Ok(model) => {
            assert_eq!(model.ending().stop, Some(Stop::Cancelled));
            assert_eq!(predict(&model, &plain.columns()).predictions().rows(), 20_000);
        }
        Err(error) => assert_matches!(error, reducta::Error::Stopped(Stop::Cancelled)),
    }
}

#[test]
fn many_classes_are_learned_in_less_memory_than_a_probability_for_each_in_each_row() {
    let mut plain = Plain::random(&mut fastrand::Rng::with_seed(0), 40_000, 2, 16, 1);
    plain.decisions = plain.rows.iter().map(|row| vec![16 * row[0] + row[1]]).collect();
    let table = plain.table_with(&TableConfig { nominal: vec!["a0".into(), "a1".into()], ..TableConfig::default() });
    let control = Control { memory_limit: Some(40_000 * 256 * 5), ..Control::default() };
    let model = table.fit(&ModelConfig::default(), &control).unwrap();
    let answers = predict(&model, &plain.columns());
    assert_eq!(model.ending().stop, None);
    assert!((0..40_000).all(|row| answer(&answers, row).0 == plain.decisions[row][0]));
    assert!(model.size() <= 2 * 256, "{}", model.size());
}
