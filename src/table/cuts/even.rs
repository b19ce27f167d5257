//! Intervals of equal width and of equal frequency. Neither looks at the decision.

use crate::table::{Codes, Domain, Value};

/// Cuts that divide the span of the finite ones among ascending numbers into `bins` equal parts.
pub(super) fn by_width(numbers: &[f64], bins: usize) -> Vec<f64> {
    let finite = || numbers.iter().copied().filter(|number| number.is_finite());
    let (Some(low), Some(high)) = (finite().next(), finite().next_back()) else { return Vec::new() };
    // Fifteen digits of the larger end are sound. Beyond them is noise, which would put 0.3 above a cut at 0.3.
    let places = (14.0 - low.abs().max(high.abs()).log10().floor()).clamp(0.0, 330.0) as usize;
    let cut = |part: usize| {
        let share = part as f64 / bins as f64;
        let cut = low * (1.0 - share) + high * share;
        format!("{cut:.places$}").parse().unwrap_or(cut)
    };
    (1..bins).map(cut).filter(|cut| (low..high).contains(cut)).collect()
}

/// For each multiple of a `bins`-th of the known cells, the cut with the nearest number of cells below it; of two
/// such, the lower. Equal numbers are never parted, so there may be fewer cuts.
pub(super) fn by_frequency(codes: &Codes, domain: &Domain, bins: usize) -> Vec<f64> {
    let mut below = codes.counts(domain.size());
    below.truncate(domain.known());
    let total = below.iter_mut().fold(0, |sum, count| {
        *count += sum;
        *count
    });
    below.pop();
    let cut = |part: usize| {
        let (target, scaled) = (part as u64 * total as u64, |cells: usize| cells as u64 * bins as u64);
        let next = below.partition_point(|&cells| scaled(cells) < target);
        let near = next.saturating_sub(1)..below.len().min(next + 1);
        let nearest = near.min_by_key(|&value| scaled(below[value]).abs_diff(target))?;
        domain.threshold(Value::new(nearest), Value::new(nearest + 1))
    };
    (1..bins).filter_map(cut).collect()
}
