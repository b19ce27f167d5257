//! Criterion benchmarks, on generated tables. `cargo bench -- NAME` runs some of them.

mod files;
mod noisy;
mod optimal;
mod reducts;
mod rules;
mod trees;

fn main() {
    let mut criterion = criterion::Criterion::default().sample_size(10).configure_from_args();
    for topic in [files::bench, reducts::bench, noisy::bench, rules::bench, trees::bench, optimal::bench] {
        topic(&mut criterion);
    }
    criterion.final_summary();
}
