//! Greedy, shortest, irreducible and optimal rules.

use std::collections::BTreeSet;

use reducta::fraction::Fraction;
use reducta::rules::{Cost, Method, RulesConfig};
use reducta::table::{Conflicts, Row};

use crate::common::Plain;
use crate::oracle::{Exact, check_figures, equations};
use crate::{by, find, refusal, spelled};

/// Runs a check on random tables, for every kind of rule. Some have their attributes spread over several words.
fn for_every_kind(method: Method, seeds: u64, check: impl Fn(&Exact, &RulesConfig)) {
    for seed in 0..seeds {
        let (mut plain, mut config) = (Plain::small(seed, if seed % 11 == 0 { 100 } else { 24 }, 5), by(method));
        let share = Fraction::new(1 + seed % 3, 12).unwrap();
        match seed % 8 {
            0 => plain = plain.with_missing(seed, 5),
            1 => config.conflicts = Some(Conflicts::Generalized),
            2 => (plain, config.conflicts) = (plain.many_valued(seed), Some(Conflicts::ManyValued)),
            3 => config.inhibitory = true,
            4 => config.alpha = share,
            5 => config.partial = share,
            6 => (plain, config.conflicts) = (plain.many_valued(seed), Some(Conflicts::MostCommon)),
            _ => {}
        }
        if seed % 13 == 0 {
            plain
                .rows
                .iter_mut()
                .for_each(|row| *row = row.iter().flat_map(|&cell| [0; 39].into_iter().chain([cell])).collect());
            plain.width *= 40;
        }
        match Exact::new(&plain, &config) {
            Some(exact) => check(&exact, &config),
            None => assert!(refusal(&plain.table(), config).contains("every decision")),
        }
    }
}

#[test]
fn the_greedy_system_holds_the_greedy_rule_of_each_row() {
    for_every_kind(Method::Greedy, 300, |exact, config| {
        let rules = find(&exact.plain.table(), config);
        assert_eq!(equations(&rules), exact.rows.keys().map(|row| exact.greedy(row)).collect(), "{:?}", exact.plain);
        check_figures(exact.plain, &rules);
    });
}

#[test]
fn so_it_does_on_hundreds_of_rows_with_common_and_rare_values() {
    for (seed, values) in [(1, 3), (2, 140), (3, 250)] {
        let mut plain = Plain::random(&mut fastrand::Rng::with_seed(seed), 500, 6, values, 3);
        plain.rows.iter_mut().for_each(|row| row[..2].iter_mut().for_each(|cell| *cell %= 4));
        let config = by(Method::Greedy);
        let (exact, rules) = (Exact::new(&plain, &config).unwrap(), find(&plain.table(), &config));
        assert_eq!(equations(&rules), exact.rows.keys().map(|row| exact.greedy(row)).collect(), "{seed}");
    }
}

#[test]
fn the_irreducible_system_holds_every_irreducible_rule() {
    for_every_kind(Method::Irreducible, 200, |exact, config| {
        let (table, mut all) = (exact.plain.table(), BTreeSet::new());
        all.extend(exact.rows.keys().flat_map(|row| exact.irreducible(row)));
        let rules = find(&table, config);
        assert_eq!(equations(&rules), all, "{:?} {config:?}", exact.plain);
        check_figures(exact.plain, &rules);
        all.retain(|rule| rule.0.len() <= 2);
        assert_eq!(equations(&find(&table, &RulesConfig { max_length: Some(2), ..config.clone() })), all);
        let last = exact.plain.rows.len() - 1;
        let of_row = find(&table, &RulesConfig { row: Some(Row::new(last)), ..config.clone() });
        assert_eq!(equations(&of_row), exact.irreducible(&exact.plain.rows[last]));
    });
}

#[test]
fn the_shortest_system_holds_a_shortest_rule_of_each_row_and_nothing_else() {
    for_every_kind(Method::Shortest, 300, |exact, config| {
        let rules = find(&exact.plain.table(), config);
        let (found, mut possible) = (equations(&rules), BTreeSet::new());
        for row in exact.rows.keys() {
            let mut shortest = exact.irreducible(row);
            let least = shortest.iter().map(|rule| rule.0.len()).min();
            shortest.retain(|rule| Some(rule.0.len()) == least);
            assert!(!shortest.is_disjoint(&found), "{:?} {config:?} {row:?}", exact.plain);
            possible.extend(shortest);
        }
        assert!(found.is_subset(&possible) && found.len() <= exact.rows.len());
        check_figures(exact.plain, &rules);
    });
}

#[test]
fn shortest_rules_beat_greedy_ones_where_those_are_not_shortest() {
    let mut shortened = 0;
    for seed in 0..4 {
        let plain = Plain::random(&mut fastrand::Rng::with_seed(seed), 90, 9, 2, 2);
        let (table, config) = (plain.table(), by(Method::Shortest));
        let exact = Exact::new(&plain, &config).unwrap();
        for (row, cells) in Row::all(20).zip(&plain.rows) {
            let rules = find(&table, &RulesConfig { row: Some(row), ..config.clone() });
            let (all, rule) = (exact.irreducible(cells), equations(&rules).pop_first().unwrap());
            assert!(rules.len() == 1 && all.contains(&rule) && all.iter().all(|other| other.0.len() >= rule.0.len()));
            shortened += usize::from(rule.0.len() < exact.greedy(cells).0.len());
        }
    }
    assert!(shortened > 0);
}

#[test]
fn optimal_rules_their_numbers_and_their_fronts_are_those_of_brute_force() {
    for_every_kind(Method::Optimal, 160, |exact, config| {
        let table = exact.plain.table();
        let scored = |row: &Vec<i64>| {
            let score = |rule| (exact.support(&rule), rule);
            exact
                .irreducible(row)
                .into_iter()
                .map(score)
                .map(|(support, rule)| ((rule.0.len(), support), rule))
                .collect()
        };
        let all: Vec<Vec<_>> = exact.plain.rows.iter().map(scored).collect();
        for cost in [Cost::Length, Cost::Coverage, Cost::LengthCoverage, Cost::CoverageLength, Cost::Front] {
            let beats = |a: (usize, usize), b: (usize, usize)| match cost {
                Cost::Length => a.0 < b.0,
                Cost::Coverage => a.1 > b.1,
                Cost::LengthCoverage => (a.0, b.1) < (b.0, a.1),
                Cost::CoverageLength => (b.1, a.0) < (a.1, b.0),
                Cost::Front => a != b && a.0 <= b.0 && a.1 >= b.1,
            };
            for count in [false, true] {
                let rules = find(&table, &RulesConfig { cost: Some(cost), count, ..config.clone() });
                let (found, mut rows) = (equations(&rules), BTreeSet::new());
                for optima in rules.optima().chunk_by(|a, b| a.row == b.row) {
                    let all = &all[optima[0].row.index()];
                    let best: Vec<_> = all.iter().filter(|b| !all.iter().any(|a| beats(a.0, b.0))).collect();
                    let points: BTreeSet<_> = best.iter().map(|(point, _)| point).collect();
                    assert_eq!(optima.len(), if cost == Cost::Front { points.len() } else { 1 });
                    for optimum in optima {
                        let at: Vec<_> =
                            best.iter().filter(|best| best.0 == (optimum.length, optimum.support)).collect();
                        assert!(at.iter().any(|best| found.contains(&best.1)), "{:?} {config:?} {cost:?}", exact.plain);
                        let number = if cost == Cost::Front { at.len() } else { best.len() };
                        assert_eq!(optimum.count, count.then_some(number as u64));
                    }
                    rows.insert(&exact.plain.rows[optima[0].row.index()]);
                }
                assert_eq!(rows.len(), exact.rows.len());
            }
        }
    });
}

#[test]
fn no_reducible_rule_beats_the_front() {
    for seed in 0..40 {
        let (plain, config) =
            (Plain::small(seed, 30, 5), RulesConfig { cost: Some(Cost::Front), ..by(Method::Optimal) });
        let (exact, rules) = (Exact::new(&plain, &config).unwrap(), find(&plain.table(), &config));
        for front in rules.optima().chunk_by(|a, b| a.row == b.row) {
            for (rule, _) in exact.all(&plain.rows[front[0].row.index()], &(0..plain.width).collect::<Vec<_>>()) {
                assert!(
                    front.iter().any(|point| point.length <= rule.0.len() && point.support >= exact.support(&rule))
                );
            }
        }
    }
}

#[test]
fn attributes_with_hundreds_of_values_give_the_same_rules_as_brute_force() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut plain = Plain::random(&mut rng, 400, 4, 3, 2);
    plain.rows.iter_mut().for_each(|row| (row[1], row[2]) = (rng.i64(0..200), rng.i64(0..900).max(300)));
    let config = by(Method::Greedy);
    let (exact, table) = (Exact::new(&plain, &config).unwrap(), plain.table());
    assert_eq!(equations(&find(&table, &config)), exact.rows.keys().map(|row| exact.greedy(row)).collect());
    let all = exact.rows.keys().flat_map(|row| exact.irreducible(row)).collect();
    assert_eq!(equations(&find(&table, &by(Method::Irreducible))), all);
}

#[test]
fn threads_do_not_change_a_large_system() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(3), 5000, 9, 3, 3);
    for method in [Method::Covering, Method::Greedy, Method::Shortest] {
        let rules = find(&plain.table(), &by(method));
        assert!(!rules.predict(&plain.columns(), &Default::default()).unwrap().fallbacks().contains(&true));
    }
}

#[test]
fn the_smallest_tables_have_the_obvious_rules() {
    for method in
        [Method::Covering, Method::Greedy, Method::Shortest, Method::Irreducible, Method::Optimal, Method::Tree]
    {
        let rules = |text| spelled(&find(&Plain::parse(text).table(), &by(method)));
        assert_eq!(rules("0:0 1:1"), ["a0 = 0 -> 0", "a0 = 1 -> 1"]);
        assert_eq!(rules("01:5 10:5"), ["TRUE -> 5"]);
        assert_eq!(rules("01:5"), ["TRUE -> 5"]);
        assert_eq!(rules(":5 :5"), ["TRUE -> 5"]);
    }
}

#[test]
fn the_rows_of_a_worked_example_have_their_known_shortest_rules() {
    let table = Plain::parse("111:1 010:2 110:2 001:3 100:3").table();
    let of_row = |row| spelled(&find(&table, &RulesConfig { row: Some(row), ..by(Method::Shortest) })).concat();
    let (two, three) = ("a1 = 1 AND a2 = 0 -> 2", "a1 = 0 -> 3");
    assert_eq!(Row::all(5).map(of_row).collect::<Vec<_>>()[2..], [two, three, three]);
    let irreducible = find(&table, &RulesConfig { row: Some(Row(0)), ..by(Method::Irreducible) });
    assert_eq!(spelled(&irreducible), ["a0 = 1 AND a2 = 1 -> 1", "a1 = 1 AND a2 = 1 -> 1"]);
    let optimal = find(&table, &RulesConfig { cost: Some(Cost::Length), ..by(Method::Optimal) });
    assert_eq!(optimal.optima().iter().map(|optimum| optimum.length).collect::<Vec<_>>(), [2, 2, 2, 1, 1]);
}
