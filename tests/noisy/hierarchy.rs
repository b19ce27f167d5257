//! Hierarchies, against their recursive definition.

use reducta::control::{CancelToken, Stop};
use reducta::regions::{Bottom, HierarchyConfig, Region, Regions};
use reducta::table::Row;
use reducta::{Control, Table};

use crate::common::{Plain, controls};
use crate::regions::{EXAMPLE, between, share, split};
use crate::{assert_close, assert_refused, attributes};

fn chosen() -> HierarchyConfig {
    HierarchyConfig { regions: between("0.2", "0.8"), ..HierarchyConfig::default() }
}

fn given(layers: &[Vec<usize>]) -> HierarchyConfig {
    HierarchyConfig { layers: Some(layers.iter().map(|layer| attributes(layer)).collect()), ..chosen() }
}

fn build(table: &Table, config: &HierarchyConfig) -> Regions {
    table.hierarchy(config, &Control::default()).unwrap()
}

fn layers_of(hierarchy: &Regions) -> Vec<Vec<usize>> {
    hierarchy.layers().iter().map(|layer| layer.attributes().iter().map(|a| a.index()).collect()).collect()
}

/// Gamma and the expected gain about the root's `prior`, of the hierarchy on some rows.
fn recurse(plain: &Plain, rows: &[usize], layers: &[Vec<usize>], prior: f64) -> [f64; 2] {
    let is_boundary = |set: &Vec<usize>| 0.2 < share(plain, set, 1) && share(plain, set, 1) < 0.8;
    let (boundary, decided): (Vec<_>, Vec<_>) = split(plain, rows, &layers[0]).into_iter().partition(is_boundary);
    let size = |set: &Vec<usize>| set.len() as f64 / rows.len() as f64;
    let gain = |sets: &[Vec<usize>]| sets.iter().map(|e| size(e) * (share(plain, e, 1) - prior).abs()).sum::<f64>();
    let (gamma, rest) = (decided.iter().map(size).sum::<f64>(), boundary.concat());
    if layers.len() == 1 || boundary.is_empty() || decided.is_empty() {
        return [gamma, gain(&decided) + gain(&boundary)];
    }
    let below = recurse(plain, &rest, &layers[1..], prior);
    [gamma + size(&rest) * below[0], gain(&decided) + size(&rest) * below[1]]
}

#[test]
fn one_attribute_and_then_the_other_give_the_worked_answers() {
    let found = build(&Plain::parse(EXAMPLE).table(), &given(&[vec![0], vec![1]]));
    assert_close([found.gamma_lu().unwrap(), found.lambda()], [1.0, 5.0 / 6.0]);
    assert_close([found.layers()[0].gamma_lu(), found.layers()[1].gamma_lu()], [2.0 / 3.0, 1.0]);
    assert_eq!(found.bottom(), Some(Bottom::Decided));
}

#[test]
fn the_recursive_gamma_and_lambda_equal_the_direct_ones() {
    let mut deepest = 0;
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = Plain::random(&mut rng, 60, 6, 4, 2);
        let (table, all) = (plain.table(), (0..60).collect::<Vec<_>>());
        let listed: Vec<_> = (0..4).map(|_| vec![rng.usize(..6), rng.usize(..6)]).collect();
        let automatic = build(&table, &HierarchyConfig { max_attributes: Some(2), ..chosen() });
        for (layers, found) in [(layers_of(&automatic), automatic), (listed.clone(), build(&table, &given(&listed)))] {
            let prior = share(&plain, &all, 1);
            let [gamma, gain] = recurse(&plain, &all, &layers, prior);
            assert_close([found.gamma_lu().unwrap(), found.lambda()], [gamma, gain / (2.0 * prior * (1.0 - prior))]);
            let classified = found.classify(table.columns(), &Control::default()).unwrap();
            for region in [Region::Positive, Region::Negative, Region::Boundary] {
                assert!(found.rows_in(region).eq(Row::all(60).filter(|&row| classified.region(row) == region)));
                assert_close([found.probability(region)], [found.rows_in(region).count() as f64 / 60.0]);
            }
            deepest = deepest.max(found.layers().len());
        }
    }
    assert_eq!(deepest, 4);
}

#[test]
fn a_layer_finds_attributes_that_only_speak_together() {
    let found = build(&Plain::parse("000:0 010:1 100:1 110:0").table(), &chosen());
    assert_eq!((layers_of(&found), found.lambda()), (vec![vec![0, 1]], 1.0));
}

#[test]
fn each_limit_ends_the_hierarchy_and_says_so() {
    let (table, two) = (Plain::parse(EXAMPLE).table(), given(&[vec![0], vec![1]]));
    let needs = |lambda: &str| HierarchyConfig { min_dependency: lambda.parse().unwrap(), ..two.clone() };
    for (config, layers, bottom) in [
        (HierarchyConfig { max_attributes: Some(1), ..chosen() }, vec![vec![1]], Bottom::Decided),
        (HierarchyConfig { max_layers: Some(1), ..two.clone() }, vec![vec![0]], Bottom::Layers),
        (HierarchyConfig { min_support: 5, ..two.clone() }, vec![vec![0]], Bottom::Support),
        (needs("0.5"), vec![vec![0], vec![1]], Bottom::Decided),
        (needs("0.51"), vec![vec![]], Bottom::Dependency),
        (given(&[vec![0]]), vec![vec![0]], Bottom::Attributes),
        (given(&[vec![0], vec![0], vec![1]]), vec![vec![0], vec![0]], Bottom::Stalled),
    ] {
        let found = build(&table, &config);
        assert_eq!((layers_of(&found), found.bottom()), (layers, Some(bottom)));
    }
    assert_refused(table.hierarchy(&HierarchyConfig::default(), &Control::default()), "`target`");

    let cancel = CancelToken::default();
    cancel.cancel();
    let stopped = table.hierarchy(&two, &Control { cancel: Some(cancel), ..Control::default() }).unwrap();
    assert_eq!((stopped.ending().stop, stopped.bottom(), stopped.gamma_lu()), (Some(Stop::Cancelled), None, Some(0.0)));
}

#[test]
fn threads_do_not_change_the_choice() {
    let table = Plain::random(&mut fastrand::Rng::with_seed(1), 20_000, 9, 16, 2).table();
    let [one, many] = controls().map(|control| layers_of(&table.hierarchy(&chosen(), &control).unwrap()));
    assert!(one == many && one.len() > 1);
}
