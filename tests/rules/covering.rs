//! The covering system.

use reducta::rules::{Certainty, Method, RulesConfig};
use reducta::table::{Column, Conflicts, Missing, Row, TableConfig};
use reducta::{Control, Table};

use crate::common::{MISSING, Plain};
use crate::oracle::{Answer, Exact, answer, check_figures, matches, meets};
use crate::{by, find, refusal, spelled};

/// A table in which about half of the attributes are ordered. Some have more values than get a column of their own.
fn mixed(seed: u64, missing: Missing) -> (Plain, Table) {
    let (mut plain, mut rng) = (Plain::small(seed, 40, 4), fastrand::Rng::with_seed(seed));
    if seed % 25 < 2 {
        plain = Plain::random(&mut rng, 330, 3, 200, 3);
    }
    if missing == Missing::Any || seed.is_multiple_of(3) {
        plain = plain.with_missing(seed, 7);
    }
    let ordered = (0..plain.width).filter(|_| rng.bool()).map(|a| format!("a{a}")).collect();
    let table = plain.table_with(&TableConfig { ordered, missing, ..TableConfig::default() });
    (plain, table)
}

#[test]
fn certain_and_possible_rules_cover_their_approximations_with_nothing_to_spare() {
    for seed in 0..360 {
        let any = seed % 2 == 1;
        let (plain, table) = mixed(seed, if any { Missing::Any } else { Missing::Value });
        let certainty = [Certainty::Both, Certainty::Certain, Certainty::Possible][seed as usize / 6 % 3];
        let config = RulesConfig { certainty: Some(certainty), negations: seed % 5 == 0, ..RulesConfig::default() };
        let (rules, rows) = (find(&table, &config), 0..plain.rows.len());
        check_figures(&plain, &rules);
        let alike = |a: &[i64], b: &[i64]| a.iter().zip(b).all(|(&a, &b)| a == b || (any && a.min(b) == MISSING));
        let near = |row: usize| {
            rows.clone().filter(|&o| alike(&plain.rows[row], &plain.rows[o])).map(|o| plain.decisions[o][0]).collect()
        };
        let near: Vec<Vec<i64>> = rows.clone().map(near).collect();
        let is_lower = |row: usize| near[row].iter().all(|&d| d == near[row][0]);

        let mut covers = vec![Vec::new(); plain.rows.len()];
        for (index, rule) in rules.iter().enumerate() {
            let Answer::OneOf(decision) = answer(&rules, rule.verdict) else { panic!() };
            // The conditions that each row is sure to fail.
            let failed = |row: &Vec<i64>| {
                let unsure = |at: usize| any && row[rule.conditions[at].attribute.index()] == MISSING;
                meets(&rules, rule, row)
                    .into_iter()
                    .enumerate()
                    .filter(|&(at, met)| !met && !unsure(at))
                    .map(|(at, _)| at)
                    .collect()
            };
            let failed: Vec<Vec<usize>> = plain.rows.iter().map(failed).collect();
            let reached = || rows.clone().filter(|&row| failed[row].is_empty());
            assert_eq!(rule.certain, reached().all(|row| plain.decisions[row] == decision), "{seed}");
            assert!(reached().all(|row| near[row].contains(&decision[0])), "{seed}");
            assert!(rule.certain || certainty != Certainty::Certain);
            let as_certain = rule.certain && certainty != Certainty::Possible;
            let barred = |row: usize| {
                if as_certain { plain.decisions[row] != decision } else { !near[row].contains(&decision[0]) }
            };
            for at in 0..rule.conditions.len() {
                assert!(rows.clone().any(|row| barred(row) && failed[row] == [at]), "{seed}: a needless condition");
            }
            let is_target = |row: usize| certainty == Certainty::Possible || is_lower(row) == rule.certain;
            let own = rows.clone().filter(|&row| plain.decisions[row] == decision && is_target(row));
            own.filter(|&row| matches(&rules, rule, &plain.rows[row])).for_each(|row| covers[row].push(index));
        }
        assert!(
            rows.clone().all(|row| !covers[row].is_empty() || (certainty == Certainty::Certain && !is_lower(row))),
            "{seed}"
        );
        assert!((0..rules.len()).all(|rule| covers.contains(&vec![rule])), "{seed}: a needless rule");
    }
}

/// Here conditions last for several rules, enemies are sampled, and columns have many blocks.
#[test]
fn on_a_large_table_too_the_rules_are_true_and_complete_with_no_condition_to_spare() {
    for seed in 0..8 {
        let (mut rng, any) = (fastrand::Rng::with_seed(seed), seed % 4 == 3);
        let mut plain = Plain::random(&mut rng, 18_000, 9, [6, 300][seed as usize % 2], 2);
        for (row, decision) in plain.rows.iter().zip(&mut plain.decisions) {
            let concept = i64::from(row[0] < row[1]) + 2 * i64::from(row[2] < 2);
            *decision = vec![if rng.u32(..600) == 0 { 4 } else { concept }];
        }
        if seed >= 3 {
            plain = plain.with_missing(seed, 3000);
        }
        let ordered = (0..[2, 9][seed as usize / 2 % 2]).map(|a| format!("a{a}")).collect();
        let missing = if any { Missing::Any } else { Missing::Value };
        let table = plain.table_with(&TableConfig { ordered, missing, ..TableConfig::default() });
        let rules = find(&table, &RulesConfig { negations: seed % 3 == 0, ..RulesConfig::default() });
        // The oracle is slow, so it judges a dozen rules, and predictions judge the rest.
        for rule in rules.iter().step_by(rules.len().div_ceil(12)) {
            let Answer::OneOf(decision) = answer(&rules, rule.verdict) else { panic!() };
            let (mut matched, mut needed) = (0, vec![false; rule.conditions.len()]);
            for (row, cells) in plain.rows.iter().enumerate() {
                let met = meets(&rules, rule, cells);
                let unsure = |at: usize| any && cells[rule.conditions[at].attribute.index()] == MISSING;
                let failed: Vec<_> = (0..met.len()).filter(|&at| !met[at] && !unsure(at)).collect();
                match failed[..] {
                    [] => assert!(!rule.certain || plain.decisions[row] == decision, "{seed}"),
                    [at] => needed[at] |= plain.decisions[row] != decision,
                    _ => {}
                }
                matched += usize::from(!met.contains(&false));
            }
            assert!(!needed.contains(&false), "{seed}: a needless condition");
            assert_eq!(rule.matched, matched, "{seed}");
        }
        let predictions = rules.predict(&plain.columns(), &Control::default()).unwrap();
        assert!(!predictions.fallbacks().contains(&true), "{seed}");
        let is_right = |row: Row| predictions.label(row).unwrap() == plain.decisions[row.index()][0].to_string();
        assert!(!rules.iter().all(|rule| rule.certain) || Row::all(plain.rows.len()).all(is_right), "{seed}");
    }
}

#[test]
fn with_right_answers_the_system_is_true_and_complete() {
    for seed in 0..160 {
        let conflicts = [Conflicts::MostCommon, Conflicts::Generalized, Conflicts::ManyValued, Conflicts::ManyValued];
        let config = RulesConfig {
            conflicts: Some(conflicts[seed as usize % 4]),
            inhibitory: seed % 4 == 3,
            ..RulesConfig::default()
        };
        let plain = if seed % 8 == 2 { Plain::small(seed, 30, 6).many_valued(seed) } else { Plain::small(seed, 30, 6) };
        let Some(exact) = Exact::new(&plain, &config) else { continue };
        let rules = find(&plain.table(), &config);
        check_figures(&plain, &rules);
        for (row, right) in &exact.rows {
            let said: Vec<_> =
                rules.iter().filter(|&r| matches(&rules, r, row)).map(|r| answer(&rules, r.verdict)).collect();
            assert!(!said.is_empty() && said.iter().all(|answer| right.contains(answer)), "{seed}");
            assert!(!config.inhibitory || right.iter().all(|answer| said.contains(answer)));
        }
    }
}

#[test]
fn conflicting_rows_get_possible_rules_beside_the_certain_one() {
    let rules = find(&Plain::parse("00:0 00:1 10:1").table(), &RulesConfig::default());
    assert_eq!(spelled(&rules), ["a0 = 0 -> 0", "a0 = 1 -> 1", "TRUE -> 1"]);
    assert_eq!(rules.iter().map(|rule| rule.certain).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_threshold_lies_half_way_between_the_classes_among_thousands_of_values() {
    let length = (0..5000).map(|row| f64::from(row * 37 % 5000) / 10.0);
    let class = length.clone().map(|length| Some(if (123.4..=345.6).contains(&length) { "in" } else { "out" }));
    let columns = [Column::from_doubles("x", length), Column::from_labels("class", class)];
    let rules = find(&Table::from_columns(columns.map(Result::unwrap)).unwrap(), &RulesConfig::default());
    assert_eq!(spelled(&rules), ["x > 123.35 AND x <= 345.65 -> in", "x > 345.65 -> out", "x <= 123.35 -> out"]);
}

#[test]
fn a_negation_stands_for_many_values() {
    let config = RulesConfig { negations: true, ..RulesConfig::default() };
    assert_eq!(spelled(&find(&Plain::parse("0:0 1:1 2:1 3:1").table(), &config)), ["a0 = 0 -> 0", "a0 != 0 -> 1"]);
}

#[test]
fn only_the_covering_system_takes_missing_cells_as_any_value() {
    let table = Plain::parse("0?:0 11:1").table_with(&TableConfig { missing: Missing::Any, ..TableConfig::default() });
    assert_eq!(spelled(&find(&table, &RulesConfig::default())), ["a0 = 0 -> 0", "a0 = 1 -> 1"]);
    assert!(refusal(&table, by(Method::Shortest)).contains("`missing` = `any` has no meaning"));
}

#[test]
fn thousands_of_rare_values_still_get_true_rules_for_every_row() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(1), 3000, 3, 700, 2);
    let rules = plain.table().rules(&RulesConfig::default(), &Control::default()).unwrap();
    let predictions = rules.predict(&plain.columns(), &Control::default()).unwrap();
    assert!(rules.iter().all(|rule| rule.certain) && !predictions.fallbacks().contains(&true));
    assert!(Row::all(3000).all(|row| predictions.label(row).unwrap() == plain.decisions[row.index()][0].to_string()));
}
