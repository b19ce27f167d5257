//! Searches that are cut short.

use std::assert_matches;
use std::time::Duration;

use reducta::control::{CancelToken, Stop};
use reducta::problems::Problem;
use reducta::trees::{Cost, FamilyConfig, Queries, TreeConfig};
use reducta::{Control, Error};

use crate::common::Plain;
use crate::oracle::{COSTS, Oracle, optimal};

/// Far too hard to finish.
fn hard() -> Plain {
    Plain::random(&mut fastrand::Rng::with_seed(7), 200, 60, 2, 2)
}

#[test]
fn a_limit_gives_a_valid_tree_and_a_lower_bound() {
    let (plain, time, memory) = (hard(), Some(Duration::from_millis(40)), Some(1 << 19));
    let table = plain.table();
    let limits = [
        (Control { time_limit: time, ..Control::default() }, Stop::Time),
        (Control { memory_limit: memory, ..Control::default() }, Stop::Memory),
    ];
    for cost in COSTS {
        for (control, stop) in &limits {
            let config = optimal(cost, Queries::Attributes);
            let tree = table.tree(&config, control).unwrap();
            assert!(tree.ending().stop == Some(*stop) && tree.lower_bound().unwrap() < tree.cost());
            Oracle::new(&plain, &config).check(&tree, &table);
        }
    }
}

#[test]
fn the_bounds_under_any_memory_limit_hold_the_optimum() {
    let plain = Plain::random(&mut fastrand::Rng::with_seed(2), 70, 11, 2, 3);
    let (table, mut partial) = (plain.table(), 0);
    for (cost, queries) in [(Cost::Nodes, Queries::Both), (Cost::PathLength, Queries::Attributes)] {
        let config = optimal(cost, queries);
        let best = table.tree(&config, &Control::default()).unwrap();
        for kilobytes in [80, 120, 200, 400, 4000] {
            let control = Control { memory_limit: Some(kilobytes << 10), ..Control::default() };
            let tree = table.tree(&config, &control).unwrap();
            assert!(tree.lower_bound().unwrap() <= best.cost() && best.cost() <= tree.cost());
            assert!(tree.ending().stop.is_some() || tree.nodes() == best.nodes());
            partial += usize::from(tree.ending().stop.is_some());
            Oracle::new(&plain, &config).check(&tree, &table);
        }
    }
    assert!((2..10).contains(&partial));
}

#[test]
fn a_callback_sees_the_bounds_and_can_stop_a_search() {
    let token = CancelToken::default();
    let seen = token.clone();
    let progress = std::sync::Arc::new(move |progress: &reducta::control::Progress| {
        if progress.lower_bound.is_some() && progress.upper_bound > progress.lower_bound {
            seen.cancel();
        }
        std::ops::ControlFlow::Continue(())
    });
    let control = Control { cancel: Some(token), progress: Some(progress), ..Control::default() };
    let tree = hard().table().tree(&optimal(Cost::Nodes, Queries::Attributes), &control).unwrap();
    assert_eq!(tree.ending().stop, Some(Stop::Cancelled));
}

#[test]
fn a_stopped_search_for_sorting_has_bounds_around_the_known_optimum() {
    let config = TreeConfig { value_only: true, ..optimal(Cost::Depth, Queries::Attributes) };
    let control = Control { time_limit: Some(Duration::from_millis(1)), ..Control::default() };
    let tree = Problem::Sorting(9).tree(&config, &control).unwrap();
    assert!(*tree.lower_bound().unwrap() <= 19u8.into() && *tree.cost() >= 19u8.into());
}

#[test]
fn a_stopped_search_for_a_depth_by_hypotheses_has_bounds_though_it_has_no_tree() {
    let config = TreeConfig { value_only: true, ..optimal(Cost::Depth, Queries::Hypotheses) };
    let control = Control { time_limit: Some(Duration::from_millis(1)), ..Control::default() };
    let tree = hard().table().tree(&config, &control).unwrap();
    assert_eq!(tree.ending().stop, Some(Stop::Time));
    assert!(tree.lower_bound().unwrap() < tree.cost() && *tree.cost() <= 60u8.into());
}

#[test]
fn a_count_is_never_partial() {
    let control = Control { time_limit: Some(Duration::from_millis(10)), ..Control::default() };
    let outcome = hard().table().tree_family(&FamilyConfig::default(), &control);
    assert_matches!(outcome, Err(Error::Stopped(Stop::Time)));
}
