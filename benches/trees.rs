//! Greedy trees, prediction, and the fewest errors.

use reducta::table::Column;
use reducta::trees::{Cost, Criterion, Method, Splits, TreeConfig};
use reducta::{Control, Table};

/// A table whose decision follows its first four attributes, with noise. Its cells are whole numbers below `values`,
/// or fractions if there is no such bound.
pub fn noisy(rows: usize, width: usize, values: Option<u32>) -> Table {
    let mut rng = fastrand::Rng::with_seed(1);
    let shares: Vec<Vec<f64>> = (0..width).map(|_| (0..rows).map(|_| rng.f64()).collect()).collect();
    let class = |row: usize| shares[0][row] + shares[1][row] + 2.0 * shares[2][row] * shares[3][row] + rng.f64() / 4.0;
    let decisions: Vec<_> = (0..rows).map(class).map(f64::floor).collect();
    let cell = |share: &f64| values.map_or(*share, |values| (share * f64::from(values)).floor());
    let attributes =
        shares.iter().enumerate().map(|(a, cells)| Column::from_doubles(&format!("a{a}"), cells.iter().map(cell)));
    Table::from_columns(attributes.chain([Column::from_doubles("d", decisions.into_iter())]).map(Result::unwrap))
        .unwrap()
}

pub fn bench(criterion: &mut criterion::Criterion) {
    let control = Control { threads: 1, ..Control::default() };
    let gini = TreeConfig { criterion: Some(Criterion::Gini), ..TreeConfig::default() };
    let fewest = |depth, splits| TreeConfig {
        method: Method::Optimal,
        cost: Cost::Errors,
        splits,
        max_depth: Some(depth),
        ..TreeConfig::default()
    };
    let cases = [
        ("greedy, symbols", (100_000, 20, Some(4)), TreeConfig::default()),
        ("greedy, numbers", (100_000, 20, None), gini.clone()),
        ("fewest errors, binary, depth 4", (2_000, 12, Some(4)), fewest(4, Splits::Binary)),
        ("fewest errors, multiway, depth 4", (2_000, 12, Some(4)), fewest(4, Splits::Multiway)),
        ("fewest errors, numbers, depth 2", (10_000, 8, None), fewest(2, Splits::Binary)),
    ];
    let mut group = criterion.benchmark_group("trees");
    for (name, (rows, width, values), config) in cases {
        group.bench_function(name, |bencher| {
            let table = noisy(rows, width, values);
            bencher.iter(|| table.tree(&config, &control).unwrap());
        });
    }
    group.bench_function("predict a million rows", |bencher| {
        let (tree, new) = (noisy(20_000, 8, None).tree(&gini, &control).unwrap(), noisy(1_000_000, 8, None));
        bencher.iter(|| tree.predict(new.columns(), &control).unwrap());
    });
}
