//! What the engines work on: the codes of every attribute, and the decisions of every row.

use std::sync::Arc;

use super::{Attribute, Codes, Row, Schema, Value};
use crate::control::{Halt, Watch};

/// The attributes of a table in one view, a column of codes each. Cloning it shares the cells.
#[derive(Clone, Debug)]
pub(crate) struct Coded {
    pub schema: Arc<Schema>,
    pub codes: Arc<[Arc<Codes>]>,
    pub rows: usize,
}

impl std::ops::Index<Attribute> for Coded {
    type Output = Codes;

    #[inline]
    fn index(&self, attribute: Attribute) -> &Codes {
        &self.codes[attribute.index()]
    }
}

impl Coded {
    /// The number of attributes.
    pub fn width(&self) -> usize {
        self.codes.len()
    }

    pub fn attributes(&self) -> impl ExactSizeIterator<Item = Attribute> + DoubleEndedIterator + Clone + use<> {
        self.schema.attributes()
    }

    /// A bound on the attribute's codes. Not every value below it need occur.
    #[inline]
    pub fn values(&self, attribute: Attribute) -> usize {
        self.schema[attribute].domain.size()
    }

    /// The given rows, in that order, under the same schema.
    pub fn gather(&self, rows: &[Row], watch: &Watch) -> Halt<Self> {
        let gather = |(): &mut (), index: usize| Ok(Arc::new(self.codes[index].gather(rows)?));
        let codes = watch.map(self.width(), self.width() * rows.len() / 2, || (), gather)?;
        Ok(Self { schema: self.schema.clone(), codes: codes.into(), rows: rows.len() })
    }
}

/// The set of decisions of each row. Rows with the same set have the same *label*.
#[derive(Clone, Debug)]
pub(crate) struct Decisions {
    /// The label of each row. In a one-valued table it is the index of the row's decision.
    pub labels: Vec<u32>,
    /// The ascending, nonempty set that each label stands for.
    pub sets: Vec<Box<[Value]>>,
}

impl Decisions {
    #[inline]
    pub fn set(&self, label: u32) -> &[Value] {
        &self.sets[label as usize]
    }

    pub fn is_many_valued(&self) -> bool {
        self.sets.iter().any(|set| set.len() > 1)
    }

    /// For each of the `count` single decisions, how many of the rows have it.
    pub fn counts(&self, count: usize, rows: impl IntoIterator<Item = Row>) -> Vec<usize> {
        let mut counts = vec![0; count];
        rows.into_iter().flat_map(|row| self.set(self.labels[row.index()])).for_each(|d| counts[d.index()] += 1);
        counts
    }
}
