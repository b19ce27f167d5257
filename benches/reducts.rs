//! Cores and reducts: how the partition methods grow with a table, and the exact searches.

use std::cell::LazyCell;

use criterion::{BenchmarkId, Criterion, Throughput};
use reducta::reducts::{Method, ReductsConfig, TestConfig};
use reducta::table::Column;
use reducta::{Control, Table};

/// Uniform cells of four values, and a uniform decision of two.
fn uniform(rows: usize, width: usize) -> Table {
    let mut rng = fastrand::Rng::with_seed(1);
    let column = |index: usize| {
        let cells: Vec<i64> = (0..rows).map(|_| rng.i64(0..if index == width { 2 } else { 4 })).collect();
        Column::from_integers(&format!("a{index}"), cells.into_iter().map(Some)).unwrap()
    };
    Table::from_columns((0..=width).map(column)).unwrap()
}

/// The table of 2,000 random clauses of ten attributes each.
fn matrix(width: usize) -> Table {
    let (mut rng, mut cells) = (fastrand::Rng::with_seed(1), vec![false; 2000 * width]);
    for clause in cells.chunks_mut(width) {
        clause[..10].fill(true);
        rng.shuffle(clause);
    }
    let names: Vec<_> = (0..width).map(|index| format!("a{index}")).collect();
    Table::from_discernibility_matrix(&names.iter().map(String::as_str).collect::<Vec<_>>(), &cells).unwrap()
}

pub fn bench(criterion: &mut Criterion) {
    let control = Control { threads: 1, ..Control::default() };
    let mut group = criterion.benchmark_group("partitions");
    for (rows, width) in [(100_000, 50), (1_000_000, 50), (2000, 2000), (2000, 20_000)] {
        let (table, size) = (LazyCell::new(|| uniform(rows, width)), format!("{rows}x{width}"));
        group.throughput(Throughput::Elements((rows * width) as u64));
        group.bench_function(BenchmarkId::new("core", &size), |bencher| {
            let table = &*table;
            bencher.iter(|| table.core(&TestConfig::default(), &control).unwrap());
        });
        group.bench_function(BenchmarkId::new("greedy", &size), |bencher| {
            let table = &*table;
            bencher.iter(|| table.reducts(&ReductsConfig::default(), &control).unwrap());
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("exact");
    let searches: [(_, _, _, fn() -> Table); 5] = [
        ("count/dense", Method::All, true, || uniform(100, 45)),
        ("count/sparse", Method::All, true, || matrix(30)),
        ("list/dense", Method::All, false, || uniform(100, 45)),
        ("all-shortest/dense", Method::AllShortest, false, || uniform(1000, 30)),
        ("all-shortest/sparse", Method::AllShortest, false, || matrix(36)),
    ];
    for (name, method, count, table) in searches {
        group.bench_function(name, |bencher| {
            let (table, config) = (table(), ReductsConfig { method, count, ..ReductsConfig::default() });
            bencher.iter(|| table.reducts(&config, &control).unwrap());
        });
    }
}
