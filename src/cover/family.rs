//! A family of clauses, and the oracle that stands in for one too large to write down.

use crate::bits::ones;
use crate::control::{Halt, Watch};

/// Subsets of `0..universe`, called clauses. A hitting set meets them all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Family {
    universe: usize,
    /// The clauses end to end, [`width`](Self::width) words each.
    pub words: Vec<u64>,
}

impl Family {
    pub fn new(universe: usize) -> Self {
        Self { universe, words: Vec::new() }
    }

    /// The number of elements.
    pub fn universe(&self) -> usize {
        self.universe
    }

    /// The words in one clause.
    #[inline]
    pub fn width(&self) -> usize {
        self.universe.div_ceil(64).max(1)
    }

    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.words.len() / self.width()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Adds the clause of these elements.
    #[inline]
    pub fn push(&mut self, elements: impl IntoIterator<Item = usize>) -> Halt {
        let (start, width) = (self.words.len(), self.width());
        self.words.try_reserve(width)?;
        self.words.resize(start + width, 0);
        elements.into_iter().for_each(|element| self.words[start + element / 64] |= 1 << (element % 64));
        Ok(())
    }

    /// Adds whole clauses, given as their words.
    #[inline]
    pub fn extend(&mut self, words: &[u64]) -> Halt {
        self.words.try_reserve(words.len())?;
        self.words.extend_from_slice(words);
        Ok(())
    }

    /// The words of each clause.
    pub fn clauses(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.width())
    }
}

/// The elements of a set, ascending.
#[inline(always)]
pub(crate) fn elements(words: &[u64]) -> impl Iterator<Item = usize> {
    ones(words.iter().copied())
}

/// The number of elements in a set.
#[inline(always)]
pub(crate) fn size(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// Some clauses of a family.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub clauses: Family,
    /// Whether they stand for all that were asked for: every set that meets these meets those.
    pub complete: bool,
}

/// A monotone test of sets, which shows why a set fails. It is a family of clauses that need not be written down.
pub(crate) trait Oracle: Sync {
    /// Clauses that `set` misses: none if it passes, all if there are at most `most`, and otherwise at least one.
    /// The answer depends on the arguments alone.
    fn missed(&self, set: &[usize], most: usize, watch: &Watch) -> Halt<Sample>;
}
