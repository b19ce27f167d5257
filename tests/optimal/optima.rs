//! One optimal tree.

use reducta::Control;
use reducta::choice::Choice;
use reducta::fraction::Fraction;
use reducta::table::Conflicts;
use reducta::trees::{Cost, Queries, TreeConfig};

use crate::common::{Plain, controls};
use crate::oracle::{COSTS, Oracle, costs_of, optimal};

pub const EXAMPLE_A: &str = "111:1 010:2 110:2 001:3 100:3";

fn agrees_with_brute_force(plain: &Plain, config: &TreeConfig) {
    let (oracle, table) = (Oracle::new(plain, config), plain.table());
    if !oracle.is_solvable() {
        return assert!(table.tree(config, &Control::default()).is_err());
    }
    let (tree, least) = (table.tree(config, &Control::default()).unwrap(), oracle.least().into());
    assert_eq!((tree.cost(), tree.lower_bound()), (&least, Some(&least)), "{config:?} {plain:?}");
    oracle.check(&tree, &table);
    let value = table.tree(&TreeConfig { value_only: true, ..config.clone() }, &Control::default()).unwrap();
    assert_eq!((value.cost(), value.nodes().len()), (&least, 0));
}

fn for_every_kind(mut test: impl FnMut(TreeConfig)) {
    Queries::ALL.iter().for_each(|&queries| costs_of(queries).iter().for_each(|&cost| test(optimal(cost, queries))));
}

#[test]
fn every_cost_and_kind_of_query_agrees_with_trying_every_hypothesis() {
    for seed in 0..120 {
        let plain = Plain::small(seed, 24, 4);
        for_every_kind(|config| agrees_with_brute_force(&plain, &config));
    }
}

#[test]
fn a_tie_among_the_costliest_parts_avoids_the_confirmed_leaf_where_it_can() {
    // Nearly complete tables, in which most hypotheses are rows.
    for seed in 0..40 {
        let plain = Plain::random(&mut fastrand::Rng::with_seed(seed), 10 + seed as usize, 3, 2 + seed as i64 % 2, 2);
        for queries in [Queries::Hypotheses, Queries::Both] {
            agrees_with_brute_force(&plain, &optimal(Cost::Leaves, queries));
        }
    }
}

#[test]
fn alpha_trees_agree_with_brute_force() {
    for seed in 0..40 {
        let (plain, alpha) = (Plain::small(seed, 24, 4), Fraction::new(1, 2 + seed).unwrap());
        for_every_kind(|config| agrees_with_brute_force(&plain, &TreeConfig { alpha, ..config }));
    }
}

#[test]
fn many_valued_generalized_and_inhibitory_trees_agree_with_brute_force() {
    for seed in 0..100 {
        let plain = Plain::small(seed, 20, 6);
        let plain = if seed % 2 == 0 { plain.many_valued(seed) } else { plain };
        for cost in COSTS {
            let config = optimal(cost, Queries::Attributes);
            for conflicts in [Conflicts::ManyValued, Conflicts::Generalized] {
                agrees_with_brute_force(&plain, &TreeConfig { conflicts: Some(conflicts), ..config.clone() });
            }
            agrees_with_brute_force(&plain, &TreeConfig { inhibitory: true, ..config });
        }
    }
}

#[test]
fn tables_with_many_attributes_values_or_decisions_agree_with_brute_force() {
    let rng = &mut fastrand::Rng::with_seed(1);
    // Keys of one word for the rows, two for the rows, one for the cells and two for the cells; sparse conditions.
    let shapes = [(9, 150, 2, 3), (66, 14, 40, 3), (70, 6, 3, 3), (150, 6, 40, 90)];
    for (rows, width, values, classes) in shapes {
        let plain = Plain::random(rng, rows, width, values, classes);
        for cost in [Cost::Depth, Cost::Nodes, Cost::PathLength] {
            agrees_with_brute_force(&plain, &optimal(cost, Queries::Attributes));
        }
        agrees_with_brute_force(&plain.many_valued(1), &optimal(Cost::Nodes, Queries::Attributes));
    }
}

#[test]
fn example_a_needs_depth_two_and_one_at_a_quarter() {
    let (table, config) = (Plain::parse(EXAMPLE_A).table(), optimal(Cost::Depth, Queries::Attributes));
    assert_eq!(*table.tree(&config, &Control::default()).unwrap().cost(), 2u8.into());
    let config = TreeConfig { alpha: Fraction::new(1, 4).unwrap(), ..config };
    assert_eq!(*table.tree(&config, &Control::default()).unwrap().cost(), 1u8.into());
}

#[test]
fn the_tree_is_the_same_for_any_number_of_threads() {
    // Large enough for threads to start.
    let table = Plain::random(&mut fastrand::Rng::with_seed(3), 160, 12, 2, 2).table();
    for &queries in Queries::ALL {
        for cost in [Cost::Depth, Cost::Nodes] {
            let [one, several] = controls().map(|control| table.tree(&optimal(cost, queries), &control).unwrap());
            assert!(one == several, "{cost:?} {queries:?}");
        }
    }
}

#[test]
fn a_deep_search_needs_no_deep_stack() {
    // Thresholds on a line whose decisions alternate: the subtables are its intervals, and every row needs a leaf.
    let size = 100;
    let rows = (0..=size).map(|row| (0..size).map(|a| i64::from(a < row)).collect()).collect();
    let plain = Plain { width: size, rows, decisions: (0..=size as i64).map(|row| vec![row % 2]).collect() };
    let search = move || {
        let (table, control) = (plain.table(), Control { threads: 1, ..Control::default() });
        let least = |cost, queries| table.tree(&optimal(cost, queries), &control).unwrap().cost().clone();
        assert_eq!(least(Cost::Nodes, Queries::Attributes), (2 * size + 1).into());
        // Every hypothesis that is worth asking of a line is one of its rows.
        assert_eq!(least(Cost::WorkingNodes, Queries::Hypotheses), least(Cost::WorkingNodes, Queries::Proper));
        assert_eq!(table.tree_family(&Default::default(), &control).unwrap().count(), &catalan(size));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(search).unwrap().join().unwrap();
}

/// The number of binary trees with this many working nodes.
fn catalan(working: usize) -> num_bigint::BigUint {
    (0..working).fold(1u8.into(), |count: num_bigint::BigUint, n| count * (4 * n + 2) / (n + 2))
}
