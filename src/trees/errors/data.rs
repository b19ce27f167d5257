//! The table as the search sees it: items sorted by class, and the yes-or-no features that its splits are made of.
//!
//! An item is a row with one of its decisions. A leaf gets one item of a row right exactly if it gets the row right,
//! so rows with several decisions only add a constant to the errors.

use std::ops::Range;

use crate::control::{Halt, Lease, Watch};
use crate::table::{Attribute, Code, Coded, Row, Value, Verdict, with_codes};
use crate::trees::split::{Shape, Split};
use crate::trees::{Splits, Subject, TreeConfig};

/// The budget of a tree whose size is free.
pub(super) const UNLIMITED: u32 = u32::MAX;
/// An attribute with more values than this has its bit columns made when they are needed.
const MOST_STORED_COLUMNS: usize = 512;

/// How the features of an [`Axis`] make splits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Each feature is one value, and a split against the others.
    Rest,
    /// Each feature is one value, and together they are one split.
    Each,
    /// Each feature is the values up to one, and a split against the later ones.
    Chain { missing_low: bool },
}

/// Features of one attribute.
pub(super) struct Axis {
    pub attribute: Attribute,
    pub kind: Kind,
    /// The value of each feature, ascending.
    pub values: Vec<Value>,
    /// The number of features before these.
    pub first: usize,
    /// Whether a split of two values is to be shown with a branch for each.
    multiway: bool,
}

impl Axis {
    pub fn features(&self) -> Range<usize> {
        self.first..self.first + self.values.len()
    }

    /// The split that the feature of this value belongs to.
    pub fn split(&self, value: Value) -> Split {
        let shape = match self.kind {
            Kind::Chain { missing_low } => Shape::UpTo { last: value, missing_low },
            _ if self.multiway => Shape::Each,
            _ => Shape::One(value),
        };
        Split { attribute: self.attribute, shape }
    }

    /// The features that a value has. `missing` is the value of missing cells.
    pub fn of_value(&self, value: Value, missing: Value) -> Range<usize> {
        let (start, end) = (self.first + self.values.partition_point(|&other| other < value), self.features().end);
        match self.kind {
            Kind::Chain { missing_low: true } if value == missing => self.features(),
            Kind::Chain { .. } => start..end,
            _ => start..start + usize::from(self.values.get(start - self.first) == Some(&value)),
        }
    }
}

/// What all threads of a search share.
pub(super) struct Data {
    /// The cells of the items.
    pub cells: Coded,
    /// Where the items of each class end.
    pub class_ends: Vec<usize>,
    /// The words in a set of items.
    pub words: usize,
    /// Items that every tree gets wrong, if there are any: those outside the majority of their equals.
    pub doomed: Option<Vec<u64>>,
    /// One item of each row, if some rows have several.
    pub firsts: Option<Vec<u64>>,
    pub axes: Vec<Axis>,
    /// For each attribute, the items of each value; for an ordered one, those of the known values up to each.
    columns: Vec<Vec<u64>>,
    /// The most branches that a split has.
    pub arity: u32,
    pub min_leaf: u32,
    /// Whether the size of a tree is its number of nodes less one. Otherwise it is its number of leaves less one.
    pub sized_by_nodes: bool,
}

impl Data {
    pub fn new(subject: &Subject, config: &TreeConfig, lease: &mut Lease, watch: &Watch) -> Halt<Self> {
        let (table, coded) = (&subject.table, subject.table.numeric());
        let counts = table.decisions().counts(coded.schema.decisions.size(), Row::all(table.rows()));
        let mut items = 0;
        let mut next: Vec<usize> = counts.iter().map(|count| (items, items += count).0).collect();
        let words = items.div_ceil(64);
        let (mut rows, mut doomed, mut firsts) = (lease.filled(Row(0), items)?, vec![0; words], vec![0; words]);
        for (copies, &class) in subject.distinct.copies.iter().zip(&subject.goal.classes) {
            for &row in copies {
                for (place, &decision) in table.decisions_of(row).iter().enumerate() {
                    let item = next[decision.index()];
                    (rows[item], next[decision.index()]) = (row, item + 1);
                    let outvoted = subject.goal.verdicts[class as usize] != Verdict::Is(decision);
                    doomed[item / 64] |= u64::from(outvoted) << (item % 64);
                    firsts[item / 64] |= u64::from(place == 0) << (item % 64);
                }
            }
        }
        lease.charge(items * coded.width())?;
        let mut data = Self {
            cells: coded.gather(&rows, watch)?,
            class_ends: next,
            words,
            doomed: doomed.iter().any(|&word| word != 0).then_some(doomed),
            firsts: (items > table.rows()).then_some(firsts),
            axes: Vec::new(),
            columns: Vec::new(),
            arity: 2,
            min_leaf: config.min_leaf.unwrap_or(1).min(table.rows()) as u32,
            sized_by_nodes: false,
        };
        for attribute in coded.attributes() {
            watch.check()?;
            data.add_axes(attribute, config.splits, lease)?;
            data.add_columns(attribute, lease)?;
        }
        Ok(data)
    }

    fn add_axes(&mut self, attribute: Attribute, splits: Splits, lease: &mut Lease) -> Halt {
        let field = self.cells.schema[attribute].clone();
        let present = self.cells[attribute].present(field.domain.size());
        lease.charge(2 * size_of::<Value>() * present.len())?;
        let mut values: Vec<_> = Value::all(present.len()).filter(|value| present[value.index()]).collect();
        if values.len() < 2 {
            return Ok(());
        }
        let multiway = splits == Splits::Multiway && !field.ordered;
        let mut add = |kind, values: Vec<Value>| {
            let first = self.axes.last().map_or(0, |axis| axis.features().end);
            self.axes.extend((!values.is_empty()).then_some(Axis { attribute, kind, values, first, multiway }));
        };
        if field.ordered {
            let missing = values.pop_if(|last| Some(*last) == field.domain.missing());
            let apart = |pair: &&[Value]| field.domain.position(pair[0]) < field.domain.position(pair[1]);
            let lasts: Vec<_> = values.windows(2).filter(apart).map(|pair| pair[0]).collect();
            if let Some(missing) = missing {
                add(Kind::Rest, vec![missing]);
                add(Kind::Chain { missing_low: true }, lasts.clone());
            }
            add(Kind::Chain { missing_low: false }, lasts);
        } else if values.len() == 2 {
            add(Kind::Rest, vec![values[0]]);
        } else if multiway {
            self.arity = self.arity.max(values.len() as u32);
            add(Kind::Each, values);
        } else {
            add(Kind::Rest, values);
        }
        Ok(())
    }

    fn add_columns(&mut self, attribute: Attribute, lease: &mut Lease) -> Halt {
        let (field, words) = (&self.cells.schema[attribute], self.words);
        let stored = (field.domain.size() <= MOST_STORED_COLUMNS).then(|| lease.filled(0, field.domain.size() * words));
        let mut columns = stored.transpose()?.unwrap_or_default();
        if !columns.is_empty() {
            with_codes!(&self.cells[attribute], |cells| {
                for (item, cell) in cells.iter().enumerate() {
                    columns[cell.index() * words + item / 64] |= 1 << (item % 64);
                }
            });
            for word in words..if field.ordered { field.domain.known() * words } else { 0 } {
                columns[word] |= columns[word - words];
            }
        }
        self.columns.push(columns);
        Ok(())
    }

    pub fn items(&self) -> usize {
        self.cells.rows
    }

    pub fn items_of(&self, class: usize) -> Range<usize> {
        class.checked_sub(1).map_or(0, |before| self.class_ends[before])..self.class_ends[class]
    }

    pub fn features(&self) -> usize {
        self.axes.last().map_or(0, |axis| axis.features().end)
    }

    /// The value of an attribute's missing cells, whether or not it has any.
    pub fn missing(&self, attribute: Attribute) -> Value {
        Value::new(self.cells.schema[attribute].domain.known())
    }

    /// What a split with this many branches adds to the size of a tree.
    pub fn size_of_split(&self, branches: usize) -> u32 {
        branches as u32 - u32::from(!self.sized_by_nodes)
    }

    /// Keeps the items of `bits` that have this value. For a known value of an ordered attribute they are those up to
    /// it, and the missing ones too if `missing_low`.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into a kernel")]
    pub fn select(&self, bits: &mut [u64], attribute: Attribute, value: Value, missing_low: bool) {
        let columns = &self.columns[attribute.index()];
        let more = if missing_low { self.missing(attribute) } else { value };
        if !columns.is_empty() {
            let own = &columns[value.index() * self.words..][..bits.len()];
            let more = columns.get(more.index() * self.words..(more.index() + 1) * self.words).unwrap_or(own);
            for word in 0..bits.len() {
                bits[word] &= own[word] | more[word];
            }
            return;
        }
        let low = if self.cells.schema[attribute].ordered && value != self.missing(attribute) { 0 } else { value.0 };
        with_codes!(&self.cells[attribute], |cells| {
            for word in 0..bits.len() {
                let (cells, mut passing) = (&cells[64 * word..cells.len().min(64 * word + 64)], 0);
                for bit in 0..cells.len() {
                    let cell = cells[bit].index() as u32;
                    passing |= u64::from((cell.wrapping_sub(low) <= value.0 - low) | (cell == more.0)) << bit;
                }
                bits[word] &= passing;
            }
        });
    }

    /// The steps that [`select`](Self::select) takes, with the counting that follows it.
    pub fn work(&self, attribute: Attribute) -> usize {
        let per_word = if self.columns[attribute.index()].is_empty() { 64 } else { 4 };
        200 + per_word * self.words + 4 * self.class_ends.len()
    }
}
