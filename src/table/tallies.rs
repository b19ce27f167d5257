//! How many rows of a group have each label, so that no later step reads the copies of a row again.

use super::{Decisions, Row, Value};
use crate::control::{Halt, Watch};

/// Adds up rows by label, in time that does not grow with the number of labels.
struct LabelCounter {
    counts: Vec<u32>,
    /// The labels whose count is not zero.
    seen: Vec<u32>,
}

impl LabelCounter {
    fn new(labels: usize) -> Self {
        Self { counts: vec![0; labels], seen: Vec::new() }
    }

    /// Takes labels with numbers of rows above zero, and gives each label once with their sum. Read that to its end.
    #[inline]
    fn sum(&mut self, parts: impl IntoIterator<Item = (u32, u32)>) -> impl ExactSizeIterator<Item = (u32, u32)> {
        for (label, rows) in parts {
            if self.counts[label as usize] == 0 {
                self.seen.push(label);
            }
            self.counts[label as usize] += rows;
        }
        self.seen.drain(..).map(|label| (label, std::mem::take(&mut self.counts[label as usize])))
    }
}

/// Adds up rows by single decision. A row counts for each decision of its label.
pub(crate) struct DecisionCounter<'a> {
    pub decisions: &'a Decisions,
    labels: LabelCounter,
    singles: LabelCounter,
    counts: Vec<(Value, u32)>,
}

impl<'a> DecisionCounter<'a> {
    pub fn new(decisions: &'a Decisions) -> Self {
        let singles = decisions.sets.iter().flatten().max().map_or(0, |last| last.index() + 1);
        let (labels, singles) = (LabelCounter::new(decisions.sets.len()), LabelCounter::new(singles));
        Self { decisions, labels, singles, counts: Vec::new() }
    }

    /// Takes labels with numbers of rows. Gives the rows of each decision, by ascending decision, and all rows.
    #[inline]
    pub fn count(&mut self, parts: impl IntoIterator<Item = (u32, u32)>) -> (&[(Value, u32)], usize) {
        let (decisions, mut total) = (self.decisions, 0);
        let singles = self.labels.sum(parts).flat_map(|(label, rows)| {
            total += rows as usize;
            decisions.set(label).iter().map(move |decision| (decision.0, rows))
        });
        self.counts.clear();
        self.counts.extend(self.singles.sum(singles).map(|(decision, rows)| (Value(decision), rows)));
        self.counts.sort_unstable();
        (&self.counts, total)
    }
}

impl Decisions {
    /// Rows as [`DecisionCounter::count`] takes them.
    #[inline]
    pub fn singly(&self, rows: &[Row]) -> impl Iterator<Item = (u32, u32)> {
        rows.iter().map(|row| (self.labels[row.index()], 1))
    }
}

/// For each of some groups of rows, its labels and how many rows have each.
#[derive(Clone, Debug)]
pub(crate) struct Tallies {
    parts: Vec<(u32, u32)>,
    /// Where each group's parts begin, and then where the last one's end.
    starts: Vec<u32>,
}

impl Tallies {
    pub fn of<'a>(
        groups: impl ExactSizeIterator<Item = &'a [Row]>,
        decisions: &Decisions,
        watch: &Watch,
    ) -> Halt<Self> {
        let (mut counter, mut meter) = (LabelCounter::new(decisions.sets.len()), watch.meter());
        let (mut parts, mut starts) = (Vec::new(), vec![0]);
        parts.try_reserve_exact(groups.len())?;
        starts.try_reserve_exact(groups.len())?;
        for rows in groups {
            let sums = counter.sum(decisions.singly(rows));
            parts.try_reserve(sums.len())?;
            parts.extend(sums);
            starts.push(parts.len() as u32);
            meter.spend(20 * rows.len())?;
        }
        Ok(Self { parts, starts })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.parts[..]) + size_of_val(&self.starts[..])
    }

    #[inline]
    pub fn get(&self, group: Row) -> &[(u32, u32)] {
        &self.parts[self.starts[group.index()] as usize..self.starts[group.index() + 1] as usize]
    }
}
