//! The uncertainty of a set of rows, kept up to date as rows come and go.
//!
//! Every criterion is a function of the number of rows and of one sum over the labels. The sums are whole numbers, so
//! they do not depend on the order in which the rows came.

use super::sample::Sample;
use crate::control::{Halt, try_vec};
use crate::trees::Criterion;

/// n ln n is kept in multiples of 2^-28, so that it fits in a word for the most rows that a table may have.
const LOG_UNIT: f64 = (1u64 << 28) as f64;

/// What some rows count for under the criterion, and how many they are. One addition sums both.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Weight(u64);

impl Weight {
    pub fn new(count: usize, rows: usize) -> Self {
        Self((rows as u64) << 32 | count as u64)
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        (self.0 >> 32) as usize
    }
}

impl std::ops::AddAssign for Weight {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// A criterion, with the logarithms that it needs.
pub(super) struct Scale {
    pub criterion: Criterion,
    /// n ln n for each number of rows; empty unless the criterion is entropy.
    logs: Vec<u64>,
}

impl Scale {
    pub fn new(criterion: Criterion, rows: usize) -> Halt<Self> {
        let counts = 0..if criterion == Criterion::Entropy { rows + 1 } else { 0 };
        let logs = try_vec(counts.map(|n| (n as f64 * (n.max(1) as f64).ln() * LOG_UNIT).round() as u64))?;
        Ok(Self { criterion, logs })
    }

    /// What a label with this count adds to the sum.
    #[inline(always)]
    pub fn term(&self, count: u32) -> u64 {
        if self.logs.is_empty() { u64::from(count) * u64::from(count) } else { self.logs[count as usize] }
    }

    /// What the term of all rows, less the sum, is divided by to give their uncertainty.
    #[inline(always)]
    pub fn unit(&self, count: f64) -> f64 {
        match self.criterion {
            Criterion::Gini => count,
            Criterion::Entropy => LOG_UNIT,
            _ => 2.0,
        }
    }
}

/// The rows of one value and one label.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub value: u32,
    pub label: u32,
    pub weight: Weight,
}

/// The labels of a set of rows.
#[derive(Default)]
pub(super) struct Tally {
    counts: Vec<u32>,
    total: Weight,
    sum: u64,
    /// The largest count; after a removal, only a bound on it.
    top: u32,
    top_is_exact: bool,
    /// For each answer, the rows that it is right for. All zero between calls.
    votes: Vec<u32>,
}

impl Tally {
    /// Starts again with no rows.
    #[inline]
    pub fn reset(&mut self, sample: &Sample) {
        self.counts.clear();
        self.counts.resize(sample.totals.len(), 0);
        self.forget(&[]);
    }

    /// Starts again with all rows of the node.
    pub fn fill(&mut self, sample: &Sample) {
        self.reset(sample);
        for (label, &weight) in (0..).zip(&sample.totals) {
            self.add(sample, &[Entry { value: 0, label, weight }]);
        }
    }

    /// Starts again, if these entries are all that was added.
    #[inline]
    pub fn forget(&mut self, entries: &[Entry]) {
        entries.iter().for_each(|entry| self.counts[entry.label as usize] = 0);
        (self.total, self.sum, self.top, self.top_is_exact) = (Weight::default(), 0, 0, true);
    }

    #[inline(always)]
    pub fn add(&mut self, sample: &Sample, entries: &[Entry]) {
        for entry in entries {
            let count = &mut self.counts[entry.label as usize];
            let before = std::mem::replace(count, *count + entry.weight.count());
            self.sum += sample.scale.term(*count) - sample.scale.term(before);
            self.top = self.top.max(*count);
            self.total += entry.weight;
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, sample: &Sample, entries: &[Entry]) {
        for entry in entries {
            let count = &mut self.counts[entry.label as usize];
            let before = std::mem::replace(count, *count - entry.weight.count());
            self.sum -= sample.scale.term(before) - sample.scale.term(*count);
            self.top_is_exact &= before < self.top;
            self.total.0 -= entry.weight.0;
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.total.rows()
    }

    /// The uncertainty of the rows, of which there must be some.
    #[inline(always)]
    pub fn uncertainty(&mut self, sample: &Sample) -> f64 {
        let count = self.total.count();
        if sample.many_valued
            && let Some(uncertainty) = self.of_sets(sample)
        {
            return uncertainty;
        }
        if sample.scale.criterion != Criterion::Misclassification {
            return (sample.scale.term(count) as i64 - self.sum as i64) as f64 / sample.scale.unit(f64::from(count));
        }
        if !self.top_is_exact && !self.counts.contains(&self.top) {
            self.top = self.counts.iter().copied().max().unwrap_or(0);
        }
        self.top_is_exact = true;
        f64::from(count - self.top)
    }

    /// The uncertainty of rows with sets of answers. Entropy and the Gini index treat each set as one label, unless
    /// the rows have a common answer.
    #[cold]
    fn of_sets(&mut self, sample: &Sample) -> Option<f64> {
        if sample.scale.criterion == Criterion::Pairs {
            return Some(sample.boundaries.count(&self.counts));
        }
        self.votes.resize(sample.subject.goal.verdicts.len(), 0);
        let present = || self.counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let votes = || present().flat_map(|(label, &count)| sample.answers(label).iter().map(move |&a| (a, count)));
        votes().for_each(|(answer, count)| self.votes[answer as usize] += count);
        let most = votes().map(|(answer, _)| std::mem::take(&mut self.votes[answer as usize])).max().unwrap_or(0);
        let wrong = self.total.count() - most;
        (wrong == 0 || sample.scale.criterion == Criterion::Misclassification).then_some(f64::from(wrong))
    }
}
