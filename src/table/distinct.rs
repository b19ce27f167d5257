//! The different rows of a table, which is what the exact notions of test, rule and tree speak of.

use super::{Coded, Groups, Partition, Row};
use crate::control::{Halt, Watch, try_vec};

/// Rows merged with their equals. Distinct rows are numbered in the order in which they first appear.
#[derive(Clone, Debug)]
pub(crate) struct Distinct {
    /// One row for each distinct row.
    pub coded: Coded,
    /// For each distinct row, the rows of the table that equal it.
    pub copies: Groups,
}

impl Distinct {
    /// Merges all rows of a view.
    pub fn of(coded: &Coded, watch: &Watch) -> Halt<Self> {
        Self::of_rows(coded, Row::all(coded.rows), watch)
    }

    /// Merges the given rows of a view. The cells are shared, not copied, if those are all its rows and all differ.
    pub fn of_rows(coded: &Coded, rows: impl ExactSizeIterator<Item = Row>, watch: &Watch) -> Halt<Self> {
        let mut partition = Partition::whole(rows)?;
        partition.refine(coded, &coded.attributes().collect::<Vec<_>>(), watch)?;
        let copies = partition.groups()?;
        let firsts = || copies.iter().map(|rows| rows[0]);
        let coded =
            if firsts().eq(Row::all(coded.rows)) { coded.clone() } else { coded.gather(&try_vec(firsts())?, watch)? };
        Ok(Self { coded, copies })
    }

    /// The number of distinct rows.
    pub fn len(&self) -> usize {
        self.coded.rows
    }
}
