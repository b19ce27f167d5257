//! Sets of elements as a few words, generic over how many, so that one search serves every width.
//!
//! A *list* of such sets is their words end to end. For the fixed widths every loop here unrolls to nothing.

use num_traits::{AsPrimitive, PrimInt};

use super::sieve::Lanes;

/// One word of a [`Mask`].
pub(crate) trait Word: PrimInt + AsPrimitive<u64> + Lanes + Default + Send + Sync {
    const BITS: usize = 8 * size_of::<Self>();
    fn truncate(word: u64) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn truncate(word: u64) -> Self {
        word as Self
    }
}

impl Word for u64 {
    #[inline(always)]
    fn truncate(word: u64) -> Self {
        word
    }
}

/// A set of elements. The other operand of a method is the words of a set of the same width.
pub(crate) trait Mask: Clone + Send + Sync + 'static {
    type Word: Word;

    /// `width` copies of a word. A mask of fixed width ignores `width`.
    fn splat(word: Self::Word, width: usize) -> Self;
    fn words(&self) -> &[Self::Word];
    fn words_mut(&mut self) -> &mut [Self::Word];

    #[inline(always)]
    fn empty(width: usize) -> Self {
        Self::splat(Self::Word::default(), width)
    }

    /// Every element that the width has room for.
    #[inline(always)]
    fn full(width: usize) -> Self {
        Self::splat(!Self::Word::default(), width)
    }

    #[inline(always)]
    fn of(width: usize, elements: impl IntoIterator<Item = usize>) -> Self {
        let mut mask = Self::empty(width);
        elements.into_iter().for_each(|element| mask.insert(element));
        mask
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.words().len()
    }

    /// The sets of a list.
    #[inline(always)]
    fn each<'a>(&self, list: &'a [Self::Word]) -> std::slice::ChunksExact<'a, Self::Word> {
        list.chunks_exact(self.width())
    }

    /// The set at `index` in a list.
    #[inline(always)]
    fn at<'a>(&self, list: &'a [Self::Word], index: usize) -> &'a [Self::Word] {
        &list[index * self.width()..][..self.width()]
    }

    /// The word that holds an element, and its bit there.
    #[inline(always)]
    fn place(&self, element: usize) -> (usize, Self::Word) {
        let word = if self.width() == 1 { 0 } else { element / Self::Word::BITS };
        (word, Self::Word::truncate(1) << (element % Self::Word::BITS))
    }

    #[inline(always)]
    fn insert(&mut self, element: usize) {
        let (word, bit) = self.place(element);
        self.words_mut()[word] = self.words()[word] | bit;
    }

    #[inline(always)]
    fn remove(&mut self, element: usize) {
        let (word, bit) = self.place(element);
        self.words_mut()[word] = self.words()[word] & !bit;
    }

    #[inline(always)]
    fn with(&self, element: usize) -> Self {
        let mut mask = self.clone();
        mask.insert(element);
        mask
    }

    /// Removes the least element, and returns it.
    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let zero = Self::Word::default();
        let (index, word) = self.words_mut().iter_mut().enumerate().find(|(_, word)| **word != zero)?;
        let element = index * Self::Word::BITS + word.trailing_zeros() as usize;
        *word = *word & (*word - Self::Word::truncate(1));
        Some(element)
    }

    #[inline(always)]
    fn elements(&self) -> impl Iterator<Item = usize> {
        super::ones(self.words().iter().map(|word| word.as_()))
    }

    #[inline(always)]
    fn combine(&mut self, other: &[Self::Word], op: impl Fn(Self::Word, Self::Word) -> Self::Word) {
        for (index, mine) in self.words_mut().iter_mut().enumerate() {
            *mine = op(*mine, other[index]);
        }
    }

    #[inline(always)]
    fn intersect(&mut self, other: &[Self::Word]) {
        self.combine(other, |a, b| a & b);
    }

    #[inline(always)]
    fn unite(&mut self, other: &[Self::Word]) {
        self.combine(other, |a, b| a | b);
    }

    #[inline(always)]
    fn subtract(&mut self, other: &[Self::Word]) {
        self.combine(other, |a, b| a & !b);
    }

    #[inline(always)]
    fn intersection(&self, other: &[Self::Word]) -> Self {
        let mut mask = self.clone();
        mask.intersect(other);
        mask
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.count_in(self.words())
    }

    /// The size of the intersection.
    #[inline(always)]
    fn count_in(&self, other: &[Self::Word]) -> usize {
        (0..self.width()).map(|index| (self.words()[index] & other[index]).count_ones() as usize).sum()
    }

    #[inline(always)]
    fn meets(&self, other: &[Self::Word]) -> bool {
        (0..self.width()).any(|index| self.words()[index] & other[index] != Self::Word::default())
    }

    #[inline(always)]
    fn is_within(&self, other: &[Self::Word]) -> bool {
        (0..self.width()).all(|index| self.words()[index] & !other[index] == Self::Word::default())
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        !self.meets(self.words())
    }
}

impl<W: Word, const N: usize> Mask for [W; N] {
    type Word = W;

    #[inline(always)]
    fn splat(word: W, _width: usize) -> Self {
        [word; N]
    }

    #[inline(always)]
    fn words(&self) -> &[W] {
        self
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [W] {
        self
    }
}

/// A mask of any width.
#[derive(Clone)]
pub(crate) struct Wide(Box<[u64]>);

impl Mask for Wide {
    type Word = u64;

    #[inline(always)]
    fn splat(word: u64, width: usize) -> Self {
        Self(vec![word; width].into())
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

/// `with_mask!(width, |M| body)` evaluates `body` with `M` the fastest [`Mask`] of `width` 64-bit words.
macro_rules! with_mask {
    ($width:expr, |$mask:ident| $body:expr) => {
        match $width {
            1 => {
                type $mask = [u64; 1];
                $body
            }
            2 => {
                type $mask = [u64; 2];
                $body
            }
            _ => {
                type $mask = $crate::bits::Wide;
                $body
            }
        }
    };
}
pub(crate) use with_mask;
