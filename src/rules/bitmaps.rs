//! The rows that meet each condition, as columns of bits.
//!
//! Only so many columns are stored for an attribute: those of its common values, or of evenly spaced thresholds.
//! Any other is made on demand from the rows sorted by value, so memory stays linear in the cells.

use std::borrow::Cow;
use std::ops::Range;

use super::rowset::{RowSet, insert};
use crate::control::{Halt, Lease, Watch};
use crate::table::{Attribute, Code, Coded, Field, Groups, Row, Test, Value, with_codes};

/// An attribute with at most this many values has a column for each; otherwise a value needs this fraction of the rows.
const COMMON: usize = 128;
/// The most thresholds of an attribute that have a column.
const THRESHOLDS: usize = 32;
const NOT_STORED: u32 = u32::MAX;

/// How a condition in codes compares a cell with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    Is,
    IsNot,
    Above,
    AtMost,
}

impl Relation {
    /// The test of a cell against a value, or against the threshold that stands for it.
    pub fn test(self, value: Value, threshold: impl FnOnce() -> f64) -> Test {
        match self {
            Self::Is => Test::Is(value),
            Self::IsNot => Test::IsNot(value),
            Self::Above => Test::Above(threshold()),
            Self::AtMost => Test::AtMost(threshold()),
        }
    }
}

/// A condition in codes. A missing cell is neither above a value nor at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal {
    pub attribute: Attribute,
    pub relation: Relation,
    pub value: Value,
}

/// What is stored of one attribute.
pub(crate) struct Layout {
    /// Whether its columns are `AtMost` ones. The missing value has an `Is` column either way.
    pub ordered: bool,
    /// Its part of [`Bitmaps::stored`], by ascending value.
    pub stored: Range<usize>,
    /// The column of the missing value.
    pub missing: Option<usize>,
    /// The most rows that hold a value with no column, if the attribute has such values.
    pub most_unstored: Option<u32>,
    /// The column of each value.
    slots: Vec<u32>,
    /// The rows of each value, unless every value has a column.
    by_value: Option<Groups>,
}

impl Layout {
    /// The stored column of a value.
    #[inline(always)]
    pub fn slot(&self, value: Value) -> Option<usize> {
        Some(self.slots[value.index()]).filter(|&slot| slot != NOT_STORED).map(|slot| slot as usize)
    }
}

/// The columns of one view of some rows.
pub(crate) struct Bitmaps<'w> {
    pub coded: Coded,
    /// The length of a column.
    pub words: usize,
    /// The conditions that have a stored column.
    pub stored: Vec<Literal>,
    pub layouts: Vec<Layout>,
    bits: Vec<u64>,
    lease: Lease<'w>,
}

/// Whether thresholds can tell each value of an attribute from the next.
fn takes_thresholds(field: &Field) -> bool {
    let positions = Value::all(field.domain.known()).map(|value| field.domain.position(value));
    field.ordered && positions.len() > 1 && positions.is_sorted_by(|low, high| low < high)
}

/// The values that get a column, from the number of rows that hold each. The missing one always does.
fn stored_values(counts: &[usize], known: usize, ordered: bool) -> Vec<Value> {
    let (rows, mut since) = (counts.iter().sum::<usize>(), 0);
    let chosen = |value: &Value| match value.index() {
        index if index == known => true,
        index if !ordered => known <= COMMON || counts[index] * COMMON >= rows,
        index if index + 1 == known => false,
        index => {
            since += counts[index];
            let due = known <= THRESHOLDS + 1 || since * THRESHOLDS >= rows || index + 2 == known;
            since *= usize::from(!due);
            due
        }
    };
    Value::all(counts.len()).filter(chosen).collect()
}

impl<'w> Bitmaps<'w> {
    /// The columns of every attribute. Ordered ones are treated as symbols unless `thresholds` is set.
    pub fn new(coded: Coded, thresholds: bool, watch: &'w Watch) -> Halt<Self> {
        let (words, mut meter) = (coded.rows.div_ceil(64), watch.meter());
        let mut bitmaps =
            Self { coded, words, stored: Vec::new(), layouts: Vec::new(), bits: Vec::new(), lease: watch.lease() };
        for attribute in bitmaps.coded.attributes() {
            bitmaps.add(attribute, thresholds && takes_thresholds(&bitmaps.coded.schema[attribute]))?;
            meter.spend(4 * bitmaps.coded.rows + 100)?;
        }
        Ok(bitmaps)
    }

    fn add(&mut self, attribute: Attribute, ordered: bool) -> Halt {
        let (domain, codes, words) = (&self.coded.schema[attribute].domain, &self.coded[attribute], self.words);
        let (counts, known, first) = (codes.counts(domain.size()), domain.known(), self.stored.len());
        let values = stored_values(&counts, known, ordered);
        let mut slots = self.lease.filled(NOT_STORED, counts.len())?;
        for &value in &values {
            let relation = if ordered && value.index() < known { Relation::AtMost } else { Relation::Is };
            slots[value.index()] = self.stored.len() as u32;
            self.stored.push(Literal { attribute, relation, value });
        }
        // A row goes into the column of the first threshold that it meets, and each column then takes in the last.
        let mut first_met = slots.clone();
        if ordered {
            (1..known).rev().for_each(|value| first_met[value - 1] = first_met[value - 1].min(first_met[value]));
        }
        self.lease.reserve(&mut self.bits, values.len() * words)?;
        self.bits.resize(self.stored.len() * words, 0);
        with_codes!(codes, |cells| {
            for (row, cell) in cells.iter().enumerate().filter(|(_, cell)| first_met[cell.index()] != NOT_STORED) {
                self.bits[first_met[cell.index()] as usize * words + row / 64] |= 1 << (row % 64);
            }
        });
        for slot in (first + 1..self.stored.len()).filter(|&slot| self.stored[slot].relation == Relation::AtMost) {
            (slot * words..(slot + 1) * words).for_each(|at| self.bits[at] |= self.bits[at - words]);
        }
        let mut by_value = None;
        if values.len() + usize::from(ordered) < counts.len() {
            let (mut rows, mut ends) = (self.lease.filled(Row(0), codes.len())?, self.lease.filled(0, counts.len())?);
            (1..counts.len()).for_each(|value| ends[value] = ends[value - 1] + counts[value - 1] as u32);
            for row in Row::all(codes.len()) {
                let end = &mut ends[codes.get(row).index()];
                (rows[*end as usize], *end) = (row, *end + 1);
            }
            by_value = Some(Groups { rows, ends });
        }
        let missing = domain.missing().map(|value| slots[value.index()] as usize);
        let unstored = counts.iter().zip(&slots).filter(|&(_, &slot)| slot == NOT_STORED && by_value.is_some());
        let most_unstored = unstored.map(|(&count, _)| count as u32).max();
        self.layouts.push(Layout {
            ordered,
            stored: first..self.stored.len(),
            missing,
            most_unstored,
            slots,
            by_value,
        });
        Ok(())
    }

    /// The column of one of the [`stored`](Self::stored) conditions.
    #[inline(always)]
    pub fn slot(&self, slot: usize) -> &[u64] {
        &self.bits[slot * self.words..][..self.words]
    }

    /// The stored column of a value, or else the rows that hold it.
    #[inline(always)]
    pub fn lookup(&self, attribute: Attribute, value: Value) -> Result<&[u64], &[Row]> {
        let layout = &self.layouts[attribute.index()];
        match layout.slot(value) {
            None => Err(layout.by_value.as_ref().map_or(&[], |groups| groups.get(value.index()))),
            Some(slot) => Ok(self.slot(slot)),
        }
    }

    /// The stored column of a condition or of its opposite; for a threshold that has none, that of the next wider one.
    pub fn slot_around(&self, Literal { attribute, relation, value }: Literal) -> Option<usize> {
        let layout = &self.layouts[attribute.index()];
        let below = || layout.stored.start + self.stored[layout.stored.clone()].partition_point(|s| s.value < value);
        match (layout.slot(value), relation) {
            (None, Relation::AtMost) => Some(below()),
            (None, Relation::Above) => below().checked_sub(1).filter(|slot| layout.stored.contains(slot)),
            (slot, _) => slot,
        }
    }

    /// The rows whose cell is missing, if the attribute has such a value.
    pub fn missing(&self, attribute: Attribute) -> Option<&[u64]> {
        self.layouts[attribute.index()].missing.map(|slot| self.slot(slot))
    }

    /// The rows that meet a condition. The bits after the last row may be set.
    pub fn column(&self, literal: Literal) -> Cow<'_, [u64]> {
        let Literal { attribute, relation, value } = literal;
        let mut column = self.lookup(attribute, value).map_or_else(|_| self.unstored(literal).into(), Cow::Borrowed);
        if matches!(relation, Relation::IsNot | Relation::Above) {
            column = column.iter().map(|word| !word).collect();
        }
        if let (Relation::Above, Some(missing)) = (relation, self.missing(attribute)) {
            column.to_mut().iter_mut().zip(missing).for_each(|(word, missing)| *word &= !missing);
        }
        column
    }

    /// The column that a value would have if it were stored.
    fn unstored(&self, Literal { attribute, relation, value }: Literal) -> Vec<u64> {
        let lowest = if matches!(relation, Relation::Is | Relation::IsNot) { value.0 } else { 0 };
        let mut column = vec![0; self.words];
        for value in (lowest..=value.0).rev() {
            match self.lookup(attribute, Value(value)) {
                Err(rows) => rows.iter().for_each(|&row| insert(&mut column, row)),
                Ok(below) => return column.iter().zip(below).map(|(word, below)| word | below).collect(),
            }
        }
        column
    }

    /// The rows of a set that hold a value, of an attribute that is treated as symbols.
    #[inline(always)]
    pub fn narrow(&self, set: &RowSet, attribute: Attribute, value: Value) -> RowSet {
        match self.lookup(attribute, value) {
            Ok(column) => set.within(column),
            Err(rows) if 4 * rows.len() < set.len() => rows.iter().copied().filter(|&row| set.contains(row)).collect(),
            Err(_) => set.rows().filter(|&row| self.coded[attribute].get(row) == value).collect(),
        }
    }
}
