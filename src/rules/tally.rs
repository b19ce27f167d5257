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
        let mut rows = Vec::with_capacity(set.len());
        fast(
            self.vector,
            #[inline(always)]
            || {
                for &(place, word) in set.words() {
                    let mut rest = word;
                    rows.extend((0..word.count_ones()).map(|_| {
                        let bit = rest.trailing_zeros();
                        rest &= rest.wrapping_sub(1);
                        64 * place + bit
                    }));
                }
                for (strips, counts) in self.strips.chunks(self.rows).zip(counts.chunks_exact_mut(COLUMNS)) {
                    rows.chunks(255).for_each(
                        #[inline(always)]
                        |rows| add(strips, rows, counts),
                    );
                }
            },
        );
        counts
    }
}

/// Adds up to 255 rows, which is what a byte can count.
#[inline(always)]
fn add(strips: &[Strip], rows: &[u32], counts: &mut [u32]) {
    let mut bytes = [[0; LANES]; 8];
    for rows in rows.chunks(15) {
        let mut nibbles = [[0u64; LANES]; 4];
        for &row in rows {
            let strip = &strips[row as usize];
            for (bit, nibbles) in nibbles.iter_mut().enumerate() {
                (0..LANES).for_each(|lane| nibbles[lane] += strip[lane] >> bit & NIBBLES);
            }
        }
        for (bit, bytes) in bytes.iter_mut().enumerate() {
            (0..LANES).for_each(|lane| bytes[lane] += nibbles[bit % 4][lane] >> (bit / 4 * 4) & LOW_NIBBLES);
        }
    }
    let bytes = bytes.map(|strip| strip.map(u64::to_le_bytes));
    counts.iter_mut().zip(bytes.as_flattened().as_flattened()).for_each(|(count, &byte)| *count += u32::from(byte));
}
