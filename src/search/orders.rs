//! The separable subtables of the sorting table, which are partial orders; its rows are their linear extensions.
//!
//! Isomorphic orders cost the same, and so do an order and its reverse. A key is therefore the order itself after a
//! cheap relabelling: a few isomorphic orders may get different keys, but orders with the same key are isomorphic.
//! Whatever speaks of all rows is a dynamic program over the order's down-sets, a row being a chain of them.

use super::space::{Division, Shape, Size, Space};
use crate::bits::{Isa, ones, with_isa};
use crate::control::{Halt, Lease, Meter};
use crate::table::{Attribute, Value};

/// A number for each element, padded to the width of a vector register.
type Lanes = [u16; 16];

const BITS: Lanes = {
    let (mut bits, mut lane) = ([0; 16], 0);
    while lane < 16 {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// `array::from_fn` as a plain loop, which is sure to be inlined and so to use the kernel's instruction set.
#[inline(always)]
fn lanes<T: Copy + Default>(lane: impl Fn(usize) -> T) -> [T; 16] {
    let (mut lanes, mut i) = ([T::default(); 16], 0);
    while i < 16 {
        lanes[i] = lane(i);
        i += 1;
    }
    lanes
}

/// All ones if `set` is true.
#[inline(always)]
fn mask(set: bool) -> u16 {
    u16::from(set).wrapping_neg()
}

/// Scrambles a number.
#[inline(always)]
fn mix(number: u16, odd: u16) -> u16 {
    let product = number.wrapping_mul(odd);
    (product ^ product >> 7).wrapping_mul(0x2c95)
}

/// A strict partial order: for each element, the sets of those that come before and after it.
#[derive(Clone, Copy, Default)]
struct Relation {
    before: Lanes,
    after: Lanes,
}

impl Relation {
    /// The order with `first` put before `second`, and all that follows from it.
    #[inline(always)]
    fn with(&self, first: usize, second: usize) -> Self {
        let (early, late) = (self.before[first] | 1 << first, self.after[second] | 1 << second);
        Self {
            before: lanes(|i| self.before[i] | early & mask(late & BITS[i] != 0)),
            after: lanes(|i| self.after[i] | late & mask(early & BITS[i] != 0)),
        }
    }

    /// Colours each element by the colours of those before and after it, and relabels the elements in order of colour.
    #[inline(always)]
    fn relabelled(&self, elements: usize) -> Lanes {
        let count = |sets: &Lanes| -> Lanes { lanes(|i| sets[i].count_ones() as u16) };
        let (before, after) = (count(&self.before), count(&self.after));
        let colour = |a: &Lanes, b: &Lanes| -> Lanes { lanes(|i| mix(a[i] << 4 | b[i], 0x9e37)) };
        let (forward, backward) = (colour(&before, &after), colour(&after, &before));
        let total = |colours: &Lanes| colours.iter().fold(0u16, |sum, &colour| sum.wrapping_add(colour));
        let (mut colours, low, high) = if total(&forward) <= total(&backward) {
            (forward, &self.before, &self.after)
        } else {
            (backward, &self.after, &self.before)
        };
        for _ in 0..2 {
            let (as_low, as_high): (Lanes, Lanes) =
                (lanes(|i| mix(colours[i], 0x6a09)), lanes(|i| mix(colours[i], 0xbb67)));
            for j in 0..elements.min(16) {
                let (bit, as_low, as_high) = (BITS[j], as_low[j], as_high[j]);
                let seen = |i: usize| as_low & mask(low[i] & bit != 0) | as_high & mask(high[i] & bit != 0);
                colours = lanes(|i| colours[i].wrapping_add(seen(i)));
            }
        }
        let colours: [i16; 16] = lanes(|i| (colours[i] & !15 | i as u16) as i16);
        // Each element's new label, as a set of one.
        let mut labels: Lanes = [1; 16];
        for &other in &colours[..elements] {
            labels = lanes(|i| labels[i].wrapping_add(labels[i] & mask(other < colours[i])));
        }
        let mut sets: Lanes = [0; 16];
        for (&bit, &label) in BITS.iter().zip(&labels).take(elements) {
            sets = lanes(|i| sets[i] | label & mask(low[i] & bit != 0));
        }
        let mut relabelled = [0; 16];
        (0..elements).for_each(|i| relabelled[labels[i].trailing_zeros() as usize & 15] = sets[i]);
        relabelled
    }
}

/// One more element in a down-set.
#[derive(Clone, Copy)]
struct Growth {
    /// The indices of the down-set without and with it.
    from: u16,
    to: u16,
    element: u16,
    /// The elements that are still left.
    rest: u16,
}

/// A state of [`Orders`].
#[derive(Default)]
pub(crate) struct Order {
    relation: Relation,
    /// Those into a down-set come before those out of it.
    growths: Vec<Growth>,
    down_sets: usize,
}

impl Order {
    /// The lexicographically first linear extension: the elements from first to last.
    pub fn first_extension(&self, elements: usize) -> impl Iterator<Item = usize> {
        let mut left = (1u16 << elements) - 1;
        std::iter::from_fn(move || {
            let element = ones([left.into()]).find(|&element| self.relation.before[element] & left == 0)?;
            left ^= 1 << element;
            Some(element)
        })
    }

    /// The number of linear extensions of an order that has been divided, or that is total.
    pub fn extensions(&self) -> usize {
        self.count_chains(&mut Vec::new(), |_| true) as usize
    }

    /// Counts the chains of admitted growths that reach each down-set, and returns the count of the last.
    fn count_chains(&self, chains: &mut Vec<u32>, admits: impl Fn(&Growth) -> bool) -> u32 {
        chains.clear();
        chains.resize(self.down_sets.max(1), 0);
        chains[0] = 1;
        self.growths.iter().filter(|g| admits(g)).for_each(|g| chains[g.to as usize] += chains[g.from as usize]);
        chains[chains.len() - 1]
    }
}

/// An entry for each down-set.
#[derive(Default)]
pub(crate) struct DownSets {
    sets: Vec<u16>,
    /// For each set of elements its index in `sets`, or 0.
    indices: Vec<u16>,
    chains_to: Vec<u32>,
    chains_from: Vec<u32>,
    /// The weight of the heaviest chain to it, and that chain's last growth.
    heaviest: Vec<(u128, usize)>,
}

/// The sorting table. It has an attribute for each pair `i < j`, in lexicographic order, which is 1 if `i` comes first.
pub(crate) struct Orders {
    elements: usize,
    pairs: Vec<(usize, usize)>,
    vector: bool,
}

fn size(rows: u32) -> Size {
    Size { rows, decisions: rows, pairs: u64::from(rows) * u64::from(rows - 1) / 2 }
}

impl Orders {
    /// The most elements whose permutations can be counted in 32 bits.
    pub const MOST: usize = 12;

    pub fn new(elements: usize, vector: bool) -> Self {
        assert!(elements <= Self::MOST);
        Self { elements, pairs: Self::pairs(elements).collect(), vector }
    }

    /// The pair of elements that each attribute compares.
    pub fn pairs(elements: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..elements).flat_map(move |i| (i + 1..elements).map(move |j| (i, j)))
    }

    /// The element that comes first in a part, and the one that comes second.
    #[inline(always)]
    fn outcome(&self, division: &Division, part: usize) -> (usize, usize) {
        let (attribute, value) = division.condition(part);
        let (i, j) = self.pairs[attribute.index()];
        if value == Value(1) { (i, j) } else { (j, i) }
    }

    #[inline(always)]
    fn pack(&self, sets: &Lanes, key: &mut [u64]) {
        let per_word = 64 / self.elements;
        for (word, sets) in key.iter_mut().zip(sets[..self.elements].chunks(per_word)) {
            *word = sets.iter().fold(0, |word, &set| word << self.elements | u64::from(set));
        }
    }

    /// For each two elements, the number of rows in which the first comes before the second.
    #[inline(always)]
    fn precedences(&self, state: &mut Order, scratch: &mut DownSets) -> [[u32; 16]; Self::MOST] {
        let DownSets { sets, indices, chains_to, chains_from, .. } = scratch;
        let (all, before) = ((1 << self.elements) - 1, state.relation.before);
        state.growths.clear();
        sets.clear();
        sets.push(0);
        let mut from = 0;
        while let Some(&set) = sets.get(from) {
            let ready = (0..16).fold(0, |ready, i| ready | BITS[i] & mask(before[i] & !set == 0));
            let mut ready = ready & all & !set;
            while ready != 0 {
                let element = ready.trailing_zeros() as u16;
                let grown = set | 1 << element;
                let index = &mut indices[usize::from(grown)];
                if *index == 0 {
                    *index = sets.len() as u16;
                    sets.push(grown);
                }
                state.growths.push(Growth { from: from as u16, to: *index, element, rest: all & !grown });
                ready &= ready - 1;
            }
            from += 1;
        }
        sets.iter().for_each(|&set| indices[usize::from(set)] = 0);
        state.down_sets = sets.len();
        state.count_chains(chains_to, |_| true);
        chains_from.clear();
        chains_from.resize(sets.len(), 0);
        chains_from[sets.len() - 1] = 1;
        let mut counts = [[0; 16]; Self::MOST];
        for growth in state.growths.iter().rev() {
            let onward = chains_from[growth.to as usize];
            chains_from[growth.from as usize] += onward;
            let (rows, counts) = (chains_to[growth.from as usize] * onward, &mut counts[growth.element as usize]);
            *counts = lanes(|i| counts[i] + if u32::from(growth.rest) & 1 << i != 0 { rows } else { 0 });
        }
        counts
    }
}

impl Space for Orders {
    type State = Order;
    type Scratch = DownSets;

    fn scratch(&self, lease: &mut Lease) -> Halt<DownSets> {
        Ok(DownSets { indices: lease.filled(0, 1 << self.elements)?, ..DownSets::default() })
    }

    fn outline(&self) -> (Size, Shape) {
        (size((1..=self.elements as u32).product()), Shape { width: self.pairs.len(), arity: 2 })
    }

    fn whole(&self, state: &mut Order) {
        *state = Order::default();
    }

    fn words(&self) -> usize {
        self.elements.div_ceil(64 / self.elements)
    }

    fn key(&self, state: &Order, key: &mut [u64]) {
        with_isa!(self.vector, |isa| isa.run(
            #[inline(always)]
            || self.pack(&state.relation.relabelled(self.elements), key)
        ));
    }

    fn identity(&self, state: &Order, key: &mut [u64]) {
        self.pack(&state.relation.before, key);
    }

    fn keys(&self, state: &Order, _: &mut DownSets, division: &Division, split: usize, keys: &mut [u64]) {
        with_isa!(self.vector, |isa| isa.run(
            #[inline(always)]
            || {
                for (part, key) in division.splits[split].parts.clone().zip(keys.chunks_mut(keys.len() / 2)) {
                    let (first, second) = self.outcome(division, part);
                    self.pack(&state.relation.with(first, second).relabelled(self.elements), key);
                }
            }
        ));
    }

    fn divide(
        &self,
        state: &mut Order,
        scratch: &mut DownSets,
        division: &mut Division,
        _: Option<&mut Meter>,
    ) -> Halt {
        let counts = with_isa!(self.vector, |isa| isa.run(
            #[inline(always)]
            || self.precedences(state, scratch)
        ));
        division.clear();
        for (index, &(i, j)) in self.pairs.iter().enumerate() {
            if counts[i][j] > 0 && counts[j][i] > 0 {
                division.push(Value(0), size(counts[j][i]));
                division.push(Value(1), size(counts[i][j]));
                division.close(Attribute::new(index));
            }
        }
        Ok(())
    }

    fn narrow(&self, state: &mut Order, _: &mut DownSets, division: &Division, part: usize, child: &mut Order) {
        let (first, second) = self.outcome(division, part);
        (child.relation, child.down_sets) = (state.relation.with(first, second), 0);
        child.growths.clear();
    }

    fn single(&self, state: &Order, division: &Division, named: &[usize], child: &mut Order) {
        let outcomes = named.iter().map(|&part| self.outcome(division, part));
        let relation = outcomes.fold(state.relation, |relation, (first, second)| relation.with(first, second));
        (child.relation, child.down_sets) = (relation, 0);
        child.growths.clear();
    }

    fn heaviest_row(
        &self,
        state: &Order,
        scratch: &mut DownSets,
        division: &Division,
        weights: &[u128],
        named: &mut [usize],
        _: Option<&mut Meter>,
    ) -> Halt {
        // A row has one part of each split, so only the excess of the heavier part matters.
        let (mut gains, mut gainful) = ([[0; Self::MOST]; Self::MOST], [0u16; Self::MOST]);
        for split in &division.splits {
            let (zero, one) = (split.parts.start, split.parts.start + 1);
            let (first, second) = self.outcome(division, if weights[zero] > weights[one] { zero } else { one });
            gains[first][second] = weights[zero].abs_diff(weights[one]);
            gainful[first] |= 1 << second;
        }
        let heaviest = &mut scratch.heaviest;
        heaviest.clear();
        heaviest.resize(state.down_sets, (0, 0));
        for (index, growth) in state.growths.iter().enumerate() {
            let element = growth.element as usize;
            let gained = ones([u64::from(gainful[element] & growth.rest)]).map(|later| gains[element][later]);
            let weight = gained.fold(heaviest[growth.from as usize].0, u128::saturating_add);
            if weight >= heaviest[growth.to as usize].0 {
                heaviest[growth.to as usize] = (weight, index);
            }
        }
        let (mut later, mut set) = ([0; Self::MOST], state.down_sets - 1);
        while set != 0 {
            let growth = state.growths[heaviest[set].1];
            (later[growth.element as usize], set) = (growth.rest, growth.from as usize);
        }
        for (named, split) in named.iter_mut().zip(&division.splits) {
            let (i, j) = self.pairs[split.attribute.index()];
            *named = split.parts.start + usize::from(later[i] >> j & 1);
        }
        Ok(())
    }

    fn count_rows(&self, state: &Order, scratch: &mut DownSets, division: &Division, allowed: &[bool]) -> u64 {
        let mut barred = [0; Self::MOST];
        for part in (0..allowed.len()).filter(|&part| !allowed[part]) {
            let (first, second) = self.outcome(division, part);
            barred[first] |= 1 << second;
        }
        state.count_chains(&mut scratch.chains_to, |growth| barred[growth.element as usize] & growth.rest == 0).into()
    }

    fn effort(&self, state: &Order) -> usize {
        100 + state.growths.len() / 4
    }

    fn heap_bytes(&self, state: &Order) -> usize {
        state.growths.capacity() * size_of::<Growth>()
    }
}
