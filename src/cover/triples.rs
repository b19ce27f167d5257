//! The last three picks of a shortest hitting set, where nearly all the time of a dense search goes.
//!
//! The first 256 uncovered clauses are turned on their side, so that each element has a [`Block`] of the clauses that
//! it misses. A pick is then one AND, and no list is copied.

use super::agenda::Step;
use crate::bits::{Block, Mask, Sieve};
use crate::control::Watch;

/// The clauses that are turned.
pub(super) const CLAUSES: usize = 256;
/// With fewer clauses than this, copying lists is faster.
pub(super) const WORTHWHILE: usize = 200;

/// Whether [`CLAUSES`] clauses like those of a list refute most triples. If a candidate misses under a quarter of the
/// clauses, a triple misses fewer than four of that many.
#[inline(always)]
pub(super) fn suit<M: Mask<Word = u64>>(list: &[u64], candidates: &M) -> bool {
    const SAMPLES: usize = 8;
    let len = (list.len() / candidates.width()).min(2 * CLAUSES);
    let held = |sample: usize| candidates.count_in(candidates.at(list, sample * len / SAMPLES));
    len >= WORTHWHILE && 4 * (0..SAMPLES).map(held).sum::<usize>() <= 3 * SAMPLES * candidates.count()
}

/// Working space. Bit `i` of lane `k` of a block stands for clause `4 * i + k`.
pub(super) struct Triples {
    /// The clauses, and full sets after them: one for each lane, to be found where a lane has no bit.
    clauses: Vec<u64>,
    /// For each element, the clauses that it misses.
    missing: Vec<[Block; 64]>,
}

impl Triples {
    pub fn new(width: usize) -> Self {
        Self { clauses: vec![u64::MAX; (CLAUSES + 4) * width], missing: vec![[Block::EMPTY; 64]; width] }
    }

    /// Calls `found` with every triple of candidates that meets the first [`CLAUSES`] of `list`.
    #[inline(always)]
    pub fn search<M: Mask<Word = u64>>(
        &mut self,
        isa: impl Sieve,
        list: &[u64],
        candidates: &M,
        watch: &Watch,
        mut found: impl FnMut([usize; 3]) -> Step,
    ) -> Step {
        let width = candidates.width();
        let (clauses, missing) = (&mut self.clauses[..(CLAUSES + 4) * width], &mut self.missing[..width]);
        let len = list.len().min(CLAUSES * width);
        clauses[..len].copy_from_slice(&list[..len]);
        clauses[len..].fill(u64::MAX);
        for (word, rows) in missing.iter_mut().enumerate() {
            for (row, four) in rows.iter_mut().zip(clauses.chunks_exact(4 * width)) {
                *row = !Block([four[word], four[width + word], four[2 * width + word], four[3 * width + word]]);
            }
            Block::transpose(rows);
        }
        let missed_by = |element: usize| missing[if width == 1 { 0 } else { element / 64 }][element % 64];
        let first_in = |lane: usize, bits: u64| candidates.at(clauses, 4 * bits.trailing_zeros() as usize + lane);

        let (mut free, mut meter) = (candidates.clone(), watch.meter());
        let mut firsts = free.intersection(free.at(clauses, isa.smallest(&clauses[..CLAUSES * width], &free).0));
        while let Some(a) = firsts.pop() {
            free.remove(a);
            let after_a = missed_by(a);
            let (mut fewest, mut lanes) = (usize::MAX, after_a);
            for _ in 0..4 {
                for (lane, bits) in lanes.0.into_iter().enumerate() {
                    let index = 4 * bits.trailing_zeros() as usize + lane;
                    fewest = fewest.min(free.count_in(free.at(clauses, index)) << 9 | index);
                }
                lanes = lanes.map(|bits| bits & bits.wrapping_sub(1));
            }
            let (mut seconds, mut rest) = (free.intersection(free.at(clauses, fewest % 512)), free.clone());
            while let Some(b) = seconds.pop() {
                if width > 2 {
                    meter.spend(32 * width)?;
                }
                rest.remove(b);
                let after_b = after_a & missed_by(b);
                let mut thirds = rest.clone();
                for (lane, bits) in after_b.0.into_iter().enumerate() {
                    thirds.intersect(first_in(lane, bits));
                }
                while let Some(c) = thirds.pop() {
                    if (after_b & missed_by(c)).is_empty() {
                        found([a, b, c])?;
                    }
                }
            }
        }
        Ok(())
    }
}
