//! The end of the search for minimal hitting sets: once few candidates are left, all their subsets are judged at
//! once, a bit each.
//!
//! Subset number `x` holds the candidates whose bits are set in `x`. Its low eight bits pick a bit of a [`Block`],
//! and the others pick the block.

use num_traits::AsPrimitive;

use crate::bits::{Block, Mask, Sieve};

/// The most candidates that a table takes.
pub(super) const VARIABLES: usize = 12;
const BLOCKS: usize = 1 << (VARIABLES - 8);

/// For each set of the eight low variables, the subsets that miss it.
static MISSING: [Block; 256] = {
    let (mut tables, mut pair) = ([Block::EMPTY; 256], 0);
    while pair < 1 << 16 {
        let (clause, subset) = (pair >> 8, pair & 255);
        tables[clause].0[subset / 64] |= ((clause & subset == 0) as u64) << (subset % 64);
        pair += 1;
    }
    tables
};

/// Working space.
pub(super) struct TruthTable {
    /// The subsets that complete a minimal hitting set.
    good: [Block; BLOCKS],
}

/// A clause as a number, with a bit for each candidate.
#[inline(always)]
fn compress<M: Mask>(isa: impl Sieve, clause: &[M::Word], candidates: &M) -> usize {
    let words = clause.iter().zip(candidates.words()).rev().map(|(word, mask)| (word.as_(), mask.as_()));
    words.fold(0, |bits, (word, mask): (u64, u64)| bits << mask.count_ones() | isa.extract(word, mask)) as usize
}

/// The subsets that miss some clause of a list.
#[inline(always)]
fn missing_some<M: Mask, const N: usize>(isa: impl Sieve, list: &[M::Word], candidates: &M) -> [Block; N] {
    // A clause is entered at the largest high part that misses it, and then spreads to the subsets of that.
    let mut table = [Block::EMPTY; N];
    for clause in candidates.each(list) {
        let clause = compress(isa, clause, candidates);
        table[!(clause >> 8) % N] |= MISSING[clause % 256];
    }
    for variable in 0..N.trailing_zeros() {
        for high in 0..N {
            if high >> variable & 1 == 0 {
                table[high] |= table[high | 1 << variable];
            }
        }
    }
    table
}

/// The subsets that are in `sets` with one of the eight low variables taken out.
#[inline(always)]
fn one_more_than(sets: Block) -> Block {
    let within_word =
        |word: u64| (0..6).fold(0, |more, variable| more | (word & MISSING[1 << variable].0[0]) << (1 << variable));
    let [a, b, c, _] = sets.0;
    sets.map(within_word) | Block([0, a, 0, c]) | Block([0, 0, a, b])
}

impl TruthTable {
    pub fn new() -> Self {
        Self { good: [Block::EMPTY; BLOCKS] }
    }

    /// Appends to `found` each union of the chosen elements and at most `room` candidates that is a minimal hitting
    /// set of the `uncovered` clauses, and misses a clause of every `private` list.
    #[inline(always)]
    pub fn solve<'a, M: Mask>(
        &mut self,
        isa: impl Sieve,
        (chosen, candidates): (&M, &M),
        room: usize,
        uncovered: &[M::Word],
        private: impl Iterator<Item = &'a [M::Word]>,
        found: &mut Vec<u64>,
    ) {
        let mut filled = match candidates.count() {
            ..=8 => self.judge::<M, 1>(isa, candidates, uncovered, private),
            9..=10 => self.judge::<M, 4>(isa, candidates, uncovered, private),
            _ => self.judge::<M, BLOCKS>(isa, candidates, uncovered, private),
        };
        // Each round takes one subset from every word that has any, which keeps the branches predictable.
        while filled != 0 {
            let mut round = std::mem::take(&mut filled);
            while round != 0 {
                let index = round.trailing_zeros() as usize % (4 * BLOCKS);
                round &= round - 1;
                let word = &mut self.good[index / 4].0[index % 4];
                let mut subset = 64 * index as u64 + u64::from(word.trailing_zeros());
                *word &= word.wrapping_sub(1);
                filled |= u64::from(*word != 0) << index;
                if subset.count_ones() as usize <= room {
                    for (chosen, mask) in chosen.words().iter().zip(candidates.words()) {
                        found.push(chosen.as_() | isa.deposit(subset, mask.as_()));
                        subset >>= mask.as_().count_ones();
                    }
                }
            }
        }
    }

    /// Fills the first `N` blocks, and returns a bit for each of their words that is not zero.
    #[inline(always)]
    fn judge<'a, M: Mask, const N: usize>(
        &mut self,
        isa: impl Sieve,
        candidates: &M,
        uncovered: &[M::Word],
        private: impl Iterator<Item = &'a [M::Word]>,
    ) -> u64 {
        // A variable that stands for no candidate lies in no clause, so no minimal subset has it.
        let failing = missing_some::<M, N>(isa, uncovered, candidates);
        let mut any = Block::EMPTY;
        for high in 0..N {
            let mut minimal = !failing[high] & !one_more_than(!failing[high]);
            for variable in 0..N.trailing_zeros() {
                if high >> variable & 1 == 1 {
                    minimal &= failing[high ^ 1 << variable];
                }
            }
            self.good[high] = minimal;
            any |= minimal;
        }
        for list in private {
            if any.is_empty() {
                return 0;
            }
            any = Block::EMPTY;
            for (good, spared) in self.good.iter_mut().zip(&missing_some::<M, N>(isa, list, candidates)) {
                *good &= *spared;
                any |= *good;
            }
        }
        let words = self.good[..N].iter().flat_map(|block| block.0);
        words.enumerate().fold(0, |filled, (index, word)| filled | u64::from(word != 0) << index)
    }
}
