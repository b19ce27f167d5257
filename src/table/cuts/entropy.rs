//! Cuts by class entropy, with the minimum description length as the stop (Fayyad and Irani, 1993).
//!
//! An interval is split where its two parts have the least entropy, if that saves more bits than the cut costs. The
//! best cut never lies inside a stretch of one class, so such stretches are merged first.

use std::ops::Range;

use super::{STRETCH, sorted};
use crate::control::{Halt, Lease, Meter, Watch};
use crate::table::{Codes, Decisions, Domain, Value};

/// Bits are counted in whole units, so that running sums do not drift.
const UNITS_PER_BIT: f64 = (1u64 << 28) as f64;
/// Sums this close differ by rounding alone, and the lower cut is kept.
const TIE: i64 = 16;

/// `n log n` for every count of rows.
pub(super) struct Bits<'a> {
    units: Vec<i64>,
    _lease: Lease<'a>,
}

impl<'a> Bits<'a> {
    pub fn new(rows: usize, watch: &'a Watch) -> Halt<Self> {
        let (mut lease, mut meter) = (watch.lease(), watch.meter());
        let mut units = lease.filled(0, rows + 1)?;
        for (count, units) in units.iter_mut().enumerate().skip(2) {
            *units = (count as f64 * (count as f64).log2() * UNITS_PER_BIT).round() as i64;
            meter.spend(8)?;
        }
        Ok(Self { units, _lease: lease })
    }
}

/// Rows of one class that are neighbours in the order of the numbers.
#[derive(Clone, Copy)]
struct Run {
    class: u32,
    rows: u32,
    /// The value of its last row, if a cut may follow it; the next run then starts at the next value.
    end: Option<Value>,
}

/// The classes of the rows on one side of a cut.
struct Side<'a> {
    bits: &'a [i64],
    counts: Vec<u32>,
    tally: Tally,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    rows: u32,
    classes: u32,
    /// The sum of `n log n` over the classes.
    within: i64,
}

impl Tally {
    /// The number of rows times their entropy.
    fn units(self, bits: &[i64]) -> i64 {
        bits[self.rows as usize] - self.within
    }
}

impl Side<'_> {
    /// Adds rows of a class, or takes them away.
    #[inline]
    fn change(&mut self, class: u32, rows: i32) {
        let count = &mut self.counts[class as usize];
        let (old, new) = (*count, count.wrapping_add_signed(rows));
        *count = new;
        self.tally.rows = self.tally.rows.wrapping_add_signed(rows);
        self.tally.classes = self.tally.classes + u32::from(old == 0) - u32::from(new == 0);
        self.tally.within += self.bits[new as usize] - self.bits[old as usize];
    }
}

pub(super) fn cuts(
    codes: &Codes,
    domain: &Domain,
    decisions: &Decisions,
    bits: &Bits,
    watch: &Watch,
) -> Halt<Vec<f64>> {
    let (mut lease, mut meter) = (watch.lease(), watch.meter());
    let entries = sorted(codes, domain, |row| decisions.labels[row], &mut lease, watch)?;
    let runs = runs(&entries, domain, &mut lease, &mut meter)?;
    drop(entries);
    let mut side = || {
        Halt::Ok(Side { bits: &bits.units, counts: lease.filled(0, decisions.sets.len())?, tally: Tally::default() })
    };
    let mut sides = [side()?, side()?];
    let (mut cuts, mut open) = (Vec::new(), Vec::<Range<usize>>::new());
    open.push(0..runs.len());
    while let Some(interval) = open.pop() {
        let Some((length, low)) = split(&runs[interval.clone()], &mut sides, &mut meter)? else { continue };
        cuts.extend(domain.threshold(low, Value(low.0 + 1)));
        open.extend([interval.start..interval.start + length, interval.start + length..interval.end]);
    }
    Ok(cuts)
}

fn runs(entries: &[(Value, u32)], domain: &Domain, lease: &mut Lease, meter: &mut Meter) -> Halt<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    // Whether the last run is all the rows of the values that it touches.
    let mut is_pure = false;
    let numbers = domain.numbers();
    for equal in entries.chunk_by(|a, b| numbers[a.0.index()] == numbers[b.0.index()]) {
        meter.spend(4 * equal.len())?;
        let was_pure = std::mem::replace(&mut is_pure, equal.iter().all(|entry| entry.1 == equal[0].1));
        match runs.last_mut() {
            Some(last) if was_pure && is_pure && last.class == equal[0].1 => last.rows += equal.len() as u32,
            _ => {
                for run in equal.chunk_by(|a, b| a.1 == b.1) {
                    lease.reserve(&mut runs, 1)?;
                    runs.push(Run { class: run[0].1, rows: run.len() as u32, end: None });
                }
            }
        }
        let last = runs.len() - 1;
        runs[last].end = Some(equal[equal.len() - 1].0);
    }
    Ok(runs)
}

/// The number of runs below the best cut and their last value, if the cut pays. The sides start and end empty.
fn split(runs: &[Run], [left, right]: &mut [Side; 2], meter: &mut Meter) -> Halt<Option<(usize, Value)>> {
    let bits = left.bits;
    for stretch in runs.chunks(STRETCH) {
        stretch.iter().for_each(|run| right.change(run.class, run.rows as i32));
        meter.spend(4 * stretch.len())?;
    }
    let whole = right.tally;
    let (mut least, mut best) = (i64::MAX, None);
    for (index, run) in runs.iter().enumerate() {
        meter.spend(8)?;
        left.change(run.class, run.rows as i32);
        right.change(run.class, -(run.rows as i32));
        let units = left.tally.units(bits) + right.tally.units(bits);
        if let Some(end) = run.end.filter(|_| units < least - TIE && right.tally.rows > 0) {
            (least, best) = (units, Some((index + 1, end, left.tally, right.tally)));
        }
    }
    runs.iter().for_each(|run| left.counts[run.class as usize] = 0);
    left.tally = Tally::default();

    let Some((length, end, below, above)) = best else { return Ok(None) };
    let entropies =
        |tally: Tally| f64::from(tally.classes) * tally.units(bits) as f64 / UNITS_PER_BIT / f64::from(tally.rows);
    let classes = f64::from(whole.classes);
    // log(3^k - 2), in a form that does not overflow.
    let class_sets = classes * 3f64.log2() + (1.0 - 2.0 * 3f64.powf(-classes)).log2();
    let cost = f64::from(whole.rows - 1).log2() + class_sets - (entropies(whole) - entropies(below) - entropies(above));
    Ok(((whole.units(bits) - least) as f64 / UNITS_PER_BIT > cost).then_some((length, end)))
}
