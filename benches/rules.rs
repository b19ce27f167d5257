//! Finding rules, and classifying with many of them.

use criterion::Criterion;
use reducta::rules::{Method, RulesConfig};
use reducta::table::Column;
use reducta::{Control, Table};

/// Twelve attributes of four values. The decision follows three of them, except in one row of twenty.
fn noisy(rows: usize, seed: u64) -> Table {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut cells: Vec<Vec<i64>> = (0..12).map(|_| (0..rows).map(|_| rng.i64(0..4)).collect()).collect();
    let decision = |row: usize| (cells[0][row] * cells[1][row] + cells[2][row] + i64::from(rng.u8(0..20) == 0)) % 3;
    cells.push((0..rows).map(decision).collect());
    let column =
        |(at, cells): (usize, &Vec<i64>)| Column::from_integers(&format!("a{at}"), cells.iter().copied().map(Some));
    Table::from_columns(cells.iter().enumerate().map(column).map(Result::unwrap)).unwrap()
}

pub fn bench(criterion: &mut Criterion) {
    let control = Control { threads: 1, ..Control::default() };
    let find =
        |table: &Table, method| table.rules(&RulesConfig { method, ..RulesConfig::default() }, &control).unwrap();
    let sizes =
        [(Method::Covering, 50_000), (Method::Greedy, 50_000), (Method::Shortest, 2_000), (Method::Optimal, 2_000)];
    for (method, rows) in sizes {
        criterion.bench_function(&format!("rules/{}/{rows}", method.name()), |bencher| {
            let table = noisy(rows, 1);
            bencher.iter(|| find(&table, method));
        });
    }
    criterion.bench_function("rules/predict/100000 rules, 100000 rows", |bencher| {
        let rules = find(&noisy(1_000, 1), Method::Irreducible).select(&(0..100_000).collect::<Vec<_>>()).unwrap();
        let new = noisy(100_000, 2);
        bencher.iter(|| rules.predict(new.columns(), &control).unwrap());
    });
}
