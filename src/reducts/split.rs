//! Splitting a group of rows by one attribute, on a stack of groups that keeps the rows in order of class.

use std::ops::Range;

use super::notion::{Demand, Discerner};
use crate::control::{Halt, Lease};
use crate::table::{Attribute, Code, Row, with_codes};

/// The rows of all groups on the path of a depth-first search.
pub(super) struct GroupStack<'a> {
    discerner: &'a Discerner,
    pub rows: Vec<Row>,
    /// For each value, zero between splits.
    counts: Vec<u32>,
    present: Vec<u32>,
    lease: Lease<'a>,
}

impl<'a> GroupStack<'a> {
    /// A stack that holds all rows as one group.
    pub fn new(discerner: &'a Discerner, mut lease: Lease<'a>) -> Halt<Self> {
        let values = discerner.coded.attributes().map(|attribute| discerner.coded.values(attribute)).max().unwrap_or(0);
        Ok(Self {
            discerner,
            rows: discerner.rows_by_class()?,
            counts: lease.filled(0, values)?,
            present: Vec::new(),
            lease,
        })
    }

    /// The pairs of different classes in a group.
    pub fn pairs(&self, group: Range<usize>) -> u64 {
        let runs = self.rows[group.clone()].chunk_by(|&a, &b| self.discerner.class(a) == self.discerner.class(b));
        ((group.len() as u64).pow(2) - runs.map(|run| (run.len() as u64).pow(2)).sum::<u64>()) / 2
    }

    /// Pushes the parts of a group that agree on an attribute, and tells `part` of those with several classes. If a
    /// missing cell agrees with every value, its row goes into each part. That may multiply the work instead of
    /// dividing it, and then nothing is pushed and the result is false.
    pub fn split(
        &mut self,
        group: Range<usize>,
        attribute: Attribute,
        mut part: impl FnMut(Range<usize>),
    ) -> Halt<bool> {
        let Self { discerner, rows, counts, present, lease } = self;
        let everywhere = discerner.coded.schema[attribute]
            .domain
            .missing()
            .filter(|_| matches!(discerner.demand, Demand::KnownCells));
        let everywhere = everywhere.map_or(usize::MAX, |missing| missing.index());
        with_codes!(&discerner.coded[attribute], |cells| {
            present.clear();
            for row in &rows[group.clone()] {
                let value = cells[row.index()].index();
                if counts[value] == 0 && value != everywhere {
                    present.push(value as u32);
                }
                counts[value] += 1;
            }
            let shared = counts.get_mut(everywhere).map_or(0, std::mem::take) as usize;
            let sizes = present.iter().map(|&value| counts[value as usize] as usize + shared);
            if shared > 0
                && (present.is_empty() || sizes.clone().map(|size| size.pow(2)).sum::<usize>() >= group.len().pow(2))
            {
                present.iter().for_each(|&value| counts[value as usize] = 0);
                return Ok(false);
            }
            let (top, total) = (rows.len(), sizes.sum());
            lease.reserve(rows, total)?;
            rows.resize(top + total, Row(0));
            let (old, new) = rows.split_at_mut(top);
            // Each count turns into where its part's next row goes.
            present
                .iter()
                .fold(0, |start, &value| start + shared as u32 + std::mem::replace(&mut counts[value as usize], start));
            for &row in &old[group] {
                let value = cells[row.index()].index();
                let mut put = |value: usize| (new[counts[value] as usize], counts[value]) = (row, counts[value] + 1);
                if value == everywhere { present.iter().for_each(|&value| put(value as usize)) } else { put(value) }
            }
            let mut start = 0;
            for &value in present.iter() {
                let end = std::mem::take(&mut counts[value as usize]) as usize;
                if discerner.class(new[start]) != discerner.class(new[end - 1]) {
                    part(top + start..top + end);
                }
                start = end;
            }
            Ok(true)
        })
    }
}
