//! Counting, numbering and fronts, against the list of all trees.

use std::collections::{BTreeSet, HashMap};

use reducta::Control;
use reducta::fraction::Fraction;
use reducta::trees::{Cost, Family, FamilyConfig, Queries, TreeConfig};

use crate::common::Plain;
use crate::optima::EXAMPLE_A;
use crate::oracle::{COSTS, Listed, Oracle, shape};

/// Its trees of least depth need 15 nodes, but 16 if every subtree has the least depth.
const UNEVEN: &str = "1210:1 0000:2 1000:1 0010:1 0110:2 0011:3 1001:3 1011:4 1111:1";

fn family(plain: &Plain, costs: &[Cost], sequential: bool, tree: &TreeConfig) -> Family {
    let config = FamilyConfig { costs: costs.to_vec(), sequential, tree: tree.clone() };
    plain.table().tree_family(&config, &Control::default()).unwrap()
}

fn front(plain: &Plain, axes: [Cost; 2]) -> Vec<[u64; 2]> {
    let front = plain.table().tree_front(axes, &TreeConfig::default(), &Control::default()).unwrap();
    front.points.iter().map(|point| point.costs.each_ref().map(|cost| cost.try_into().unwrap())).collect()
}

/// Small tables with the settings that say what a tree is, and their trees.
fn cases() -> impl Iterator<Item = (Plain, TreeConfig, Vec<Listed>)> {
    let random = (0..60).map(|seed| {
        let plain =
            Plain::random(&mut fastrand::Rng::with_seed(seed), 1 + seed as usize % 10, 4, 2 + seed as i64 % 2, 4);
        match seed % 7 {
            0 => (plain.many_valued(seed), TreeConfig::default()),
            1 => (plain, TreeConfig { alpha: Fraction::new(1, 10).unwrap(), ..TreeConfig::default() }),
            2 | 3 => (plain, TreeConfig { max_depth: Some(seed as usize % 7), ..TreeConfig::default() }),
            _ => (plain, TreeConfig::default()),
        }
    });
    random.chain([(Plain::parse(UNEVEN), TreeConfig::default())]).map(|(plain, config)| {
        let mut trees = Oracle::new(&plain, &config).trees();
        trees.retain(|tree| config.max_depth.is_none_or(|depth| tree.cost(Cost::Depth) <= depth as u64));
        (plain, config, trees)
    })
}

fn has_exactly(family: &Family, trees: &[Listed]) {
    assert_eq!(*family.count(), trees.len().into());
    let mut found: Vec<_> = family.iter().map(|tree| shape(&tree, 0)).collect();
    let mut wanted: Vec<_> = trees.iter().map(|tree| tree.shape.clone()).collect();
    found.sort();
    wanted.sort();
    assert_eq!(found, wanted);
}

#[test]
fn a_family_holds_exactly_the_lexicographic_optima() {
    let mut rng = fastrand::Rng::with_seed(0);
    for (plain, config, mut trees) in cases() {
        has_exactly(&family(&plain, &[], false, &config), &trees);
        let (mut costs, mut least) = (COSTS, Vec::new());
        rng.shuffle(&mut costs);
        for (last, &cost) in costs.iter().enumerate() {
            least.extend(trees.iter().map(|tree| tree.cost(cost)).min());
            trees.retain(|tree| tree.cost(cost) == least[last]);
            let family = family(&plain, &costs[..=last], false, &config);
            assert_eq!(family.costs(), least);
            has_exactly(&family, &trees);
            family.iter().take(2).for_each(|tree| Oracle::new(&plain, &config).check(&tree, &plain.table()));
        }
    }
}

#[test]
fn sequential_optimisation_keeps_the_trees_whose_every_subtree_is_optimal() {
    let costs = [Cost::Depth, Cost::Nodes, Cost::PathLength];
    for (plain, config, mut trees) in cases().filter(|case| case.1.max_depth.is_none()) {
        for (last, &cost) in costs.iter().enumerate() {
            let mut least = HashMap::new();
            for (rows, costs) in trees.iter().flat_map(|tree| tree.subtrees.clone()) {
                let known = least.entry(rows).or_insert(u64::MAX);
                *known = costs[cost as usize].min(*known);
            }
            trees.retain(|tree| tree.subtrees.iter().all(|(rows, costs)| costs[cost as usize] == least[rows]));
            has_exactly(&family(&plain, &costs[..=last], true, &config), &trees);
        }
    }
}

#[test]
fn a_front_holds_the_undominated_pairs_with_a_tree_for_each() {
    let all = [[Cost::Depth, Cost::Nodes], [Cost::PathLength, Cost::Nodes], [Cost::Leaves, Cost::Depth]];
    for (plain, config, trees) in cases() {
        for axes in all {
            let pairs: BTreeSet<_> = trees.iter().map(|tree| axes.map(|cost| tree.cost(cost))).collect();
            let undominated = pairs.iter().filter(|a| !pairs.iter().any(|b| b != *a && b[0] <= a[0] && b[1] <= a[1]));
            let table = plain.table();
            let front = table.tree_front(axes, &config, &Control::default()).unwrap();
            assert_eq!(front.points.len(), undominated.clone().count());
            for (point, pair) in front.points.iter().zip(undominated) {
                let listed = trees.iter().find(|tree| tree.shape == shape(&point.tree, 0)).unwrap();
                assert_eq!((&point.costs, axes.map(|cost| listed.cost(cost))), (&pair.map(Into::into), *pair));
                Oracle::new(&plain, &config).check(&point.tree, &table);
            }
        }
    }
}

#[test]
fn the_ends_of_a_long_front_are_the_lexicographic_optima() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(5), 300, 9, 3, 2);
    let (axes, config) = ([Cost::PathLength, Cost::Nodes], TreeConfig::default());
    let points = plain.table().tree_front(axes, &config, &Control::default()).unwrap().points;
    assert!(points.len() > 3);
    for point in &points {
        let visits = crate::check::visits(&point.tree, &plain);
        let working = visits.iter().filter(|visit| !point.tree.nodes()[visit.0].is_leaf());
        let length: usize = working.map(|visit| crate::check::distinct(&plain, &visit.2).len()).sum();
        assert_eq!(point.costs, [length.into(), visits.len().into()]);
    }
    let pairs = front(&plain, axes);
    assert_eq!(pairs[0], family(&plain, &axes, false, &config).costs());
    let [length, nodes] = pairs[pairs.len() - 1];
    assert_eq!([nodes, length], family(&plain, &[axes[1], axes[0]], false, &config).costs());
}

#[test]
fn example_a_has_ten_irreducible_trees_of_which_three_have_depth_two() {
    let (plain, config) = (Plain::parse(EXAMPLE_A), TreeConfig::default());
    assert_eq!(*family(&plain, &[], false, &config).count(), 10u8.into());
    assert_eq!(*family(&plain, &[Cost::Depth], false, &config).count(), 3u8.into());
    assert_eq!(front(&plain, [Cost::Depth, Cost::Nodes]), [[2, 5]]);
}

#[test]
fn depth_then_nodes_in_sequence_misses_the_lexicographic_optimum() {
    let (plain, costs) = (Plain::parse(UNEVEN), [Cost::Depth, Cost::Nodes]);
    assert_eq!(family(&plain, &costs, true, &TreeConfig::default()).costs(), [4, 16]);
    assert_eq!(family(&plain, &costs, false, &TreeConfig::default()).costs(), [4, 15]);
}

#[test]
fn the_trees_of_parity_are_counted_beyond_64_bits() {
    // Each node may ask any attribute that is left.
    let rows: Vec<Vec<i64>> = (0..128).map(|row| (0..7).map(|a| row >> a & 1).collect()).collect();
    let plain = Plain { width: 7, decisions: rows.iter().map(|row| vec![row.iter().sum::<i64>() % 2]).collect(), rows };
    let count = (1..=7u8).fold(num_bigint::BigUint::from(1u8), |below, left| &below * &below * left);
    let family = family(&plain, &[Cost::Nodes], false, &TreeConfig::default());
    assert!(*family.count() == count && count.bits() > 64 && family.tree(&count).is_err());
    Oracle::new(&plain, &TreeConfig::default()).check(&family.tree(&(count - 1u8)).unwrap(), &plain.table());
}

#[test]
fn hypotheses_and_errors_are_refused_by_name() {
    let (table, control) = (Plain::parse(EXAMPLE_A).table(), Control::default());
    let tree = TreeConfig { queries: Queries::Both, ..TreeConfig::default() };
    let fault = |config: FamilyConfig| table.tree_family(&config, &control).unwrap_err().to_string();
    assert!(fault(FamilyConfig { tree, ..FamilyConfig::default() }).contains("`queries`"));
    assert!(fault(FamilyConfig { costs: vec![Cost::Errors], ..FamilyConfig::default() }).contains("`errors`"));
    assert!(table.tree_front([Cost::Nodes; 2], &TreeConfig::default(), &control).is_err());
}
