//! Each lazy classifier against its definition.

use std::collections::BTreeSet;

use reducta::learn::{ModelConfig, ModelKind};

use crate::common::Plain;
use crate::{Labelled, answer, fit, kind, merged, most_common, pairs, predict};

fn decisions(rows: &[Labelled]) -> impl Iterator<Item = i64> {
    rows.iter().map(|row| row.1)
}

fn with(rows: &[Labelled], attribute: usize, value: i64) -> Vec<Labelled> {
    rows.iter().filter(|row| row.0[attribute] == value).cloned().collect()
}

/// The answer at the end of a path, and whether it is a fallback.
fn path(all: &[Labelled], x: &[i64], tree: bool) -> (i64, bool) {
    let mut rows = all.to_vec();
    while pairs(&rows) > 0 {
        let splits = (0..x.len()).filter(|&a| with(&rows, a, rows[0].0[a]).len() < rows.len());
        let chosen = match tree {
            true => splits.min_by_key(|&a| rows.iter().map(|row| pairs(&with(&rows, a, row.0[a]))).max()),
            false => splits.filter(|&a| !with(&rows, a, x[a]).is_empty()).min_by_key(|&a| pairs(&with(&rows, a, x[a]))),
        };
        match chosen.map(|a| with(&rows, a, x[a])).filter(|part| !part.is_empty()) {
            Some(part) => rows = part,
            None => return (most_common(decisions(&rows)).unwrap(), tree || rows.len() == all.len()),
        }
    }
    (rows[0].1, false)
}

fn difference(a: &[i64], b: &[i64]) -> BTreeSet<usize> {
    (0..a.len()).filter(|&at| a[at] != b[at]).collect()
}

fn neighbours(rows: &[Labelled], x: &[i64], k: usize) -> Option<i64> {
    let mut distances: Vec<_> = rows.iter().map(|row| difference(&row.0, x).len()).collect();
    distances.sort_unstable();
    let near = rows.iter().filter(|row| difference(&row.0, x).len() <= distances[k.min(rows.len()) - 1]);
    most_common(near.map(|row| row.1)).filter(|_| distances[0] < x.len())
}

/// The decisions of the rows that match r wherever r and x agree.
fn company(rows: &[Labelled], r: &[i64], x: &[i64]) -> BTreeSet<i64> {
    rows.iter().filter(|other| (0..x.len()).all(|a| r[a] != x[a] || other.0[a] == r[a])).map(|other| other.1).collect()
}

fn minimal_clauses(rows: &[Labelled]) -> BTreeSet<BTreeSet<usize>> {
    let each = rows.iter().flat_map(|a| rows.iter().filter(|b| a.1 < b.1).map(|b| difference(&a.0, &b.0)));
    let all: BTreeSet<_> = each.collect();
    all.iter().filter(|clause| !all.iter().any(|other| other != *clause && other.is_subset(clause))).cloned().collect()
}

/// The first class of the least cost, unless all tie.
fn cheapest(classes: &BTreeSet<i64>, cost: impl Fn(i64) -> usize) -> Option<i64> {
    let costs: Vec<_> = classes.iter().map(|&class| (cost(class), class)).collect();
    let tied = costs.len() > 1 && costs.iter().all(|each| each.0 == costs[0].0);
    costs.iter().min().filter(|_| !tied).map(|each| each.1)
}

fn expected(plain: &Plain, x: &[i64], config: &ModelConfig) -> (i64, bool) {
    let (rows, all) = (&merged(plain), plain.decisions.iter().map(|set| set[0]));
    let classes = all.clone().collect();
    let found = match config.kind {
        ModelKind::LazyTree => return path(rows, x, true),
        ModelKind::LazyRule => return path(rows, x, false),
        ModelKind::Neighbours => {
            let copies = plain.rows.iter().filter_map(|cells| rows.iter().find(|row| row.0 == *cells).cloned());
            neighbours(&copies.collect::<Vec<_>>(), x, config.neighbours.unwrap())
        }
        ModelKind::LazyDeterministic => {
            most_common(rows.iter().filter(|r| company(rows, &r.0, x).len() == 1).map(|r| r.1))
        }
        ModelKind::LazyInhibitory => {
            let companies: Vec<_> = rows.iter().map(|r| company(rows, &r.0, x)).collect();
            cheapest(&classes, |class| companies.iter().filter(|company| !company.contains(&class)).count())
        }
        _ => rows.iter().find(|row| row.0 == x).map(|row| row.1).or_else(|| {
            let after = |class| minimal_clauses(&[rows.clone(), vec![(x.to_vec(), class)]].concat());
            cheapest(&classes, |class| minimal_clauses(rows).symmetric_difference(&after(class)).count())
        }),
    };
    found.map_or((most_common(all).unwrap(), true), |class| (class, false))
}

#[test]
fn lazy_classifiers_follow_their_definitions() {
    for seed in 0..120 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = match seed % 30 {
            0 => Plain::random(&mut rng, 8, 60 + seed as usize, 2, 3),
            _ => Plain::small(seed, 16, 5).with_missing(seed, 9),
        };
        let mut new = Plain::random(&mut rng, 18, plain.width, 4, 1).with_missing(!seed, 9);
        new.rows[0] = plain.rows[0].clone();
        let nearest = ModelConfig { neighbours: Some(rng.usize(1..5)), ..kind(ModelKind::Neighbours) };
        use ModelKind::*;
        for config in
            [LazyTree, LazyRule, LazyDeterministic, LazyInhibitory, LazyReducts].map(kind).iter().chain([&nearest])
        {
            let answers = predict(&fit(&plain.table(), config), &new.columns());
            for (row, x) in new.rows.iter().enumerate() {
                assert_eq!(answer(&answers, row), expected(&plain, x, config), "{:?}, seed {seed}, {x:?}", config.kind);
            }
        }
    }
}

#[test]
fn neighbours_are_named_by_their_rows_in_the_table() {
    let (plain, config) =
        (Plain::parse("00:1 11:0 01:1 01:1"), ModelConfig { neighbours: Some(2), ..kind(ModelKind::Neighbours) });
    let answers = predict(&fit(&plain.table(), &config), &Plain::parse("00:0").columns());
    let reason: Vec<_> = answers.reason(reducta::table::Row(0)).unwrap().collect();
    assert_eq!(reason, ["row 1 (1): distance 0", "row 3 and 1 like it (1): distance 1"]);
}
