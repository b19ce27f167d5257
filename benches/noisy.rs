//! Dynamic reducts beside static ones, and regions of growing tables.

use reducta::Control;
use reducta::reducts::dynamic::{DynamicConfig, Sampling, Subtables};
use reducta::reducts::{Method, ReductsConfig};
use reducta::regions::{HierarchyConfig, RegionsConfig};
use reducta::table::Value;

use crate::trees::noisy;

const SAMPLES: usize = 20;

pub fn bench(criterion: &mut criterion::Criterion) {
    let on = |threads| Control { threads, ..Control::default() };
    let mut group = criterion.benchmark_group("dynamic");
    let table = std::cell::LazyCell::new(|| noisy(1_000, 20, Some(4)));
    let all = ReductsConfig { method: Method::All, ..ReductsConfig::default() };
    group.bench_function("one static run", |bencher| bencher.iter(|| table.reducts(&all, &on(1)).unwrap()));
    let subtables = Subtables::Drawn(Sampling { samples: SAMPLES, ..Sampling::default() });
    let config = DynamicConfig { subtables, lambda: "0.8".parse().unwrap(), ..DynamicConfig::default() };
    for threads in [1, 2] {
        group.bench_function(format!("{SAMPLES} subtables, threads: {threads}"), |bencher| {
            bencher.iter(|| table.dynamic(&config, &on(threads)).unwrap());
        });
    }
    group.finish();

    let mut group = criterion.benchmark_group("regions");
    let regions = RegionsConfig { target: Some(Value(1)), ..RegionsConfig::default() };
    let hierarchy = HierarchyConfig { regions: regions.clone(), ..HierarchyConfig::default() };
    for rows in [10_000, 100_000, 1_000_000] {
        let table = std::cell::LazyCell::new(|| noisy(rows, 20, Some(4)));
        group.throughput(criterion::Throughput::Elements(rows as u64));
        group.bench_function(format!("{rows} rows"), |bencher| {
            bencher.iter(|| table.regions(&regions, &on(1)).unwrap())
        });
        group.bench_function(format!("hierarchy, {rows} rows"), |bencher| {
            bencher.iter(|| table.hierarchy(&hierarchy, &on(1)).unwrap());
        });
    }
}
