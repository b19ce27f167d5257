//! Every method against brute force, on seeded tables.

use std::ops::ControlFlow;

use reducta::choice::Choice;
use reducta::fraction::Fraction;
use reducta::reducts::{Method, Notion, Reducts, ReductsConfig, TestConfig};
use reducta::table::{Attribute, Missing, TableConfig};
use reducta::{Control, Table};

use crate::common::{Plain, controls};
use crate::oracle::{Oracle, hitting_sets, pair_clauses, without_supersets};
use crate::{config, sets};

/// Holds the exact methods against all reducts of at most `max_length`, with all clauses and with a sample of them.
fn assert_exact_methods(
    table: &Table,
    test: TestConfig,
    max_length: Option<usize>,
    reducts: &[Vec<usize>],
    routes: &[Option<usize>],
) {
    let shortest: Vec<_> = reducts.iter().filter(|set| set.len() == reducts[0].len()).cloned().collect();
    for &max_clauses in routes {
        let config = |method| ReductsConfig { test, method, max_length, max_clauses, ..ReductsConfig::default() };
        let mut picks = Vec::new();
        for control in controls() {
            for (method, wanted) in [(Method::All, reducts), (Method::AllShortest, &shortest)] {
                let listed = table.reducts(&config(method), &control).unwrap();
                assert_eq!(sets(&listed), wanted, "{:?}", config(method));
                assert_eq!(listed.ending().stop, None);
                let counted = table.reducts(&ReductsConfig { count: true, ..config(method) }, &control).unwrap();
                assert_eq!(info(&counted), info(&listed));
                for attribute in table.schema().attributes() {
                    let holding = wanted.iter().filter(|set| set.contains(&attribute.index())).count();
                    assert_eq!(*counted.occurrences(attribute), holding.into());
                }
                if let Some(first) = wanted.first() {
                    assert_eq!(listed.lower_bound(), Some(first.len()));
                }
            }
            picks.push(sets(&table.reducts(&config(Method::Shortest), &control).unwrap()));
        }
        assert_eq!(picks[0], picks[1]);
        assert_eq!(picks[0].len(), shortest.len().min(1));
        assert!(picks[0].iter().all(|pick| shortest.contains(pick)));
    }
}

fn assert_core_and_greedy(table: &Table, test: TestConfig, reducts: &[Vec<usize>]) {
    let control = Control::default();
    let core: Vec<_> =
        reducts[0].iter().filter(|a| reducts.iter().all(|set| set.contains(a))).map(|&a| Attribute::new(a)).collect();
    assert_eq!(table.core(&test, &control).unwrap().attributes(), core);
    let greedy = table.reducts(&ReductsConfig { test, ..config(Method::Greedy) }, &control).unwrap();
    assert!(reducts.contains(&sets(&greedy)[0]));
    assert!(greedy.lower_bound().unwrap() <= reducts[0].len());
}

fn assert_everything(oracle: &Oracle, seed: u64) {
    let missing = if oracle.any { Missing::Any } else { Missing::Value };
    let table = oracle.plain.table_with(&TableConfig { missing, ..TableConfig::default() });
    let (test, control, reducts) = (oracle.config, Control::default(), oracle.reducts());
    assert_core_and_greedy(&table, test, &reducts);
    assert_exact_methods(&table, test, None, &reducts, &[None, Some(1)]);
    let longest = seed as usize % 4;
    let short: Vec<_> = reducts.iter().filter(|set| set.len() <= longest).cloned().collect();
    assert_exact_methods(&table, test, Some(longest), &short, &[None, Some(1)]);
    assert_eq!(sets(&table.clauses(&test, &control).unwrap()), oracle.clauses());

    let set: Vec<_> = (0..oracle.plain.width).filter(|a| (seed * 2_654_435_761) >> (a + 8) & 3 != 0).collect();
    let check = table.check(&set.iter().map(|&a| Attribute::new(a)).collect::<Vec<_>>(), &test, &control).unwrap();
    assert_eq!((check.is_test, check.is_reduct()), (oracle.is_test(&set), reducts.contains(&set)));
}

fn info(reducts: &Reducts) -> String {
    serde_json::to_string(&reducts.info()).unwrap()
}

fn notion(notion: Notion) -> TestConfig {
    TestConfig { notion: Some(notion), ..TestConfig::default() }
}

#[test]
fn every_notion_agrees_with_its_definition() {
    for seed in 0..150 {
        let plain = Plain::small(seed, 30, 7).with_missing(seed, 10);
        for &each in Notion::ALL {
            assert_everything(&Oracle { plain: &plain, config: notion(each), any: false }, seed);
        }
    }
}

#[test]
fn lambda_reducts_keep_the_expected_gain() {
    for seed in 0..48 {
        // With as many rows of each decision, many sets leave some of them exactly as likely as it was.
        let mut plain = Plain::random(&mut fastrand::Rng::with_seed(seed), 24, 3 + seed as usize % 2, 2, 1);
        let classes = 2 + seed as i64 % 3;
        plain.decisions.iter_mut().zip(0..).for_each(|(set, row)| set[0] = row % classes);
        plain.rows.iter_mut().for_each(|row| row.extend([row[0] ^ row[1], row[1] & row[2]]));
        plain.width += 2;
        for target in [None, Some(reducta::table::Value(1))] {
            let config = TestConfig { target, ..notion(Notion::Lambda) };
            assert_everything(&Oracle { plain: &plain, config, any: false }, seed);
        }
    }
}

#[test]
fn sets_of_decisions_agree_with_the_definition() {
    for seed in 0..200 {
        let mut plain = Plain::small(seed, 30, 7).many_valued(seed);
        if seed % 2 == 0 {
            // Any two of these sets meet, so no pair of rows is a clause.
            plain.decisions.iter_mut().for_each(|set| *set = (0..3).filter(|&d| d != set[0] % 3).collect());
        }
        assert_everything(&Oracle { plain: &plain, config: notion(Notion::ManyValued), any: false }, seed);
    }
}

#[test]
fn a_missing_cell_that_may_be_anything_discerns_nothing() {
    for seed in 0..150 {
        let plain = Plain::small(seed, 60, 7).with_missing(seed, 2 + seed as u32 % 12);
        assert_everything(&Oracle { plain: &plain, config: notion(Notion::AllPairs), any: true }, seed);
    }
}

#[test]
fn alpha_tests_and_partial_tests_agree_with_their_definitions() {
    for seed in 0..120 {
        let (plain, alpha) = (Plain::small(seed, 16, 6), Fraction::new(1, 2 + seed % 30).unwrap());
        let config = TestConfig { alpha, partial: seed % 2 == 0, ..notion(Notion::GeneralizedDecision) };
        assert_everything(&Oracle { plain: &plain, config, any: false }, seed);
    }
}

/// The canonical table of random clauses, each with `ones` elements.
fn matrix(rng: &mut fastrand::Rng, clauses: usize, width: usize, ones: usize) -> Plain {
    let mut rows = vec![vec![0; width]; clauses + 1];
    for row in &mut rows[1..] {
        row[..ones].fill(1);
        rng.shuffle(row);
    }
    Plain { width, rows, decisions: (0..=clauses).map(|row| vec![i64::from(row > 0)]).collect() }
}

#[test]
fn widths_around_each_word_boundary_give_the_same_reducts() {
    for (seed, width) in [13, 20, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200].into_iter().enumerate() {
        let rng = &mut fastrand::Rng::with_seed(seed as u64);
        let dense = Plain::random(rng, 9, width, 3, 2);
        let reducts = hitting_sets(&pair_clauses(&dense), if width < 60 { 3 } else { 2 });
        assert_exact_methods(
            &dense.table(),
            notion(Notion::AllPairs),
            Some(if width < 60 { 3 } else { 2 }),
            &reducts,
            &[None, Some(3)],
        );

        let sparse = matrix(rng, 7, width, 4);
        let (table, reducts) = (sparse.table(), hitting_sets(&pair_clauses(&sparse), width));
        assert_exact_methods(&table, notion(Notion::AllPairs), None, &reducts, &[None]);
        assert_core_and_greedy(&table, notion(Notion::AllPairs), &reducts);
    }
}

#[test]
fn long_lists_of_clauses_give_the_same_reducts() {
    for (seed, (rows, width, values, longest)) in
        [(70, 15, 3, 15), (80, 18, 4, 5), (24, 70, 12, 2), (120, 20, 8, 4)].into_iter().enumerate()
    {
        let plain = Plain::random(&mut fastrand::Rng::with_seed(seed as u64), rows, width, values, 2);
        let reducts = hitting_sets(&without_supersets(pair_clauses(&plain)), longest);
        assert!(!reducts.is_empty());
        assert_exact_methods(&plain.table(), notion(Notion::AllPairs), Some(longest), &reducts, &[None, Some(600)]);
    }
}

#[test]
fn the_last_three_picks_find_the_same_shortest_reducts_at_every_width() {
    for (width, rows, values) in [(40, 150, 8), (70, 200, 7), (130, 200, 6)] {
        let table = Plain::random(&mut fastrand::Rng::with_seed(7), rows, width, values, 2).table();
        let shortest = table.reducts(&config(Method::AllShortest), &Control::default()).unwrap();
        let max_length = shortest.lower_bound();
        assert_eq!(max_length, Some(4));
        let all = table.reducts(&ReductsConfig { max_length, ..config(Method::All) }, &Control::default()).unwrap();
        assert_eq!(sets(&shortest), sets(&all));
    }
}

#[test]
fn splitting_rows_finds_the_clauses_that_all_pairs_give() {
    for seed in 0..24 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (width, values) = (rng.usize(6..14), [2, 3, 5, 300][seed as usize % 4]);
        let mut plain = Plain::random(rng, 500, width, values, 3);
        // A decision that follows some attributes leaves large groups to split.
        for (row, decision) in plain.rows.iter().zip(&mut plain.decisions).filter(|_| seed % 3 > 0) {
            *decision = vec![(row[0] * row[1] + row[2] + row[3] * row[4]) % 3];
        }
        let clauses = plain.table().clauses(&notion(Notion::AllPairs), &Control::default()).unwrap();
        assert_eq!(sets(&clauses), without_supersets(pair_clauses(&plain)));
    }
}

#[test]
fn a_search_large_enough_for_threads_gives_one_list_however_it_is_run() {
    let table = matrix(&mut fastrand::Rng::with_seed(1), 400, 26, 8).table();
    let [plain, threaded] = controls().map(|control| table.reducts(&config(Method::All), &control).unwrap());
    assert!(plain.len() > 100_000);
    assert_eq!(sets(&plain), sets(&threaded));
    assert!(sets(&plain).is_sorted_by_key(|set| (set.len(), set.clone())));

    let (mut streamed, caller) = (Vec::new(), std::thread::current().id());
    let counts = table.stream_reducts(&config(Method::All), &controls()[1], |reduct| {
        assert_eq!(std::thread::current().id(), caller);
        streamed.push(reduct.attributes().map(Attribute::index).collect::<Vec<_>>());
        ControlFlow::Continue(())
    });
    streamed.sort_by_key(|set| (set.len(), set.clone()));
    assert_eq!((streamed, info(&counts.unwrap())), (sets(&plain), info(&plain)));

    let table = matrix(&mut fastrand::Rng::with_seed(2), 600, 32, 8).table();
    for method in [Method::Shortest, Method::AllShortest] {
        let [plain, threaded] = controls().map(|control| sets(&table.reducts(&config(method), &control).unwrap()));
        assert_eq!(plain, threaded);
    }
}
