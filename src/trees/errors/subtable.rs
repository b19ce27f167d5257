//! Sets of items, and what their class counts alone say about their errors.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into a kernel")]

use super::data::{Axis, Data, Kind};
use crate::bits::counts::count_ones;
use crate::control::{Halt, Meter};
use crate::table::{Attribute, Value};
use crate::trees::split::{Shape, Split};

/// Up to this many words a subtable is known by its items, which finds every equal one. Beyond, that would take too
/// much memory, and it is known by the conditions that led to it.
const LONGEST_KEY: usize = 64;

/// The items that reach a node.
#[derive(Clone)]
pub(super) struct Subtable {
    pub bits: Vec<u64>,
    /// The items of each class.
    pub counts: Vec<u32>,
    pub items: u32,
    pub rows: u32,
    /// The errors of a leaf, and those that no tree avoids.
    pub leaf: u32,
    pub doomed: u32,
    /// The sorted conditions that led here, if they are its key.
    path: Vec<u64>,
}

impl Subtable {
    /// What the cache knows it by. Equal keys mean equal items.
    pub fn key(&self) -> &[u64] {
        if self.bits.len() <= LONGEST_KEY { &self.bits } else { &self.path }
    }

    /// The items outside the largest classes, which a tree with so few leaves cannot name.
    pub fn beyond(&self, leaves: usize, scratch: &mut Vec<u32>) -> u32 {
        if self.counts.len() <= leaves {
            return 0;
        }
        scratch.clone_from(&self.counts);
        let mut classes = 0;
        for &count in &self.counts {
            scratch[classes] = count;
            classes += usize::from(count > 0);
        }
        if classes <= leaves { 0 } else { scratch[..classes].select_nth_unstable(classes - leaves).0.iter().sum() }
    }
}

impl Data {
    /// All the items.
    pub fn whole(&self) -> Subtable {
        let mut bits = vec![u64::MAX; self.words];
        bits[self.words - 1] >>= 64 * self.words - self.items();
        let mut counts = vec![0; self.class_ends.len()];
        self.count_classes(&bits, &mut counts);
        self.subtable(bits, counts, Vec::new())
    }

    #[inline(always)]
    fn count_classes(&self, bits: &[u64], counts: &mut [u32]) {
        let (mut word, mut in_words, mut before) = (0, 0, 0);
        for class in 0..counts.len() {
            let end = self.class_ends[class];
            if word < end / 64 {
                in_words += count_ones(&bits[word..end / 64], &bits[word..], |own, _| own);
                word = end / 64;
            }
            let total =
                in_words + if word < bits.len() { (bits[word] & ((1 << (end % 64)) - 1)).count_ones() } else { 0 };
            (counts[class], before) = (total - before, total);
        }
    }

    #[inline(always)]
    fn subtable(&self, bits: Vec<u64>, counts: Vec<u32>, path: Vec<u64>) -> Subtable {
        let (mut items, mut largest) = (0, 0);
        for &count in &counts {
            (items, largest) = (items + count, count.max(largest));
        }
        let rows = if let Some(firsts) = &self.firsts { count_ones(&bits, firsts, |a, b| a & b) } else { items };
        let doomed = if let Some(doomed) = &self.doomed { count_ones(&bits, doomed, |a, b| a & b) } else { 0 };
        Subtable { bits, counts, items, rows, leaf: items - largest, doomed, path }
    }

    /// How pure a feature leaves the items that have it, and the others; `None` if either are none. The sum over the
    /// parts of a split grows as their Gini index falls. `scratch` is any subtable, and is none afterwards.
    #[inline(always)]
    pub fn purity(&self, parent: &Subtable, axis: &Axis, value: Value, scratch: &mut Subtable) -> Option<[f64; 2]> {
        scratch.bits.copy_from_slice(&parent.bits);
        self.select(&mut scratch.bits, axis.attribute, value, axis.kind == Kind::Chain { missing_low: true });
        self.count_classes(&scratch.bits, &mut scratch.counts);
        let (mut items, mut squares) = (0, [0; 2]);
        for class in 0..parent.counts.len() {
            let (own, other) = (scratch.counts[class], parent.counts[class] - scratch.counts[class]);
            items += own;
            squares = [squares[0] + u64::from(own).pow(2), squares[1] + u64::from(other).pow(2)];
        }
        let purities = [squares[0] as f64 / f64::from(items), squares[1] as f64 / f64::from(parent.items - items)];
        (0 < items && items < parent.items).then_some(purities)
    }

    /// The path of a parent with one more condition.
    fn path(&self, parent: &Subtable, attribute: Attribute, value: Value, flags: [bool; 2]) -> Vec<u64> {
        if self.words <= LONGEST_KEY {
            return Vec::new();
        }
        let condition = u64::from(attribute.0) << 34 | u64::from(flags[0]) << 33 | u64::from(flags[1]) << 32;
        let mut path = [&parent.path[..], &[condition | u64::from(value.0)]].concat();
        path.sort_unstable();
        path
    }

    #[inline(always)]
    fn side(&self, parent: &Subtable, attribute: Attribute, value: Value, missing_low: bool) -> Subtable {
        let (mut bits, mut counts) = (parent.bits.clone(), parent.counts.clone());
        self.select(&mut bits, attribute, value, missing_low);
        self.count_classes(&bits, &mut counts);
        self.subtable(bits, counts, self.path(parent, attribute, value, [missing_low, false]))
    }

    /// The parts of a split, in the order of its branches. Those of a binary split may be empty.
    #[inline(always)]
    pub fn divide(&self, parent: &Subtable, split: Split, meter: &mut Meter) -> Halt<Vec<Subtable>> {
        let attribute = split.attribute;
        let (value, missing_low) = match split.shape {
            Shape::One(value) => (value, false),
            Shape::UpTo { last, missing_low } => (last, missing_low),
            Shape::Each => {
                let axis = &self.axes[self.axes.partition_point(|axis| axis.attribute < attribute)];
                if axis.kind == Kind::Each {
                    let mut parts = Vec::new();
                    for &value in &axis.values {
                        meter.spend(self.work(attribute))?;
                        let part = self.side(parent, attribute, value, false);
                        parts.extend((part.items > 0).then_some(part));
                    }
                    return Ok(parts);
                }
                (axis.values[0], false)
            }
        };
        meter.spend(self.work(attribute))?;
        let first = self.side(parent, attribute, value, missing_low);
        let (mut bits, mut counts) = (parent.bits.clone(), parent.counts.clone());
        for word in 0..bits.len() {
            bits[word] ^= first.bits[word];
        }
        for class in 0..counts.len() {
            counts[class] -= first.counts[class];
        }
        let second = self.subtable(bits, counts, self.path(parent, attribute, value, [missing_low, true]));
        Ok(vec![first, second])
    }

    /// Whether parts make a split that a tree may have.
    pub fn allows(&self, parts: &[Subtable]) -> bool {
        parts.len() > 1 && parts.iter().all(|part| part.rows >= self.min_leaf)
    }
}
