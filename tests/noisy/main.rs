//! Dynamic reducts and probabilistic rough sets.

#[path = "../common/mod.rs"]
mod common;
mod dynamic;
mod hierarchy;
mod regions;
mod verbs;

use reducta::fraction::Fraction;
use reducta::table::Attribute;

fn fraction(text: &str) -> Fraction {
    text.parse().unwrap()
}

fn attributes(indices: &[usize]) -> Vec<Attribute> {
    indices.iter().copied().map(Attribute::new).collect()
}

#[track_caller]
fn assert_close<const N: usize>(found: [f64; N], wanted: [f64; N]) {
    let close = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-12 || (a.is_nan() && b.is_nan());
    assert!(found.iter().zip(&wanted).all(close), "{found:?} is not {wanted:?}");
}

#[track_caller]
fn assert_refused<T>(result: reducta::Result<T>, words: &str) {
    let message = result.err().expect("the call must fail").to_string();
    assert!(message.contains(words), "{message}");
}
