//! A set of small integers. `bitvec` stores it; the work is done on its words, which is many times faster.

use bitvec::prelude::{BitVec, Lsb0};

/// A subset of `0..capacity`. The bits past the capacity are always zero.
#[derive(Clone, Debug)]
pub(crate) struct BitSet(BitVec<u64, Lsb0>);

impl BitSet {
    pub fn empty(capacity: usize) -> Self {
        Self(BitVec::repeat(false, capacity))
    }

    pub fn of(capacity: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(capacity);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.0.as_raw_slice()
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        debug_assert!(member < self.0.len());
        self.0.as_raw_mut_slice()[member / 64] |= 1 << (member % 64);
    }

    /// The members, ascending.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        ones(self.words().iter().copied())
    }
}

/// The positions of the set bits in a run of words, ascending.
#[inline(always)]
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| 64 * index + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            bit
        })
    })
}
