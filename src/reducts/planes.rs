//! Rows as bit planes, so that the attributes on which two rows differ come out as a mask in a few operations,
//! however many values the attributes have.

use super::notion::{Demand, Discerner};
use crate::bits::Mask;
use crate::control::{Halt, Lease, Watch};
use crate::table::{Attribute, Code, Row, with_codes};

/// For each row and each bit of a code, the attributes whose code has that bit. If missing cells discern nothing, one
/// more plane holds the attributes that are known.
pub(super) struct Planes<'a> {
    words: Vec<u64>,
    /// The words in a plane.
    pub width: usize,
    /// The words in a row.
    pub stride: usize,
    /// The planes that hold codes.
    bits: usize,
    _lease: Lease<'a>,
}

impl<'a> Planes<'a> {
    pub fn new(discerner: &Discerner, watch: &'a Watch) -> Halt<Self> {
        let (coded, tolerant) = (&discerner.coded, matches!(discerner.demand, Demand::KnownCells));
        let bits_of = |attribute: Attribute| coded.values(attribute).next_power_of_two().trailing_zeros() as usize;
        let (bits, width) =
            (coded.attributes().map(bits_of).max().unwrap_or(0).max(1), coded.width().div_ceil(64).max(1));
        let (stride, mut lease, mut meter) = ((bits + usize::from(tolerant)) * width, watch.lease(), watch.meter());
        let mut words = lease.filled_large(0, coded.rows.saturating_mul(stride))?;
        // A plane's word is gathered for a run of rows at a time, in a buffer that stays in the cache.
        const RUN: usize = 1024;
        for (run, rows) in words.chunks_mut(RUN * stride).enumerate() {
            for (place, (plane, word)) in
                (0..stride / width).flat_map(|plane| (0..width).map(move |word| (plane, word))).enumerate()
            {
                let mut buffer = [0u64; RUN];
                for attribute in
                    coded.attributes().skip(64 * word).take(64).filter(|&a| plane < bits_of(a) || plane == bits)
                {
                    meter.spend(RUN)?;
                    let (known, shift) = (coded.schema[attribute].domain.known(), attribute.0 % 64);
                    with_codes!(&coded[attribute], |cells| {
                        let cells = buffer.iter_mut().zip(cells[run * RUN..].iter().map(|cell| cell.index()));
                        if plane == bits {
                            cells.for_each(|(word, code)| *word |= u64::from(code < known) << shift);
                        } else {
                            cells.for_each(|(word, code)| *word |= (code as u64 >> plane & 1) << shift);
                        }
                    });
                }
                rows.chunks_exact_mut(stride).zip(buffer).for_each(|(row, word)| row[place] = word);
            }
        }
        Ok(Self { words, width, stride, bits, _lease: lease })
    }

    #[inline(always)]
    pub fn row(&self, row: Row) -> &[u64] {
        &self.words[row.index() * self.stride..][..self.stride]
    }

    /// Sets `clause` to the attributes that tell two rows apart.
    #[inline(always)]
    pub fn differ<M: Mask<Word = u64>>(&self, a: &[u64], b: &[u64], clause: &mut M) {
        let width = clause.width();
        let ((a, known_a), (b, known_b)) = (a.split_at(self.bits * width), b.split_at(self.bits * width));
        clause.words_mut().fill(0);
        for (a, b) in a.chunks_exact(width).zip(b.chunks_exact(width)) {
            clause.words_mut().iter_mut().zip(a.iter().zip(b)).for_each(|(word, (a, b))| *word |= a ^ b);
        }
        if !known_a.is_empty() {
            clause.intersect(known_a);
            clause.intersect(known_b);
        }
    }
}
