//! Information systems against their definitions, and the inequalities between their figures.

use std::collections::BTreeSet;

use reducta::Control;
use reducta::problems::Shannon;

use crate::common::Plain;
use crate::oracle::{self, subsets};

#[test]
fn a_system_has_the_figures_of_brute_force_and_meets_the_inequalities() {
    for seed in 0..150 {
        let (mut rng, values) = (fastrand::Rng::with_seed(seed), 2 + i64::from(seed % 3 == 0));
        let (height, width) = (rng.usize(1..=12), rng.usize(1..=5));
        let plain = Plain::random(&mut rng, height, width, values, 2);
        let system = plain.table().system(&Control::default()).unwrap();
        let (rows, all) = (plain.rows.iter().collect::<BTreeSet<_>>(), (0..width).collect::<Vec<_>>());
        let project = |row: &[i64], set: &[usize]| set.iter().map(|&a| row[a]).collect::<Vec<_>>();
        let tuples = |set: &[usize]| rows.iter().map(|row| project(row, set)).collect::<BTreeSet<_>>();
        let without = |set: &[usize], a: usize| set.iter().copied().filter(|&other| other != a).collect::<Vec<_>>();
        let solutions =
            |row: &[i64], set: &[usize]| rows.iter().filter(|other| project(other, set) == project(row, set)).count();

        let independent = |set: &[usize]| {
            let sizes = set.iter().map(|&a| tuples(&[a]).len());
            sizes.clone().all(|size| size > 1) && sizes.product::<usize>() == tuples(set).len()
        };
        let irredundant = |set: &[usize]| set.iter().all(|&a| tuples(&without(set, a)).len() < tuples(set).len());
        let uncancellable_at =
            |row: &[i64], set: &[usize]| set.iter().all(|&a| solutions(row, &without(set, a)) > solutions(row, set));
        let uncancellable = |set: &[usize]| rows.iter().any(|row| uncancellable_at(row, set));
        let largest = |holds: &dyn Fn(&[usize]) -> bool| {
            subsets(&all).iter().filter(|set| holds(set)).map(Vec::len).max().unwrap()
        };
        let (dimension, ir, un) = (largest(&independent), largest(&irredundant), largest(&uncancellable));
        assert_eq!(
            [system.independent.len(), system.irredundant.len(), system.uncancellable.len()],
            [dimension, ir, un]
        );
        let numbers = |names: &[String]| names.iter().map(|name| name[1..2].parse().unwrap()).collect::<Vec<usize>>();
        assert!(independent(&numbers(&system.independent)) && irredundant(&numbers(&system.irredundant)));
        let (set, wanted) =
            (numbers(&system.uncancellable), system.uncancellable.iter().map(|text| text[3..].parse::<i64>().unwrap()));
        assert!(rows.iter().any(|row| wanted.clone().eq(project(row, &set)) && uncancellable_at(row, &set)));

        let measure = |set: &Vec<usize>| {
            let class = |row: &[i64]| tuples(set).iter().position(|tuple| *tuple == project(row, set)).unwrap();
            let lines: Vec<_> = rows.iter().map(|&row| (row.clone(), class(row))).collect();
            let [local, global] =
                [set, &all].map(|asked| [oracle::depth(&lines, asked), oracle::rule_length(&lines, asked)]);
            (set.len(), [local[0], local[1], global[0], global[1]])
        };
        let measured: Vec<_> = subsets(&all).iter().map(measure).collect();
        assert_eq!((system.rows, system.shannon.len()), (rows.len(), ir));
        for n in 1..=width {
            let worst = |index: usize| {
                measured.iter().filter(|(size, _)| *size <= n).map(|(_, figures)| figures[index]).max().unwrap()
            };
            let [local_depth, local_rule, global_depth, global_rule] = [0, 1, 2, 3].map(worst);
            let found = system.shannon[..n.min(ir)].last().copied().unwrap_or_default();
            assert_eq!(found, Shannon { local_depth, local_rule, global_depth, global_rule }, "seed {seed}");
            assert!(local_rule == n.min(un) && (n > un || local_depth == n));
            if (un..=ir).contains(&n) {
                let (h, n, un, k) = (local_depth as f64, n as f64, un as f64, values as f64);
                assert!(un.max((n + 1.0).log(k) - 1e-9) <= h && h <= n.min(un * (un + 1.0) * (k * n + 1.0).log2()));
            }
        }
        assert!(un <= ir && (un >= 1) == (rows.len() > 1));
        let small_sets = subsets(&all).iter().filter(|set| set.len() <= dimension).count();
        assert!(values > 2 || (1 << dimension <= rows.len() && rows.len() <= small_sets));
    }
}
