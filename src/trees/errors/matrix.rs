//! Counting, for each class, the items of a subtable that have each pair of features.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into a kernel")]

use std::ops::Range;

use super::data::Data;
use crate::bits::counts::{BLOCK, Block, Blocks, Lane, MOST_NIBBLES, TILE, count_shared};
use crate::control::{Halt, Lease, Meter, Watch};
use crate::table::{Code, Value, with_codes};

/// With more counters than this, sweeping the attributes is faster.
const MOST_COUNTERS: usize = 1 << 23;
/// The groups of four items that are gathered before they are counted.
const BATCH: usize = 8 * MOST_NIBBLES;

/// For each item, a byte for each feature: 1 if it has it. A row of zeros comes last.
pub(super) struct Matrix {
    cells: Vec<Block<u8>>,
    pub blocks: usize,
}

impl Matrix {
    /// Whether pairs are the way to solve this table. It does not depend on the threads, since the two ways may break
    /// ties differently.
    pub fn suits(data: &Data, watch: &Watch) -> bool {
        let features = data.features().next_multiple_of(BLOCK);
        let counters = features.saturating_mul(features).saturating_mul(data.class_ends.len());
        let fits = |limit| 32 * counters + 2 * features * (data.items() + BATCH) <= limit;
        (1..=MOST_COUNTERS).contains(&counters) && watch.memory_limit().is_none_or(fits)
    }

    pub fn new(data: &Data, lease: &mut Lease, watch: &Watch) -> Halt<Self> {
        let blocks = data.features().div_ceil(BLOCK);
        let mut cells = lease.filled_large(Block::default(), blocks * (data.items() + 1))?;
        let of_values = data.axes.iter().map(|axis| {
            let values = Value::all(data.cells.values(axis.attribute));
            values.map(|value| axis.of_value(value, data.missing(axis.attribute))).collect::<Vec<_>>()
        });
        let of_values: Vec<_> = of_values.collect();
        const STRETCH: usize = 256;
        for (stretch, rows) in cells.chunks_mut(STRETCH * blocks.max(1)).enumerate() {
            watch.check()?;
            for (axis, of_value) in data.axes.iter().zip(&of_values) {
                with_codes!(&data.cells[axis.attribute], |codes| {
                    for (row, code) in rows.chunks_mut(blocks).zip(&codes[stretch * STRETCH..]) {
                        of_value[code.index()].clone().for_each(|feature| row[feature / BLOCK].0[feature % BLOCK] = 1);
                    }
                });
            }
        }
        Ok(Self { cells, blocks })
    }
}

/// What counting needs besides the items.
pub(super) struct Job<'a, 'w> {
    pub data: &'a Data,
    pub matrix: &'a Matrix,
    pub vector: bool,
    pub lease: &'a mut Lease<'w>,
    pub meter: &'a mut Meter<'w>,
}

/// The counts of one set of items, for a list of classes.
pub(super) struct Counts<L> {
    /// The items; empty while the counts are of none.
    pub bits: Vec<u64>,
    /// By block and class, the items that have each feature.
    pub singles: Vec<Block<L>>,
    /// The same among the items of each feature in turn.
    pub pairs: Vec<Block<L>>,
}

impl<L> Default for Counts<L> {
    fn default() -> Self {
        Self { bits: Vec::new(), singles: Vec::new(), pairs: Vec::new() }
    }
}

/// Items that wait to be counted.
#[derive(Default)]
pub(super) struct Batch {
    /// For each block, [`BATCH`] groups of four items.
    nibbles: Vec<Block<u8>>,
    runs: Vec<Run>,
}

/// Some groups of a batch that have one class.
struct Run {
    /// The place of the class in the list.
    class: usize,
    groups: Range<usize>,
    /// Whether they are the first of their class.
    fresh: bool,
}

impl<L: Lane> Counts<L> {
    /// Makes these the counts of `bits`, whose items all have one of the classes.
    pub fn count(
        &mut self,
        isa: impl Blocks,
        bits: &[u64],
        classes: &[usize],
        batch: &mut Batch,
        job: &mut Job,
    ) -> Halt {
        if self.bits == bits {
            return Ok(());
        }
        self.bits.clear();
        let (data, matrix) = (job.data, job.matrix);
        let row = matrix.blocks * classes.len();
        if let Some(more) = (data.features().next_multiple_of(TILE) * row).checked_sub(self.pairs.len()) {
            job.lease.reserve(&mut self.pairs, more)?;
            self.pairs.resize(self.pairs.len() + more, Block::default());
        }
        self.singles.resize(row, Block::default());
        batch.nibbles.resize(BATCH * matrix.blocks, Block::default());
        batch.runs.clear();
        for (place, &class) in classes.iter().enumerate() {
            let (mut items, mut fresh) = (data.items_of(class), true);
            while fresh || !items.is_empty() {
                let start = batch.runs.last().map_or(0, |run| run.groups.end);
                let nibbles = &mut batch.nibbles[start..];
                let end = start
                    + isa.run(
                        #[inline(always)]
                        || gather(isa, matrix, bits, &mut items, nibbles),
                    );
                batch.runs.push(Run { class: place, groups: start..end, fresh: std::mem::take(&mut fresh) });
                if end + MOST_NIBBLES > BATCH || (items.is_empty() && place + 1 == classes.len()) {
                    job.meter.spend(end * data.features() * matrix.blocks / 4 + bits.len())?;
                    isa.run(
                        #[inline(always)]
                        || self.add(isa, batch, data.features(), classes.len()),
                    );
                    batch.runs.clear();
                }
            }
        }
        self.bits.extend_from_slice(bits);
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, isa: impl Blocks, batch: &Batch, features: usize, classes: usize) {
        let blocks = batch.nibbles.len() / BATCH;
        for run in &batch.runs {
            for block in 0..blocks {
                let mut sums = isa.zero();
                for &nibbles in batch.groups(block, run) {
                    sums = isa.add_shared(sums, 15, nibbles);
                }
                run.store(isa, &mut self.singles[block * classes + run.class], sums);
            }
        }
        for tile in 0..features.div_ceil(TILE) {
            let mut block = 0;
            while block < blocks {
                block += match blocks - block {
                    1 => self.add_tile::<1>(isa, batch, tile, block, classes),
                    _ => self.add_tile::<2>(isa, batch, tile, block, classes),
                };
            }
        }
    }

    /// Counts a few features against `N` blocks from `first` on, and returns `N`.
    #[inline(always)]
    fn add_tile<const N: usize>(
        &mut self,
        isa: impl Blocks,
        batch: &Batch,
        tile: usize,
        first: usize,
        classes: usize,
    ) -> usize {
        let row = self.singles.len();
        let pairs = &mut self.pairs[tile * TILE * row..][..TILE * row];
        for run in &batch.runs {
            let mut blocks = [batch.groups(first, run); N];
            for block in 1..N {
                blocks[block] = batch.groups(first + block, run);
            }
            let sums = count_shared(isa, batch.groups(tile * TILE / BLOCK, run), tile, blocks);
            for feature in 0..TILE {
                for block in 0..N {
                    run.store(
                        isa,
                        &mut pairs[feature * row + (first + block) * classes + run.class],
                        sums[feature][block],
                    );
                }
            }
        }
        N
    }
}

impl Batch {
    #[inline(always)]
    fn groups(&self, block: usize, run: &Run) -> &[Block<u8>] {
        &self.nibbles[block * BATCH + run.groups.start..block * BATCH + run.groups.end]
    }
}

impl Run {
    #[inline(always)]
    fn store<L: Lane>(&self, isa: impl Blocks, counts: &mut Block<L>, sums: Block<u8>) {
        let sums = isa.widen(sums);
        *counts = if self.fresh { sums } else { isa.plus(*counts, sums) };
    }
}

/// Takes from the start of `items` as many of those in `bits` as make one run, and returns the number of its groups.
#[inline(always)]
fn gather(
    isa: impl Blocks,
    matrix: &Matrix,
    bits: &[u64],
    items: &mut Range<usize>,
    nibbles: &mut [Block<u8>],
) -> usize {
    let (cells, blocks, Range { mut start, end }) = (&matrix.cells[..], matrix.blocks, items.clone());
    // Places that stay empty name the row of zeros.
    let (mut found, mut count) = ([(cells.len() / blocks - 1) as u32; 256], 0);
    while start < end {
        let width = (64 - start % 64).min(end - start);
        let mut word = bits[start / 64] >> (start % 64) & u64::MAX >> (64 - width);
        if count + word.count_ones() as usize > 4 * MOST_NIBBLES {
            break;
        }
        while word != 0 {
            found[count % 256] = start as u32 + word.trailing_zeros();
            (count, word) = (count + 1, word & (word - 1));
        }
        start += width;
    }
    items.start = start;
    for group in 0..count.div_ceil(4) {
        let row = |item: usize| &cells[found[(4 * group + item) % 256] as usize * blocks..][..blocks];
        let rows = [row(0), row(1), row(2), row(3)];
        for block in 0..blocks {
            let mut nibble = rows[0][block];
            for row in &rows[1..] {
                nibble = isa.plus(isa.plus(nibble, nibble), row[block]);
            }
            nibbles[block * BATCH + group] = nibble;
        }
    }
    count.div_ceil(4)
}
