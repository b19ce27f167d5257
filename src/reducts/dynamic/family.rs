//! Families of subtables: how many there are, which rows each has, and how well they represent the table.

use rand_pcg::Pcg64Dxsm;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::control::{Halt, try_filled, try_vec};
use crate::error::{Error, Result};
use crate::fraction::Fraction;
use crate::table::{Row, Table};

/// The most subtables in a family.
pub const MAX_SAMPLES: usize = 10_000_000;

/// A family of subtables of one table.
#[derive(Clone, Debug, PartialEq)]
pub enum Subtables {
    /// Drawn at random.
    Drawn(Sampling),
    /// The rows of each. A row counts once in a subtable, while a subtable counts as often as it is listed.
    Given(Vec<Vec<Row>>),
}

impl Default for Subtables {
    fn default() -> Self {
        Self::Drawn(Sampling::default())
    }
}

/// How subtables are drawn, each without replacement. The default is 100 of them, with 90% of the rows each.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sampling {
    /// How many.
    pub samples: usize,
    /// The share of the rows that a subtable has, rounded to the nearest and to at least one row. Several take turns.
    pub sizes: Vec<Fraction>,
    /// Take that share of each decision's rows.
    pub stratified: bool,
    /// A subtable depends on this and on its position alone, on every platform.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { samples: 100, sizes: Fraction::new(9, 10).into_iter().collect(), stratified: false, seed: 0 }
    }
}

/// The probability that a standard normal variable lies between -z and z.
fn normal_within(z: f64) -> f64 {
    let terms = (1..200).scan(z, |term, n| Some(std::mem::replace(term, *term * z * z / f64::from(2 * n + 1))));
    terms.sum::<f64>() * (-z * z / 2.0).exp() * (2.0 / std::f64::consts::PI).sqrt()
}

impl Sampling {
    /// The number of samples that estimates one stability to within `error` at this `confidence`, by the normal
    /// approximation.
    pub fn samples_for(error: f64, confidence: f64) -> Result<usize> {
        if ![error, confidence].iter().all(|&share| share > 0.0 && share < 1.0) {
            return Err(Error::Option("`error` and `confidence` must lie strictly between 0 and 1".to_owned()));
        }
        let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
            middle if normal_within(middle) < confidence => (middle, high),
            middle => (low, middle),
        };
        let (_, z) = (0..60).fold((0.0, 9.0), halve);
        Ok(((z / (2.0 * error)).powi(2).ceil() as usize).max(1))
    }

    /// Takes each row with the probability of (rows still wanted) / (rows still to come) in its stratum.
    fn draw(&self, table: &Table, index: usize) -> Halt<Vec<Row>> {
        let (decisions, size) = (table.decisions(), self.sizes[index % self.sizes.len()]);
        let stratum = |row: Row| if self.stratified { decisions.labels[row.index()] as usize } else { 0 };
        let mut left = try_filled(0u64, if self.stratified { decisions.sets.len() } else { 1 })?;
        Row::all(table.rows()).for_each(|row| left[stratum(row)] += 1);
        let mut wanted = try_vec(left.iter().map(|&rows| size.of(2 * rows).div_ceil(2).max(1).min(rows)))?;
        let mut rows = Vec::new();
        rows.try_reserve_exact(wanted.iter().sum::<u64>() as usize)?;
        let mut random = Pcg64Dxsm::seed_from_u64(self.seed);
        // Each subtable has its own stretch of one sequence. An odd stride keeps their states unlike.
        random.advance((index as u128).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835));
        for row in Row::all(table.rows()) {
            let (left, wanted) = (&mut left[stratum(row)], &mut wanted[stratum(row)]);
            if (u128::from(random.next_u64()) * u128::from(*left)) >> 64 < u128::from(*wanted) {
                rows.push(row);
                *wanted -= 1;
            }
            *left -= 1;
        }
        Ok(rows)
    }
}

impl Subtables {
    /// The number of subtables.
    pub fn count(&self) -> usize {
        match self {
            Self::Drawn(sampling) => sampling.samples,
            Self::Given(lists) => lists.len(),
        }
    }

    /// The rows of the subtable at a position, ascending.
    pub fn rows(&self, table: &Table, index: usize) -> Result<Vec<Row>> {
        self.check(table)?;
        if index >= self.count() {
            return Err(Error::Argument(format!("there is no subtable {index}: there are {}", self.count())));
        }
        Ok(self.checked_rows(table, index)?)
    }

    pub(super) fn checked_rows(&self, table: &Table, index: usize) -> Halt<Vec<Row>> {
        match self {
            Self::Drawn(sampling) => sampling.draw(table, index),
            Self::Given(lists) => {
                let mut rows = try_vec(lists[index].iter().copied())?;
                rows.sort_unstable();
                rows.dedup();
                Ok(rows)
            }
        }
    }

    pub(super) fn check(&self, table: &Table) -> Result<()> {
        let (count, rows) = (self.count(), table.rows());
        let fault = match self {
            _ if !(1..=MAX_SAMPLES).contains(&count) => Some(format!(
                "a family has from 1 to {MAX_SAMPLES} subtables, not {count}; change `samples`, `error` or `subtables`"
            )),
            Self::Drawn(Sampling { sizes, .. }) => (sizes.is_empty() || sizes.contains(&Fraction::ZERO))
                .then(|| "`sizes` must list some shares of the rows, each above 0".to_owned()),
            Self::Given(lists) => lists.iter().zip(1..).find_map(|(list, number)| match list.iter().max() {
                None => Some(format!("subtable {number} has no rows")),
                Some(last) => (last.index() >= rows).then(|| {
                    format!("subtable {number} has row {}, but the table has {rows}, counted from 1", last.index() + 1)
                }),
            }),
        };
        fault.map_or(Ok(()), |fault| Err(Error::Option(fault)))
    }
}

/// How well a family represents its table.
#[derive(Clone, Debug, PartialEq)]
pub struct Quality {
    /// The rows of the table.
    pub rows: usize,
    /// The rows that some subtable has: the entire sample.
    pub entire: usize,
    /// The rows that all have: the central sample.
    pub central: usize,
    /// The position and the number of rows of each subtable that was counted, in order.
    pub sizes: Vec<(usize, usize)>,
}

impl Quality {
    /// The share of the table that is in the entire sample.
    pub fn entire_sampling_rate(&self) -> f64 {
        self.entire as f64 / self.rows as f64
    }

    /// The share of the entire sample that is central.
    pub fn entire_balanced_degree(&self) -> f64 {
        self.central as f64 / self.entire as f64
    }

    /// For each subtable, its share of the entire sample. A high one means that it dominates.
    pub fn partial_sampling_rates(&self) -> impl ExactSizeIterator<Item = f64> {
        self.sizes.iter().map(|&(_, rows)| rows as f64 / self.entire as f64)
    }

    /// For each subtable, the share of it that is central. A high one means that it adds little.
    pub fn partial_balanced_degrees(&self) -> impl ExactSizeIterator<Item = f64> {
        self.sizes.iter().map(|&(_, rows)| self.central as f64 / rows as f64)
    }

    /// Whether the entire sampling rate is below a half.
    pub fn covers_too_little(&self) -> bool {
        2 * self.entire < self.rows
    }

    /// Whether the entire balanced degree is above a half.
    pub fn is_too_repetitive(&self) -> bool {
        2 * self.central > self.entire
    }

    /// What the two thresholds say, in words.
    pub fn verdict(&self) -> &'static str {
        match (self.covers_too_little(), self.is_too_repetitive()) {
            (false, false) => "good",
            (true, false) => "covers too little",
            (false, true) => "too repetitive",
            (true, true) => "covers too little and too repetitive",
        }
    }
}
