//! Sets of rows as bits. A set keeps only its nonzero words, so work on it shrinks as conditions narrow it; what it is
//! narrowed by is a *column*, which has every word.

use crate::bits::{Isa, with_isa};
use crate::table::Row;

/// Runs a kernel, which must be marked `#[inline(always)]`, with the best instructions unless `vector` is off.
#[inline(always)]
pub(crate) fn fast<T>(vector: bool, kernel: impl FnOnce() -> T) -> T {
    with_isa!(vector, |isa| isa.run(kernel))
}

/// Whether a column holds a row.
#[inline(always)]
pub(crate) fn holds(column: &[u64], row: Row) -> bool {
    column[row.index() / 64] >> (row.index() % 64) & 1 == 1
}

/// Adds a row to a column.
#[inline(always)]
pub(crate) fn insert(column: &mut [u64], row: Row) {
    column[row.index() / 64] |= 1 << (row.index() % 64);
}

/// Some rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowSet {
    /// Each nonzero word, after its place in a column.
    words: Vec<(u32, u64)>,
    len: usize,
}

impl RowSet {
    /// The first `count` rows.
    pub fn all(count: usize) -> Self {
        let word = |place: usize| (place as u32, u64::MAX >> (64 * (place + 1)).saturating_sub(count));
        Self { words: (0..count.div_ceil(64)).map(word).collect(), len: count }
    }

    #[inline(always)]
    fn collect(words: impl ExactSizeIterator<Item = (u32, u64)>) -> Self {
        let (mut kept, mut count, mut len) = (vec![(0, 0); words.len()], 0, 0);
        for (place, word) in words {
            kept[count] = (place, word);
            count += usize::from(word != 0);
            len += word.count_ones() as usize;
        }
        kept.truncate(count);
        Self { words: kept, len }
    }

    /// Adds a row that comes after all the others.
    #[inline]
    pub fn push(&mut self, row: Row) {
        self.push_word(row.0 / 64, 1 << (row.0 % 64));
    }

    /// Adds one or more such rows, as bits of the word at a place.
    #[inline(always)]
    pub fn push_word(&mut self, place: u32, bits: u64) {
        match self.words.last_mut() {
            Some((last, word)) if *last == place => *word |= bits,
            _ => self.words.push((place, bits)),
        }
        self.len += bits.count_ones() as usize;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The nonzero words, each after its place in a column.
    #[inline(always)]
    pub fn words(&self) -> &[(u32, u64)] {
        &self.words
    }

    /// Gives back the memory that narrowing left unused, and tells how much is still held.
    pub fn shrink(&mut self) -> usize {
        self.words.shrink_to_fit();
        self.bytes()
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<(u32, u64)>()
    }

    /// About one in `step` of the rows, or in 64 if that is more, evenly spread.
    pub fn thinned(&self, step: usize) -> Self {
        let comb = (0..64).step_by(step).fold(0u64, |comb, bit| comb | 1 << bit);
        let turn = |place: u32| place.wrapping_mul(0x9E37_79B9) >> 26;
        Self::collect(self.words.iter().map(|&(place, word)| (place, word & comb.rotate_left(turn(place)))))
    }

    /// The rows, ascending.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let (mut words, mut place, mut word) = (self.words.iter(), 0, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if word == 0 {
                    (place, word) = *words.next()?;
                }
                let row = Row(64 * place + word.trailing_zeros());
                word &= word - 1;
                Some(row)
            },
        )
    }

    /// Where the word at a place is kept.
    fn find(&self, place: u32) -> Option<usize> {
        self.words.binary_search_by_key(&place, |&(place, _)| place).ok()
    }

    pub fn contains(&self, row: Row) -> bool {
        self.find(row.0 / 64).is_some_and(|at| self.words[at].1 >> (row.0 % 64) & 1 == 1)
    }

    /// The set as a column of this many words.
    pub fn column(&self, words: usize) -> Vec<u64> {
        let mut column = vec![0; words];
        self.words.iter().for_each(|&(place, word)| column[place as usize] = word);
        column
    }

    /// How many of the rows a column holds.
    #[inline(always)]
    pub fn count_within(&self, column: &[u64]) -> usize {
        // An iterator's `sum` may not be inlined, and would then count bits without the caller's instructions.
        let mut count = 0;
        for &(place, word) in &self.words {
            count += (word & column[place as usize]).count_ones() as usize;
        }
        count
    }

    /// The rows that a column holds.
    #[inline(always)]
    pub fn within(&self, column: &[u64]) -> Self {
        Self::collect(self.words.iter().map(|&(place, word)| (place, word & column[place as usize])))
    }

    /// Removes the rows that a column holds, which should be few, and returns them. They are all in the words at
    /// `places`.
    pub fn take_out(&mut self, column: &[u64], places: &[u32]) -> Self {
        let (mut taken, mut emptied) = (Self::default(), false);
        let mut take = |(place, word): &mut (u32, u64)| {
            let gone = *word & column[*place as usize];
            if gone != 0 {
                taken.push_word(*place, gone);
                *word ^= gone;
                emptied |= *word == 0;
            }
        };
        if 16 * places.len() < self.words.len() {
            let mut found: Vec<_> = places.iter().filter_map(|&place| self.find(place)).collect();
            found.sort_unstable();
            found.into_iter().for_each(|at| take(&mut self.words[at]));
        } else {
            self.words.iter_mut().for_each(take);
        }
        if emptied {
            self.words.retain(|&(_, word)| word != 0);
        }
        self.len -= taken.len;
        taken
    }

    /// The rows that a column lacks.
    #[inline(always)]
    pub fn outside(&self, column: &[u64]) -> Self {
        Self::collect(self.words.iter().map(|&(place, word)| (place, word & !column[place as usize])))
    }
}

/// The rows must be ascending.
impl FromIterator<Row> for RowSet {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut set = Self::default();
        rows.into_iter().for_each(|row| set.push(row));
        set
    }
}
