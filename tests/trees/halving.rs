//! The halving tree against its bound.

use reducta::trees::{Method, TreeConfig};

use crate::check::distinct;
use crate::common::Plain;
use crate::greedy::{answers, build, check_leaves, share_one};

/// M: over all tuples of values, the most conditions that it takes to leave rows with a common answer.
fn most_conditions(plain: &Plain, config: &TreeConfig) -> u32 {
    let all: Vec<_> = (0..plain.rows.len()).collect();
    let (rows, answers) = (distinct(plain, &all), answers(plain, &all, config));
    let fewest = |tuple: i64| {
        let meets =
            |row: &[i64], set: u32| (0..plain.width).all(|a| set >> a & 1 == 0 || row[a] == tuple >> (2 * a) & 3);
        let settles =
            |&set: &u32| share_one(rows.iter().zip(&answers).filter(|(row, _)| meets(row, set)).map(|(_, a)| a));
        (0..1 << plain.width).filter(settles).map(u32::count_ones).min().unwrap()
    };
    (0..1 << (2 * plain.width)).map(fewest).max().unwrap()
}

#[test]
fn the_halving_tree_is_right_and_no_deeper_than_its_bound() {
    let config = TreeConfig { method: Method::Halving, ..TreeConfig::default() };
    for seed in 0..200 {
        let plain = Plain::small(seed, 14, 4);
        let plain = if seed % 3 == 0 { plain.many_valued(seed) } else { plain };
        let tree = build(&plain, false, &config);
        check_leaves(&tree, &plain);
        let bound = f64::from(most_conditions(&plain, &config)) * (plain.rows.len() as f64).log2();
        assert!(tree.measures().unwrap().depth as f64 <= bound);
    }
}

#[test]
fn halving_finds_one_of_many_thresholds_by_bisection() {
    let rows: Vec<Vec<i64>> = (0..64).map(|row| (0..63).map(|a| i64::from(a < row)).collect()).collect();
    let plain = Plain { width: 63, rows, decisions: (0..64).map(|row| vec![row]).collect() };
    let tree = build(&plain, false, &TreeConfig { method: Method::Halving, ..TreeConfig::default() });
    // M is 2: the two attributes around a row's threshold.
    assert!(tree.measures().unwrap().depth <= 2 * 6);
}
