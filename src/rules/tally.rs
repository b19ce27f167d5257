//! Counts the rows of a set in every stored column at once.
//!
//! The columns are kept a second time, turned on their side so that a row is a run of bits. Adding up rows is then a
//! few vector operations for each 256 columns, into counters of four bits that spill into wider ones.

use super::bitmaps::Bitmaps;
use super::rowset::{RowSet, fast};
use crate::bits::ones;
use crate::control::{Halt, Lease, Watch};

/// The words of a row that are added together.
const LANES: usize = 4;
const COLUMNS: usize = 64 * LANES;
const NIBBLES: u64 = 0x1111_1111_1111_1111;
const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

type Strip = [u64; LANES];

/// The stored columns of some [`Bitmaps`], row by row.
pub(crate) struct Tally<'w> {
    /// For each [`COLUMNS`] columns, a strip for each row. Byte `b` of a strip holds the columns `b`, `b + 32` and so
    /// on, so that each vector of byte counters comes out in the order of its columns.
    strips: Vec<Strip>,
    rows: usize,
    columns: usize,
    vector: bool,
    _lease: Lease<'w>,
}

impl<'w> Tally<'w> {
    pub fn new(bitmaps: &Bitmaps, watch: &'w Watch) -> Halt<Self> {
        let (rows, columns, mut lease, mut meter) =
            (bitmaps.coded.rows, bitmaps.stored.len(), watch.lease(), watch.meter());
        let mut strips = lease.filled([0; LANES], rows.saturating_mul(columns.div_ceil(COLUMNS)))?;
        for (strips, first) in strips.chunks_mut(rows).zip((0..columns).step_by(COLUMNS)) {
            for (place, strips) in strips.chunks_mut(64).enumerate() {
                for column in 0..COLUMNS.min(columns - first) {
                    let (lane, bit) = (column % 32 / 8, 1 << (column % 8 * 8 + column / 32));
                    ones([bitmaps.slot(first + column)[place]]).for_each(|row| strips[row][lane] |= bit);
                }
                meter.spend(32 * COLUMNS)?;
            }
        }
        Ok(Self { strips, rows, columns, vector: watch.vector(), _lease: lease })
    }

    /// The steps that counting a set takes.
    pub fn work(&self, set: &RowSet) -> usize {
        (2 * set.len() + 100) * self.columns.div_ceil(COLUMNS)
    }

    /// How many rows of a set each stored column holds, followed by some zeros.
    pub fn count(&self, set: &RowSet) -> Vec<u32> {
        let mut counts = vec![0; self.columns.next_multiple_of(COLUMNS)];
        fast(
            self.vector,
            #[inline(always)]
            || {
                for (strips, counts) in self.strips.chunks(self.rows).zip(counts.chunks_exact_mut(COLUMNS)) {
                    add(strips, set, counts);
                }
            },
        );
        counts
    }

    /// The counts of the rows of a set that a column holds, given those of the whole set. If they are most of it, the
    /// others are counted and taken away.
    pub fn count_part(&self, part: &RowSet, whole: &RowSet, counts: &[u32], column: &[u64]) -> Vec<u32> {
        if 2 * part.len() <= whole.len() + whole.words().len() {
            return self.count(part);
        }
        let mut others = self.count(&fast(
            self.vector,
            #[inline(always)]
            || whole.outside(column),
        ));
        others.iter_mut().zip(counts).for_each(|(others, all)| *others = all - *others);
        others
    }
}

/// Adds the strips of a set's rows. Plain loops keep all of it within the caller's instruction set.
#[inline(always)]
fn add(strips: &[Strip], set: &RowSet, counts: &mut [u32]) {
    let (mut words, mut first, mut word, mut left) = (set.words().iter(), 0, 0, set.len());
    while left > 0 {
        // A nibble counts up to 15 rows, and a byte 17 times as many.
        let mut bytes = [[0; LANES]; 8];
        for _ in 0..left.div_ceil(15).min(17) {
            let mut nibbles = [[0u64; LANES]; 4];
            for _ in 0..left.min(15) {
                if word == 0 {
                    (first, word) = words.next().map_or((0, 0), |&(place, word)| (64 * place as usize, word));
                }
                let strip = &strips[first + word.trailing_zeros() as usize];
                word &= word - 1;
                for (bit, nibbles) in nibbles.iter_mut().enumerate() {
                    (0..LANES).for_each(|lane| nibbles[lane] += strip[lane] >> bit & NIBBLES);
                }
            }
            left -= left.min(15);
            for (bit, bytes) in bytes.iter_mut().enumerate() {
                (0..LANES).for_each(|lane| bytes[lane] += nibbles[bit % 4][lane] >> (bit / 4 * 4) & LOW_NIBBLES);
            }
        }
        for (counts, bytes) in counts.chunks_exact_mut(8).zip(bytes.as_flattened()) {
            for (count, byte) in counts.iter_mut().zip(bytes.to_le_bytes()) {
                *count += u32::from(byte);
            }
        }
    }
}
