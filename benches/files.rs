//! Reading CSV, and cutting numbers at three sizes, which shows how each method grows.

use criterion::{BenchmarkId, Criterion, Throughput};
use reducta::table::cuts::{CutsConfig, Discretize};
use reducta::table::{Column, Columns, TableConfig};
use reducta::{Control, Table};

const WIDTH: usize = 20;

pub fn bench(criterion: &mut Criterion) {
    let control = Control { threads: 1, ..Control::default() };
    #[cfg(feature = "files")]
    reading(criterion, &control);

    let mut group = criterion.benchmark_group("cuts");
    for rows in [10_000, 100_000, 1_000_000] {
        let columns = std::cell::LazyCell::new(|| measurements(rows));
        group.throughput(Throughput::Elements((rows * WIDTH) as u64));
        for method in [Discretize::Entropy, Discretize::Global, Discretize::Local, Discretize::Frequency] {
            let cuts = CutsConfig { method: Some(method), ..CutsConfig::default() };
            let config = TableConfig { cuts, ..TableConfig::default() };
            group.bench_function(BenchmarkId::new(method.name(), rows), |bencher| {
                let columns = &*columns;
                bencher.iter(|| Table::new(columns.clone(), &config, &control).unwrap());
            });
        }
    }
}

#[cfg(feature = "files")]
fn reading(criterion: &mut Criterion, control: &Control) {
    type Cell = fn(&mut fastrand::Rng) -> String;
    let kinds: [(&str, Cell); 4] = [
        ("letters", |rng| rng.char('a'..='c').to_string()),
        ("words", |rng| format!("category-{}", rng.u8(..30))),
        ("quoted", |rng| format!("\"kind {}\"", rng.u8(..30))),
        ("numbers", |rng| format!("{:.6}", rng.f64())),
    ];
    let mut group = criterion.benchmark_group("read");
    for (name, cell) in kinds {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut line =
            |row| (0..WIDTH).map(|a| if row == 0 { format!("a{a}") } else { cell(&mut rng) }).collect::<Vec<_>>();
        let text: String = (0..=50_000).map(|row| line(row).join(",") + "\n").collect();
        group.throughput(Throughput::Bytes(text.len() as u64)).bench_function(name, |bencher| {
            bencher.iter(|| reducta::read::columns_from_bytes(text.as_bytes(), &Default::default(), control).unwrap());
        });
    }
}

/// Uniform numbers, and three classes that follow the first three columns, with noise.
fn measurements(rows: usize) -> Columns {
    let mut rng = fastrand::Rng::with_seed(1);
    let numbers: Vec<Vec<f64>> = (0..WIDTH).map(|_| (0..rows).map(|_| rng.f64()).collect()).collect();
    let class = |row: usize| Some((numbers[0][row] + numbers[1][row] + numbers[2][row] * rng.f64()) as i64);
    let decision = Column::from_integers("d", (0..rows).map(class).collect::<Vec<_>>().into_iter());
    let attributes =
        numbers.iter().enumerate().map(|(a, cells)| Column::from_doubles(&format!("a{a}"), cells.iter().copied()));
    Columns::new(attributes.chain([decision]).map(Result::unwrap)).unwrap()
}
