//! Optimal trees, counting and fronts.

use criterion::Criterion;
use reducta::problems::Problem;
use reducta::table::Column;
use reducta::trees::{Cost, FamilyConfig, Method, Queries, TreeConfig};
use reducta::{Control, Table};

/// Uniform cells, and a decision that follows the first four attributes in nine rows of ten.
fn table(rows: usize, width: usize, values: i64) -> Table {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells: Vec<Vec<i64>> = (0..width).map(|_| (0..rows).map(|_| rng.i64(0..values)).collect()).collect();
    let decision = |row: usize| (cells[..4].iter().map(|cells| cells[row]).sum::<i64>() / 2 + rng.i64(0..10) / 9) % 3;
    let decisions = (0..rows).map(decision).collect();
    cells.push(decisions);
    let column = |(index, cells): (usize, &Vec<i64>)| {
        Column::from_integers(&format!("c{index}"), cells.iter().copied().map(Some)).unwrap()
    };
    Table::from_columns(cells.iter().enumerate().map(column)).unwrap()
}

pub fn bench(criterion: &mut Criterion) {
    let (table, control) = (table(600, 10, 3), &Control { threads: 1, ..Control::default() });
    let optimal = |cost, queries| TreeConfig { method: Method::Optimal, cost, queries, ..TreeConfig::default() };
    let mut group = criterion.benchmark_group("optimal");
    for cost in [Cost::Depth, Cost::Nodes] {
        for queries in [Queries::Attributes, Queries::Both, Queries::Proper] {
            let (name, config) = (format!("{}/{}", cost.name(), queries.name()), optimal(cost, queries));
            group.bench_function(format!("table/{name}"), |b| b.iter(|| table.tree(&config, control).unwrap()));
            let config = TreeConfig { value_only: true, ..config };
            group.bench_function(format!("sorting/{name}"), |b| {
                b.iter(|| Problem::Sorting(8).tree(&config, control).unwrap());
            });
        }
    }
    let config = FamilyConfig { costs: vec![Cost::Depth, Cost::Nodes], ..FamilyConfig::default() };
    group.bench_function("count", |b| b.iter(|| table.tree_family(&config, control).unwrap()));
    let axes = [Cost::PathLength, Cost::Nodes];
    group.bench_function("front", |b| b.iter(|| table.tree_front(axes, &TreeConfig::default(), control).unwrap()));
    group.finish();
}
