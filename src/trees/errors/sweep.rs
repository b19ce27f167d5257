//! The best tree of depth one, for tables with too many values to count in pairs.
//!
//! Each attribute's items are sorted once. A subtable keeps its own items of that order, and two passes over them
//! judge every threshold.

use super::data::{Axis, Data, Kind};
use super::subtable::Subtable;
use crate::control::{Halt, Lease, Meter, Watch};
use crate::table::{Code, Value, with_codes};
use crate::trees::split::Split;

#[derive(Clone, Copy, Default)]
struct Cell {
    item: u32,
    class: u32,
    /// For an ordered attribute, the last of the values that share a position.
    value: Value,
}

fn has(bits: &[u64], cell: &Cell) -> bool {
    bits[cell.item as usize / 64] >> (cell.item % 64) & 1 == 1
}

/// Copies the cells of some items, without a jump. `kept` has one place to spare.
fn keep(cells: &[Cell], bits: &[u64], kept: &mut [Cell]) {
    let mut count = 0;
    for cell in cells {
        kept[count] = *cell;
        count += usize::from(has(bits, cell));
    }
}

fn by_attribute(data: &Data) -> impl Iterator<Item = &[Axis]> {
    data.axes.chunk_by(|a, b| a.attribute == b.attribute)
}

/// For each attribute that can split, all items by ascending value.
pub(super) struct Orders(Vec<Cell>);

impl Orders {
    pub fn new(data: &Data, lease: &mut Lease, watch: &Watch) -> Halt<Self> {
        let mut cells = lease.filled_large(Cell::default(), by_attribute(data).count() * data.items())?;
        for (axes, sorted) in by_attribute(data).zip(cells.chunks_mut(data.items())) {
            watch.check()?;
            let (field, codes) = (&data.cells.schema[axes[0].attribute], &data.cells[axes[0].attribute]);
            let mut next = codes.counts(field.domain.size());
            next.iter_mut().fold(0, |start, entry| start + std::mem::replace(entry, start));
            let mut class = 0;
            with_codes!(codes, |codes| {
                for (item, code) in codes.iter().enumerate() {
                    class += data.class_ends[class..].iter().take_while(|&&end| end <= item).count();
                    let value = Value::new(code.index());
                    sorted[next[code.index()]] = Cell { item: item as u32, class: class as u32, value };
                    next[code.index()] += 1;
                }
            });
            for index in (1..sorted.len()).rev().filter(|_| field.ordered) {
                if field.domain.position(sorted[index - 1].value) == field.domain.position(sorted[index].value) {
                    sorted[index - 1].value = sorted[index].value;
                }
            }
        }
        Ok(Self(cells))
    }
}

/// The best split found so far.
pub(super) struct Stump {
    pub errors: u32,
    pub split: Option<Split>,
    pub size: u32,
}

/// The working space of one thread.
#[derive(Default)]
pub(super) struct Sweeper {
    /// The parent whose parts are being solved, and its share of the orders.
    parent: Vec<u64>,
    narrowed: Vec<Cell>,
    cells: Vec<Cell>,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    counts: Vec<u32>,
    /// For each cell, the largest class from there on.
    tops: Vec<u32>,
}

impl Sweeper {
    /// Solves a part of `parent`, or all of it, with a split whose size is within the budget.
    pub fn solve(
        &mut self,
        (data, orders): (&Data, &Orders),
        (parent, part): (&Subtable, &Subtable),
        budget: u32,
        lease: &mut Lease,
        meter: &mut Meter,
    ) -> Halt<Stump> {
        if self.cells.is_empty() {
            (self.cells, self.pass.tops) =
                (lease.filled(Cell::default(), data.items() + 1)?, lease.filled(0, data.items())?);
        }
        let (all, among) = (data.items(), parent.items as usize);
        if among < all && self.parent != parent.bits {
            self.parent.clear();
            self.narrowed.clear();
            let len = orders.0.len() / all * among + 1;
            lease.reserve(&mut self.narrowed, len)?;
            self.narrowed.resize(len, Cell::default());
            for (index, cells) in orders.0.chunks(all).enumerate() {
                meter.spend(all)?;
                keep(cells, &parent.bits, &mut self.narrowed[index * among..]);
            }
            self.parent.clone_from(&parent.bits);
        }
        let mut best = Stump { errors: part.leaf, split: None, size: 0 };
        let source = if among < all { &self.narrowed } else { &orders.0 };
        for (axes, cells) in by_attribute(data).zip(source.chunks(among)) {
            keep(cells, &part.bits, &mut self.cells);
            for axis in axes {
                meter.spend(4 * among + part.counts.len())?;
                let cells = &self.cells[..part.items as usize];
                let (right, value, branches) = match axis.kind {
                    Kind::Chain { missing_low } => self.pass.thresholds(data, axis, cells, missing_low),
                    _ => self.pass.values(data, axis, cells, part, meter)?,
                };
                if part.items - right < best.errors && data.size_of_split(branches) <= budget {
                    let size = data.size_of_split(branches);
                    best = Stump { errors: part.items - right, split: Some(axis.split(value)), size };
                }
            }
            if best.errors == part.doomed {
                break;
            }
        }
        Ok(best)
    }
}

/// The number of cells that it takes to hold a leaf's fewest rows.
fn leaf_length<'a>(data: &Data, mut cells: impl Iterator<Item = &'a Cell>, rows: usize) -> Option<usize> {
    let mut wanted = (data.min_leaf as usize).saturating_sub(rows);
    if wanted == 0 {
        return Some(0);
    }
    let last = cells.position(|cell| {
        wanted -= rows_in(data, std::slice::from_ref(cell));
        wanted == 0
    });
    last.map(|last| last + 1)
}

fn rows_in(data: &Data, cells: &[Cell]) -> usize {
    data.firsts.as_ref().map_or(cells.len(), |firsts| cells.iter().filter(|cell| has(firsts, cell)).count())
}

impl Pass {
    /// Starts a count with these cells, and returns its largest class.
    fn start(&mut self, data: &Data, cells: &[Cell]) -> u32 {
        self.counts.clear();
        self.counts.resize(data.class_ends.len(), 0);
        cells.iter().map(|cell| add(&mut self.counts, cell)).max().unwrap_or(0)
    }

    /// The most items that a threshold gets right, the last value below it, and its two branches.
    fn thresholds(&mut self, data: &Data, axis: &Axis, cells: &[Cell], missing_low: bool) -> (u32, Value, usize) {
        let (known, missing) = cells.split_at(cells.partition_point(|cell| cell.value < data.missing(axis.attribute)));
        let (low, high) = if missing_low { (missing, &[][..]) } else { (&[][..], missing) };
        // The high side may start at these cells.
        let first = leaf_length(data, known.iter(), rows_in(data, low)).map_or(usize::MAX, |length| length.max(1));
        let end = leaf_length(data, known.iter().rev(), rows_in(data, high)).map_or(0, |n| known.len() + 1 - n.max(1));
        if first >= end {
            return (0, Value(0), 2);
        }
        let mut top = self.start(data, high);
        for (cell, slot) in known[first..].iter().zip(&mut self.tops[first..known.len()]).rev() {
            top = top.max(add(&mut self.counts, cell));
            *slot = top;
        }
        top = self.start(data, low);
        top = known[..first - 1].iter().map(|cell| add(&mut self.counts, cell)).fold(top, u32::max);
        let mut best = (0, Value(0), 2);
        for (pair, &above) in known[first - 1..end].windows(2).zip(&self.tops[first..end]) {
            top = top.max(add(&mut self.counts, &pair[0]));
            if (top + above) * u32::from(pair[0].value != pair[1].value) > best.0 {
                best = (top + above, pair[0].value, 2);
            }
        }
        best
    }

    /// The most items that a split by values gets right, its value, and its number of branches.
    fn values(
        &mut self,
        data: &Data,
        axis: &Axis,
        cells: &[Cell],
        part: &Subtable,
        meter: &mut Meter,
    ) -> Halt<(u32, Value, usize)> {
        let (mut best, mut sum, mut branches) = ((0, Value(0), 2), Some(0), 0);
        let skipped = cells.partition_point(|cell| cell.value < axis.values[0]);
        self.start(data, &[]);
        for group in cells[skipped..].chunk_by(|a, b| a.value == b.value) {
            let top = group.iter().map(|cell| add(&mut self.counts, cell)).max().unwrap_or(0);
            let (value, rows) = (group[0].value, rows_in(data, group) as u32);
            if axis.kind == Kind::Each {
                (sum, branches) = (sum.filter(|_| rows >= data.min_leaf).map(|sum| sum + top), branches + 1);
            } else if rows.min(part.rows - rows) >= data.min_leaf && axis.values.last() >= Some(&value) {
                meter.spend(part.counts.len())?;
                let rest = part.counts.iter().zip(&self.counts).map(|(all, own)| all - own).max().unwrap_or(0);
                best = if top + rest > best.0 { (top + rest, value, 2) } else { best };
            }
            group.iter().for_each(|cell| self.counts[cell.class as usize] = 0);
        }
        Ok(if branches > 1 { (sum.unwrap_or(0), Value(0), branches) } else { best })
    }
}

/// Counts a cell, and returns the count of its class.
#[inline(always)]
fn add(counts: &mut [u32], cell: &Cell) -> u32 {
    counts[cell.class as usize] += 1;
    counts[cell.class as usize]
}
