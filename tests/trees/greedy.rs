//! Greedy trees against their definition.

use std::collections::{BTreeMap, BTreeSet};

use reducta::choice::Choice;
use reducta::fraction::Fraction;
use reducta::table::{Conflicts, Verdict};
use reducta::trees::{Cost, Criterion, Judge, Node, Queries, Query, Splits, Tree, TreeConfig};

use crate::check::{check, decision, distinct, splits, table, takes, visits};
use crate::common::{Plain, controls};

/// The right answers of each distinct row. "Not d" is d, and a generalized decision is the bits of its set.
pub fn answers(plain: &Plain, rows: &[usize], config: &TreeConfig) -> Vec<BTreeSet<i64>> {
    let many = plain.decisions.iter().any(|set| set.len() > 1);
    let of = |cells: &[i64]| {
        let pooled: Vec<i64> =
            rows.iter().filter(|&&r| plain.rows[r] == cells).flat_map(|&r| plain.decisions[r].clone()).collect();
        let count = |d: &&i64| (pooled.iter().filter(|other| other == d).count(), -**d);
        match config.conflicts {
            _ if config.inhibitory => plain.decisions.concat().into_iter().filter(|d| !pooled.contains(d)).collect(),
            Some(Conflicts::Generalized) => [pooled.iter().fold(0, |bits, d| bits | 1 << d)].into(),
            Some(Conflicts::ManyValued) => pooled.into_iter().collect(),
            None if many => pooled.into_iter().collect(),
            _ => [*pooled.iter().max_by_key(count).unwrap()].into(),
        }
    };
    distinct(plain, rows).into_iter().map(of).collect()
}

pub fn share_one<'a>(mut sets: impl Iterator<Item = &'a BTreeSet<i64>> + Clone) -> bool {
    let others = sets.clone();
    sets.next().is_none_or(|first| first.iter().any(|d| others.clone().all(|set| set.contains(d))))
}

/// B, by trying every subtable of up to five rows.
fn boundaries(sets: &[BTreeSet<i64>], chosen: &mut Vec<usize>) -> usize {
    let without = |gone: usize| share_one(chosen.iter().filter(|&&row| row != gone).map(|&row| &sets[row]));
    if !without(usize::MAX) {
        return usize::from(chosen.iter().all(|&gone| without(gone)));
    }
    let mut count = 0;
    for row in chosen.last().map_or(0, |last| last + 1)..sets.len() {
        if chosen.len() < 5 && chosen.iter().all(|&other| sets[other] != sets[row]) {
            chosen.push(row);
            count += boundaries(sets, chosen);
            chosen.pop();
        }
    }
    count
}

fn uncertainty(plain: &Plain, rows: &[usize], config: &TreeConfig) -> f64 {
    let mut counts = BTreeMap::<i64, f64>::new();
    rows.iter().for_each(|&row| *counts.entry(plain.decisions[row][0]).or_default() += 1.0);
    let (n, counts) = (rows.len() as f64, counts.into_values());
    match config.criterion.unwrap_or_default() {
        Criterion::Pairs => boundaries(&answers(plain, rows, config), &mut Vec::new()) as f64,
        Criterion::Entropy => counts.map(|count| -count * (count / n).ln()).sum(),
        Criterion::Gini => counts.map(|count| count * (1.0 - count / n)).sum(),
        Criterion::Misclassification => n - counts.fold(0.0, f64::max),
    }
}

/// The answers to every hypothesis that is allowed and agrees with the constant attributes, without the confirmation.
fn hypotheses(plain: &Plain, rows: &[usize], proper: bool) -> Vec<Vec<Vec<usize>>> {
    let values = |a: usize| rows.iter().map(|&row| plain.rows[row][a]).collect::<BTreeSet<_>>();
    let mut all = vec![Vec::new()];
    for a in 0..plain.width {
        all = all.iter().flat_map(|start| values(a).into_iter().map(move |v| [&start[..], &[v]].concat())).collect();
    }
    let part = |a: usize, v: i64| rows.iter().copied().filter(|&row| plain.rows[row][a] == v).collect();
    let answers = |h: &Vec<i64>| {
        let others =
            (0..plain.width).flat_map(|a| values(a).into_iter().filter(move |&v| v != h[a]).map(move |v| (a, v)));
        others.map(|(a, v)| part(a, v)).collect()
    };
    all.iter().filter(|h| !proper || plain.rows.contains(h)).map(answers).collect()
}

/// Checks that the nodes which are not settled are exactly the working ones, and that the leaves are right.
pub fn check_leaves(tree: &Tree, plain: &Plain) {
    let config = tree.config();
    let pairs = |rows: &[usize]| boundaries(&answers(plain, rows, config), &mut Vec::new()) as u64;
    let settled = config.alpha.of(pairs(&(0..plain.rows.len()).collect::<Vec<_>>()));
    for (index, _, rows) in visits(tree, plain) {
        let node = &tree.nodes()[index];
        assert_eq!(node.is_leaf(), pairs(&rows) <= settled);
        let said = match &node.verdict {
            Verdict::Is(d) if config.conflicts == Some(Conflicts::Generalized) => 1 << decision(tree, *d),
            Verdict::OneOf(set) => set.iter().map(|&d| 1 << decision(tree, d)).sum(),
            Verdict::Is(d) | Verdict::Not(d) => decision(tree, *d),
        };
        assert_eq!(matches!(node.verdict, Verdict::Not(_)), config.inhibitory);
        assert!(pairs(&rows) > 0 || answers(plain, &rows, config).iter().all(|set| set.contains(&said)));
    }
}

/// Checks that no node could have asked a better query.
fn check_choices(tree: &Tree, plain: &Plain, ordered: bool) {
    let config = tree.config();
    let score = |parts: &Vec<Vec<usize>>| {
        let each = parts.iter().map(|part| uncertainty(plain, part, config));
        if config.judge == Some(Judge::Total) { each.sum() } else { each.fold(0.0, f64::max) }
    };
    for (index, _, rows) in visits(tree, plain) {
        let node = &tree.nodes()[index];
        let Some(query) = &node.query else { continue };
        let part = |branch| rows.iter().copied().filter(|&r| takes(tree, query, branch, &plain.rows[r])).collect();
        let chosen = node.branches.iter().filter(|branch| branch.condition.is_some()).map(part).collect();
        let attributes = (0..plain.width).filter(|_| config.queries.asks_attributes());
        let mut all: Vec<_> =
            attributes.flat_map(|a| splits(plain, &rows, a, ordered, config.splits == Splits::Binary)).collect();
        all.retain(|parts| parts.iter().all(|part| part.len() >= config.min_leaf.unwrap_or(1)));
        if config.queries.asks_hypotheses() {
            all.extend(hypotheses(plain, &rows, config.queries.is_proper()));
        }
        let least = all.iter().map(score).fold(f64::INFINITY, f64::min);
        assert!((score(&chosen) - least).abs() < 1e-5, "{config:?} on {plain:?}");
    }
}

fn pick<T: Choice>(rng: &mut fastrand::Rng) -> T {
    T::ALL[rng.usize(..T::ALL.len())]
}

pub fn build(plain: &Plain, ordered: bool, config: &TreeConfig) -> Tree {
    let table = table(plain, ordered);
    let [tree, same] = controls().map(|control| table.tree(config, &control).unwrap());
    assert_eq!(tree, same);
    check(&tree, plain, &table);
    tree
}

#[test]
fn each_node_takes_the_least_uncertain_split() {
    for seed in 0..400 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let shape = (rng.usize(1..30), rng.usize(1..5), rng.i64(2..40) / rng.i64(1..9) + 2, rng.i64(2..7));
        let (plain, ordered) =
            (Plain::random(rng, shape.0, shape.1, shape.2, shape.3).with_missing(seed, 9), rng.bool());
        let config = TreeConfig {
            cost: Cost::ALL[rng.usize(..5)],
            splits: pick(rng),
            criterion: Some(pick(rng)),
            judge: Some(pick(rng)),
            alpha: Fraction::new(rng.u64(..3), 20).unwrap(),
            ..TreeConfig::default()
        };
        let tree = build(&plain, ordered, &config);
        check_leaves(&tree, &plain);
        check_choices(&tree, &plain, ordered);
    }
}

#[test]
fn among_many_attributes_the_first_of_the_best_is_taken() {
    for seed in 0..120 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (large, ordered) = (seed % 15 == 0, rng.bool());
        let shape = (if large { 700 } else { rng.usize(2..40) }, 2 * rng.usize(2..11), rng.i64(2..6), rng.i64(2..5));
        let mut plain = Plain::random(rng, shape.0, shape.1, shape.2, shape.3).with_missing(seed, 4 * shape.0 as u32);
        // The second half of the attributes repeats the first, and some rows come twice.
        plain.rows.iter_mut().for_each(|row| row.extend_from_within(..));
        plain.width *= 2;
        for copy in 1..rng.usize(..2) * shape.0 / 3 {
            plain.rows[copy] = plain.rows[rng.usize(..copy)].clone();
        }
        let config = TreeConfig {
            splits: pick(rng),
            criterion: Some(if large { Criterion::Gini } else { pick(rng) }),
            judge: Some(pick(rng)),
            max_depth: large.then_some(2),
            min_leaf: rng.bool().then_some(3),
            ..TreeConfig::default()
        };
        let tree = build(&plain, ordered, &config);
        check_choices(&tree, &plain, ordered);
        if !large && config.min_leaf.is_none() {
            check_leaves(&tree, &plain);
        }
        let is_copy = |query: &Query| matches!(query, Query::Attribute(attribute) if attribute.index() >= shape.1);
        assert!(!tree.nodes().iter().flat_map(|node| &node.query).any(is_copy));
    }
}

#[test]
fn each_node_takes_the_least_uncertain_query_of_its_kind() {
    for seed in 0..300 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let plain = Plain::small(seed, 14, 3);
        let config =
            TreeConfig { cost: Cost::Nodes, queries: pick(rng), criterion: Some(pick(rng)), ..TreeConfig::default() };
        let tree = build(&plain, false, &TreeConfig { judge: Some(Judge::Worst), ..config });
        check_leaves(&tree, &plain);
        check_choices(&tree, &plain, false);
    }
}

#[test]
fn sets_of_answers_are_split_by_their_boundary_subtables() {
    for seed in 0..300 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (plain, ordered) = (Plain::small(seed, 14, 4), rng.bool());
        let plain = if rng.bool() { plain.many_valued(seed) } else { plain };
        let inhibitory = seed % 3 == 0;
        let conflicts = (!inhibitory).then(|| pick(rng));
        let config = TreeConfig { inhibitory, conflicts, splits: pick(rng), ..TreeConfig::default() };
        if answers(&plain, &(0..plain.rows.len()).collect::<Vec<_>>(), &config).iter().any(BTreeSet::is_empty) {
            assert!(plain.table().tree(&config, &controls()[0]).is_err());
            continue;
        }
        let tree = build(&plain, ordered, &config);
        check_leaves(&tree, &plain);
        check_choices(&tree, &plain, ordered);
        check_leaves(&build(&plain, ordered, &TreeConfig { criterion: Some(pick(rng)), ..config }), &plain);
    }
}

#[test]
fn a_greedy_tree_keeps_its_limits() {
    for seed in 0..200 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (plain, ordered) = (Plain::small(seed, 40, 4), rng.bool());
        let config = TreeConfig {
            cost: Cost::Errors,
            splits: pick(rng),
            criterion: Some(pick(rng)),
            judge: Some(pick(rng)),
            max_depth: Some(rng.usize(..5)),
            min_leaf: Some(rng.usize(1..4)),
            ..TreeConfig::default()
        };
        check_choices(&build(&plain, ordered, &config), &plain, ordered);
        build(&plain, ordered, &TreeConfig { max_leaves: Some(rng.usize(1..7)), ..config });
    }
}

#[test]
fn a_large_table_with_many_values_gives_one_tree_on_any_threads() {
    let mut plain = Plain::random(&mut fastrand::Rng::with_seed(1), 40_000, 28, 100_000, 2);
    plain.decisions = plain.rows.iter().map(|row| vec![i64::from(row[4] > 70_000 || row[26] < 9_000)]).collect();
    let config = TreeConfig { criterion: Some(Criterion::Gini), splits: Splits::Binary, ..TreeConfig::default() };
    let table = table(&plain, true);
    let [tree, same] = controls().map(|control| table.tree(&config, &control).unwrap());
    assert_eq!((tree.nodes().len(), &tree), (5, &same));
}

#[test]
fn trees_too_large_to_be_put_in_the_order_of_a_walk_have_each_node_before_its_children() {
    for (rows, width, queries) in [(30_000, 12, Queries::Attributes), (200, 22, Queries::Hypotheses)] {
        let table = table(&Plain::random(&mut fastrand::Rng::with_seed(2), rows, width, 3, 3), false);
        let config = TreeConfig { queries, ..TreeConfig::default() };
        let [tree, same] = controls().map(|control| table.tree(&config, &control).unwrap());
        let tight = reducta::Control { memory_limit: Some(6 << 20), ..Default::default() };
        let stopped = table.tree(&config, &tight).unwrap();
        assert!(tree.nodes().len() > 20_000 && tree == same, "{}", tree.nodes().len());
        for tree in [&tree, &stopped] {
            let later = |(index, node): (usize, &Node)| node.branches.iter().all(|branch| branch.node > index);
            assert!(tree.nodes().iter().enumerate().all(later));
            assert_eq!((tree.nodes()[0].rows, tree.cost()), (rows, &tree.measures().unwrap().depth.into()));
        }
        let reached = tree.reach(table.columns(), &Default::default()).unwrap();
        assert!(reached.iter().all(|&node| tree.nodes()[node as usize].is_leaf()));
    }
}
