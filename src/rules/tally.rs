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
/// Counts come in whole vectors of this many.
pub(super) const PADDING: usize = 16;
/// The most rows that a byte counts.
const BATCH: usize = 255;
/// The rows of a word are listed this many at a time. Those too many cost less than the branches that they save.
const STRIDE: usize = 4;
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
        let mut strips = lease.filled_large([0; LANES], rows.saturating_mul(columns.div_ceil(COLUMNS)))?;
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

    /// How many rows of a set each stored column holds, followed by zeros up to a multiple of [`PADDING`].
    pub fn count(&self, set: &RowSet) -> Vec<u32> {
        let mut counts = vec![0; self.columns.next_multiple_of(PADDING)];
        fast(
            self.vector,
            #[inline(always)]
            || {
                for (strips, counts) in self.strips.chunks(self.rows).zip(counts.chunks_mut(COLUMNS)) {
                    add(strips, set, counts);
                }
            },
        );
        counts
    }

    /// The same for the rows of a set that a column lacks.
    pub fn count_outside(&self, set: &RowSet, column: &[u64]) -> Vec<u32> {
        self.count(&fast(
            self.vector,
            #[inline(always)]
            || set.outside(column),
        ))
    }
}

/// Adds the strips of a set's rows. Plain loops keep all of it within the caller's instruction set.
#[inline(always)]
fn add(strips: &[Strip], set: &RowSet, counts: &mut [u32]) {
    // The rows are listed first, so that no mispredicted branch stands between the loads of their strips.
    let (mut rows, mut len) = ([0u32; BATCH + 64 + STRIDE], 0);
    for &(place, mut word) in set.words() {
        let mut at = len;
        len += word.count_ones() as usize;
        while at < len {
            for row in &mut rows[at..at + STRIDE] {
                *row = 64 * place + word.trailing_zeros();
                word &= word.wrapping_sub(1);
            }
            at += STRIDE;
        }
        if len >= BATCH {
            add_batch(strips, &rows[..BATCH], counts);
            rows.copy_within(BATCH..len, 0);
            len -= BATCH;
        }
    }
    add_batch(strips, &rows[..len], counts);
}

#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "plain loops over lanes are what the compiler vectorises")]
fn add_batch(strips: &[Strip], rows: &[u32], counts: &mut [u32]) {
    let mut bytes = [[0u64; LANES]; 8];
    // A nibble counts up to 15 rows.
    for rows in rows.chunks(15) {
        let mut nibbles = [[0u64; LANES]; 4];
        for &row in rows {
            let strip = &strips[row as usize];
            for bit in 0..4 {
                for lane in 0..LANES {
                    nibbles[bit][lane] += strip[lane] >> bit & NIBBLES;
                }
            }
        }
        for bit in 0..8 {
            for lane in 0..LANES {
                bytes[bit][lane] += nibbles[bit % 4][lane] >> (bit / 4 * 4) & LOW_NIBBLES;
            }
        }
    }
    let mut flat = [0u8; COLUMNS];
    for word in 0..8 * LANES {
        flat[8 * word..][..8].copy_from_slice(&bytes[word / LANES][word % LANES].to_le_bytes());
    }
    for column in 0..counts.len().min(COLUMNS) {
        counts[column] += u32::from(flat[column]);
    }
}
