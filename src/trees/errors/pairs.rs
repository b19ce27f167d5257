//! The best tree of depth two, from the class counts of all pairs of features.
//!
//! The idea is that of Demirović et al., *MurTree*, 2022. Here the counts of one feature with all the others lie side
//! by side, so that 32 roots are judged at once. Of two siblings only the smaller is counted; the larger is what that
//! leaves of their parent.

#![allow(clippy::needless_range_loop, reason = "iterator adapters are not always inlined into a kernel")]

use super::data::{Data, Kind};
use super::matrix::{Batch, Counts, Job};
use super::subtable::Subtable;
use crate::bits::counts::{BLOCK, Block, Blocks, Lane};
use crate::bits::with_isa;
use crate::control::Halt;
use crate::trees::split::Split;

/// The fewest errors of a subtable and the root that has them, for trees of one split, of two, and of any number.
/// The first two hold only if every split is binary.
pub(super) type Best = [(u32, Option<Split>); 3];

/// The working space of one thread, for each width of counter.
#[derive(Default)]
pub(super) struct Pairs(Solver<u8>, Solver<u16>, Solver<u32>);

impl Pairs {
    /// Solves a part of `parent`, or all of it.
    pub fn solve(&mut self, parent: &Subtable, part: &Subtable, job: &mut Job) -> Halt<Best> {
        with_isa!(job.vector, |isa| match parent.items {
            0..=0xFE => self.0.solve(isa, parent, part, job),
            0xFF..=0xFFFE => self.1.solve(isa, parent, part, job),
            _ => self.2.solve(isa, parent, part, job),
        })
    }
}

#[derive(Default)]
struct Solver<L> {
    /// The parent whose parts are being solved, and its classes.
    parent: Vec<u64>,
    classes: Vec<usize>,
    whole: Counts<L>,
    small: Counts<L>,
    batch: Batch,
    bits: Vec<u64>,
    /// By block and class, the items of the part that have each feature, and those that lack it.
    singles: Vec<[Block<L>; 2]>,
    /// By class, those that have one feature.
    own: Vec<L>,
    sides: Vec<[Side<L>; 2]>,
}

/// For a block of features at the root, one of their branches.
#[derive(Clone, Copy)]
struct Side<L> {
    items: Block<L>,
    /// The items that a leaf gets right, and the most that one more split does.
    leaf: Block<L>,
    best: Block<L>,
    /// Within a multiway split, what its branches so far get right, and a mask that is zero if one is too small.
    sum: Block<L>,
    allowed: Block<L>,
}

impl<L: Lane> Solver<L> {
    fn solve(&mut self, isa: impl Blocks, parent: &Subtable, part: &Subtable, job: &mut Job) -> Halt<Best> {
        if self.parent != parent.bits {
            self.parent.clone_from(&parent.bits);
            self.classes.clear();
            self.classes.extend((0..parent.counts.len()).filter(|&class| parent.counts[class] > 0));
            self.whole.bits.clear();
            self.small.bits.clear();
        }
        let subtract = 2 * part.items > parent.items && part.items < parent.items;
        self.bits.clone_from(&part.bits);
        if subtract {
            self.whole.count(isa, &parent.bits, &self.classes, &mut self.batch, job)?;
            for word in 0..self.bits.len() {
                self.bits[word] ^= parent.bits[word];
            }
        }
        self.small.count(isa, &self.bits, &self.classes, &mut self.batch, job)?;
        let data = job.data;
        job.meter.spend(data.features() * self.small.singles.len())?;
        isa.run(
            #[inline(always)]
            || self.start(isa, part, subtract),
        );
        match (subtract, data.min_leaf == 1 && data.arity == 2) {
            (true, true) => isa.run(
                #[inline(always)]
                || self.judge::<true, true>(isa, part, data),
            ),
            (true, false) => isa.run(
                #[inline(always)]
                || self.judge::<true, false>(isa, part, data),
            ),
            (false, true) => isa.run(
                #[inline(always)]
                || self.judge::<false, true>(isa, part, data),
            ),
            (false, false) => isa.run(
                #[inline(always)]
                || self.judge::<false, false>(isa, part, data),
            ),
        }
        Ok(self.best(part, data))
    }

    /// Makes each side of each feature a leaf.
    #[inline(always)]
    fn start(&mut self, isa: impl Blocks, part: &Subtable, subtract: bool) {
        let (classes, zero) = (self.classes.len(), isa.zero());
        self.own.resize(classes, 0.into());
        self.singles.clear();
        self.sides.clear();
        for block in 0..self.small.singles.len() / classes {
            let mut sides = [Side { items: zero, leaf: zero, best: zero, sum: zero, allowed: isa.all(L::MAX) }; 2];
            for class in 0..classes {
                let small = self.small.singles[block * classes + class];
                let having =
                    if subtract { isa.minus(self.whole.singles[block * classes + class], small) } else { small };
                let single = [having, isa.minus(isa.all(L::of(part.counts[self.classes[class]])), having)];
                self.singles.push(single);
                for side in 0..2 {
                    sides[side].items = isa.plus(sides[side].items, single[side]);
                    sides[side].leaf = isa.max(sides[side].leaf, single[side]);
                    sides[side].best = sides[side].leaf;
                }
            }
            self.sides.push(sides);
        }
    }

    /// Finds the best split under each side of each feature. `PLAIN` says that all are binary, and all are allowed.
    #[inline(always)]
    fn judge<const SUBTRACT: bool, const PLAIN: bool>(&mut self, isa: impl Blocks, part: &Subtable, data: &Data) {
        let (singles, sides, own) = (&self.singles[..], &mut self.sides[..], &mut self.own[..]);
        let (small, classes, zero) = (&self.small.pairs[..], own.len(), isa.zero::<L>());
        let (whole, least) =
            (if SUBTRACT { &self.whole.pairs[..] } else { small }, L::of(data.min_leaf.min(part.items)));
        for axis in &data.axes {
            for feature in axis.features() {
                let (home, column) = (feature / BLOCK, feature % BLOCK);
                let having = sides[home][0].items.0[column];
                if having.into() == 0 || having.into() == part.items {
                    continue;
                }
                for class in 0..classes {
                    own[class] = singles[home * classes + class][0].0[column];
                }
                for block in 0..sides.len() {
                    let start = feature * singles.len() + block * classes;
                    let (small, whole) = (&small[start..][..classes], &whole[start..][..classes]);
                    let singles = &singles[block * classes..][..classes];
                    // The largest class where the root holds or not, and where this feature holds or not.
                    let (mut tops, mut both) = ([[zero; 2]; 2], zero);
                    for class in 0..classes {
                        let shared = if SUBTRACT { isa.minus(whole[class], small[class]) } else { small[class] };
                        let alone = isa.minus(isa.all(own[class]), shared);
                        tops[0] =
                            [isa.max(tops[0][0], shared), isa.max(tops[0][1], isa.minus(singles[class][0], shared))];
                        tops[1] =
                            [isa.max(tops[1][0], alone), isa.max(tops[1][1], isa.minus(singles[class][1], alone))];
                        both = isa.plus(both, shared);
                    }
                    let [yes, no] = &mut sides[block];
                    yes.offer::<PLAIN>(isa, axis.kind, tops[0], both, least);
                    no.offer::<PLAIN>(isa, axis.kind, tops[1], isa.minus(isa.all(having), both), least);
                }
            }
            if !PLAIN && axis.kind == Kind::Each {
                for side in sides.as_flattened_mut() {
                    side.best = isa.max(side.best, isa.min(side.sum, side.allowed));
                    (side.sum, side.allowed) = (zero, isa.all(L::MAX));
                }
            }
        }
    }

    /// The first of the best roots.
    fn best(&self, part: &Subtable, data: &Data) -> Best {
        let read = |feature: usize, side: usize| -> [u32; 3] {
            let Side { items, leaf, best, .. } = &self.sides[feature / BLOCK][side];
            let column = feature % BLOCK;
            [items.0[column].into(), leaf.0[column].into(), best.0[column].into()]
        };
        let mut best: Best = [(part.leaf, None); 3];
        let mut offer = |splits: usize, right: u32, split: &dyn Fn() -> Split| {
            if part.items - right < best[splits].0 {
                best[splits] = (part.items - right, Some(split()));
            }
        };
        for axis in &data.axes {
            if axis.kind == Kind::Each {
                let branches = axis.features().map(|feature| read(feature, 0)).filter(|[items, ..]| *items > 0);
                let right =
                    branches.map(|[items, _, best]| (data.min_leaf..part.items).contains(&items).then_some(best));
                offer(2, right.sum::<Option<u32>>().unwrap_or(0), &|| axis.split(axis.values[0]));
                continue;
            }
            for (feature, &value) in axis.features().zip(&axis.values) {
                let ([having, leaf, deeper], [lacking, other_leaf, other_deeper]) =
                    (read(feature, 0), read(feature, 1));
                if having.min(lacking) >= data.min_leaf {
                    offer(0, leaf + other_leaf, &|| axis.split(value));
                    offer(1, u32::max(deeper + other_leaf, leaf + other_deeper), &|| axis.split(value));
                    offer(2, deeper + other_deeper, &|| axis.split(value));
                }
            }
        }
        best
    }
}

impl<L: Lane> Side<L> {
    /// Considers a feature that `inside` of the side's items have, given the largest class with it and without.
    #[inline(always)]
    fn offer<const PLAIN: bool>(
        &mut self,
        isa: impl Blocks,
        kind: Kind,
        [with, without]: [Block<L>; 2],
        inside: Block<L>,
        least: L,
    ) {
        if PLAIN {
            self.best = isa.max(self.best, isa.plus(with, without));
        } else if kind == Kind::Each {
            // An empty branch wraps around, and so is allowed.
            let fine = isa.at_least(isa.minus(inside, isa.all(1.into())), isa.all(L::of(least.into() - 1)));
            (self.sum, self.allowed) = (isa.plus(self.sum, with), isa.min(self.allowed, fine));
        } else {
            let fine = isa.at_least(isa.min(inside, isa.minus(self.items, inside)), isa.all(least));
            self.best = isa.max(self.best, isa.min(isa.plus(with, without), fine));
        }
    }
}
