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

    /// Adds the counts of other sets.
    pub fn absorb(&mut self, other: &Self) {
        other.sizes.iter().enumerate().for_each(|(size, count)| *self.of_size(size) += count);
        self.holding.iter_mut().zip(&other.holding).for_each(|(sum, count)| *sum += count);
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

/// A set that stands for this many could overflow a batch's counts.
const HEAVY: u64 = 1 << 40;

/// Counts batches of one part's sets, each as many times as its twins allow.
pub(super) struct Counter<'a> {
    part: &'a Part,
    /// The columns that stand for several elements.
    twinned: BitSet,
    /// If a set is one word and never heavy: each byte that has such columns, with the ways that each value gives.
    ways_by_byte: Option<Vec<(usize, [u64; 256])>>,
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
        let mut counter = Self { part, twinned: BitSet::of(64 * part.family.width(), twinned), ways_by_byte: None };
        if let &[twinned] = counter.twinned.words()
            && counter.ways(&[twinned]).fold(1, u64::saturating_mul) < HEAVY
        {
            let ways =
                |place: usize| std::array::from_fn(|value| counter.ways(&[(value as u64) << (8 * place)]).product());
            let places = (0..8).filter(|place| twinned >> (8 * place) & 255 != 0);
            counter.ways_by_byte = Some(places.map(|place| (place, ways(place))).collect());
        }
        counter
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
        if let Some(ways) = &self.ways_by_byte {
            // The sets are counted by the value of each of their bytes, and those counts are shared out at the end.
            let (mut by_byte, mut sizes) = ([[0u64; 256]; 8], [[0; 65]; 2]);
            for (index, &set) in sets.iter().enumerate() {
                let byte = |place: usize| (set >> (8 * place)) as u8 as usize;
                let ways: u64 = ways.iter().map(|(place, ways)| ways[byte(*place)]).product();
                sizes[index % 2][set.count_ones() as usize] += ways;
                (0..4).for_each(|place| by_byte[place][byte(place)] += ways);
                if columns > 32 {
                    (4..8).for_each(|place| by_byte[place][byte(place)] += ways);
                }
            }
            for (place, by_value) in by_byte.iter_mut().enumerate() {
                for bit in (0..8).rev() {
                    let (without, with) = by_value[..2 << bit].split_at_mut(1 << bit);
                    counts.holding[8 * place + bit] = with.iter().sum();
                    (0..1 << bit).for_each(|value| without[value] += with[value]);
                }
            }
            (0..=columns).for_each(|size| counts.sizes[size] = sizes[0][size] + sizes[1][size]);
            return counts;
        }
        for set in sets.chunks_exact(width) {
            match self.ways(set).fold(1, u64::saturating_mul) {
                ways if ways < HEAVY => {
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
