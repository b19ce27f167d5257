//! Counting hitting sets without listing them: how many there are of each size, and how many hold each element.

use num_bigint::BigUint;
use num_traits::Zero;

use super::parts::Part;
use super::{elements, size};
use crate::bits::{BitSet, ones};

/// Counts of the sets that a search found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// For each size, the sets that have it.
    pub sizes: Vec<BigUint>,
    /// For each element, the sets that hold it.
    pub holding: Vec<BigUint>,
}

impl Tally {
    pub fn empty(universe: usize) -> Self {
        Self { sizes: Vec::new(), holding: vec![BigUint::ZERO; universe] }
    }

    pub fn total(&self) -> BigUint {
        self.sizes.iter().sum()
    }

    fn of_size(&mut self, size: usize) -> &mut BigUint {
        if self.sizes.len() <= size {
            self.sizes.resize(size + 1, BigUint::ZERO);
        }
        &mut self.sizes[size]
    }

    /// Adds counts that fit in machine words.
    pub(super) fn add(&mut self, sizes: &[u64], holding: &[u64]) {
        sizes
            .iter()
            .enumerate()
            .filter(|(_, count)| **count > 0)
            .for_each(|(size, &count)| *self.of_size(size) += count);
        self.holding.iter_mut().zip(holding).filter(|(_, count)| **count > 0).for_each(|(sum, &count)| *sum += count);
    }

    /// The tally of a whole family, from those of its parts, which are by column.
    pub(super) fn product(universe: usize, forced: &[u32], parts: &[(&Part, Self)]) -> Self {
        let mut whole = Self::empty(universe);
        *whole.of_size(forced.len()) += 1u8;
        for (_, tally) in parts {
            for (size, count) in
                std::mem::take(&mut whole.sizes).iter().enumerate().filter(|(_, count)| !count.is_zero())
            {
                tally.sizes.iter().enumerate().for_each(|(more, ways)| *whole.of_size(size + more) += count * ways);
            }
        }
        let total = whole.total();
        forced.iter().for_each(|&element| whole.holding[element as usize] = total.clone());
        for (part, tally) in parts.iter().filter(|_| !total.is_zero()) {
            let others = &total / tally.total();
            for (twins, count) in part.twins.iter().zip(&tally.holding) {
                twins.iter().for_each(|&element| whole.holding[element as usize] = count / twins.len() * &others);
            }
        }
        whole
    }
}

/// Counts batches of one part's sets, each as many times as its twins allow.
pub(super) struct Counter<'a> {
    part: &'a Part,
    /// The columns that stand for several elements.
    twinned: BitSet,
}

/// The counts of one batch.
pub(super) struct Counts {
    sizes: Vec<u64>,
    holding: Vec<u64>,
    /// Sets that stand for too many to add in a word.
    heavy: Vec<u64>,
}

impl<'a> Counter<'a> {
    pub fn new(part: &'a Part) -> Self {
        let twinned = (0..part.twins.len()).filter(|&column| part.twins[column].len() > 1);
        Self { part, twinned: BitSet::of(64 * part.family.width(), twinned) }
    }

    #[inline(always)]
    fn ways(&self, set: &[u64]) -> impl Iterator<Item = u64> {
        ones(set.iter().zip(self.twinned.words()).map(|(a, b)| a & b))
            .map(|column| self.part.twins[column].len() as u64)
    }

    /// Counts a batch of fewer than 2^24 sets.
    #[inline(always)]
    pub fn count(&self, sets: &[u64]) -> Counts {
        let (width, columns) = (self.part.family.width(), self.part.twins.len());
        let mut counts = Counts { sizes: vec![0; columns + 1], holding: vec![0; 64 * width], heavy: Vec::new() };
        if width == 1 && self.twinned.words()[0] == 0 {
            // Eight counters of a byte each fit in a word, and hold 255 sets.
            for run in sets.chunks(240) {
                for bit in 0..8 {
                    let bytes: u64 = run.iter().map(|set| set >> bit & 0x0101_0101_0101_0101).sum();
                    (0..8).for_each(|byte| counts.holding[8 * byte + bit] += bytes >> (8 * byte) & 255);
                }
            }
            // Neighbouring sets tend to have one size, and would wait for each other at a single counter.
            let mut sizes = [[0; 65]; 4];
            sets.iter().enumerate().for_each(|(index, set)| sizes[index % 4][set.count_ones() as usize] += 1);
            counts
                .sizes
                .iter_mut()
                .enumerate()
                .for_each(|(size, sum)| *sum = sizes.iter().map(|lane| lane[size]).sum());
            return counts;
        }
        for set in sets.chunks_exact(width) {
            match self.ways(set).fold(1, u64::saturating_mul) {
                ways if ways >> 40 == 0 => {
                    counts.sizes[size(set)] += ways;
                    elements(set).for_each(|column| counts.holding[column] += ways);
                }
                _ => counts.heavy.extend_from_slice(set),
            }
        }
        counts
    }

    pub fn add(&self, counts: &Counts, tally: &mut Tally) {
        tally.add(&counts.sizes, &counts.holding);
        for set in counts.heavy.chunks_exact(self.part.family.width()) {
            let ways: BigUint = self.ways(set).product();
            *tally.of_size(size(set)) += &ways;
            elements(set).for_each(|column| tally.holding[column] += &ways);
        }
    }
}
