//! What is known of a table's parameters.

use std::sync::Arc;

use num_bigint::BigUint;

use super::BoundsConfig;
use crate::choice::{Choice, choice};
use crate::control::Ending;
use crate::fraction::Fraction;
use crate::frame::{Frame, Series};
use crate::table::Schema;

choice! {
    /// A figure that takes an algorithm to find.
    pub enum Quantity {
        /// S: the fewest decisions among which each row has one.
        Representatives = "S",
        /// L: the length of the shortest rule, for the row where that is greatest.
        RuleLength = "L",
        /// M: the same for all tuples of values, rows or not.
        TupleLength = "M",
        /// h: the least depth of a tree.
        Depth = "h",
        /// R: the length of a shortest reduct.
        ReductLength = "R",
        /// The length of the longest greedy rule.
        GreedyRule = "greedy_rule",
        /// The depth of the greedy tree.
        GreedyTree = "greedy_tree",
        /// The depth of the halving tree.
        HalvingTree = "halving_tree",
        /// The length of the greedy test; with alpha, of the greedy partial test.
        GreedyTest = "greedy_test",
        /// The length of the greedy reduct, which has no superfluous attributes.
        GreedyReduct = "greedy_reduct",
    }
}

impl Quantity {
    /// Whether it is the least that can be, and not what one algorithm gives.
    pub(super) fn is_optimum(self) -> bool {
        self as usize <= Self::ReductLength as usize
    }
}

/// The whole numbers that a quantity is proven to lie among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The least.
    pub lower: usize,
    /// The greatest.
    pub upper: usize,
}

impl Interval {
    pub(super) fn point(value: usize) -> Self {
        Self { lower: value, upper: value }
    }

    /// The quantity, if it is known exactly.
    pub fn value(self) -> Option<usize> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// A quantity, or its version with alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Term {
    pub quantity: Quantity,
    pub approximate: bool,
}

impl Term {
    pub fn name(self) -> String {
        format!("{}{}", self.quantity.name(), if self.approximate { "_alpha" } else { "" })
    }
}

/// The parameters of a table, beside what the greedy algorithms give.
#[derive(Clone, Debug)]
pub struct Bounds {
    /// N: the distinct rows.
    pub rows: usize,
    /// k: the most values of one attribute, and at least 2.
    pub values: usize,
    /// D: the different decisions.
    pub decisions: usize,
    /// K: the most rows that lack one decision.
    pub lacking: usize,
    /// P: the pairs of rows with different decisions. `None` if rows have several.
    pub pairs: Option<u64>,
    /// B: the boundary subtables. `None` if a limit cut the count short.
    pub boundaries: Option<BigUint>,
    /// How the call ended.
    pub ending: Ending,
    /// By whether alpha holds, and then by quantity.
    pub(super) known: [[Option<Interval>; Quantity::ALL.len()]; 2],
    /// What the runs of the greedy algorithms prove an exact quantity to be at least.
    pub(super) floors: [Option<usize>; Quantity::ALL.len()],
    /// Its `conflicts` is the one that was used.
    pub(super) config: BoundsConfig,
    pub(super) schema: Arc<Schema>,
}

impl Bounds {
    /// What is proven of a quantity. `None` for the result of an algorithm that a limit cut short.
    pub fn get(&self, quantity: Quantity) -> Option<Interval> {
        self.of(Term { quantity, approximate: false })
    }

    /// The same with alpha. `None` also if alpha is 0, and for S and the halving tree, which have no such version.
    pub fn approximate(&self, quantity: Quantity) -> Option<Interval> {
        self.of(Term { quantity, approximate: true })
    }

    pub(super) fn of(&self, term: Term) -> Option<Interval> {
        self.known[usize::from(term.approximate)][term.quantity as usize]
    }

    /// Notes that a term lies in an interval.
    pub(super) fn narrow(&mut self, term: Term, Interval { lower, upper }: Interval) {
        let known =
            self.known[usize::from(term.approximate)][term.quantity as usize].get_or_insert(Interval { lower, upper });
        *known = Interval { lower: known.lower.max(lower), upper: known.upper.min(upper) };
    }

    /// The terms that are reported.
    pub(super) fn terms(&self) -> impl Iterator<Item = Term> + Clone + use<> {
        let both = [false, true].into_iter().take(if self.config.alpha > Fraction::ZERO { 2 } else { 1 });
        let all =
            both.flat_map(|approximate| Quantity::ALL.iter().map(move |&quantity| Term { quantity, approximate }));
        all.filter(|term| {
            !term.approximate || !matches!(term.quantity, Quantity::Representatives | Quantity::HalvingTree)
        })
    }

    /// A record of `N`, `n`, `k`, `D`, `P`, `B`, `K` and each [`Quantity`] by its name, with `_alpha` after it for that
    /// version. One that is not known exactly is missing, and the table `intervals` has what is proven of each
    /// `parameter`. The table `inequalities` has each [`Inequality`](super::Inequality).
    pub fn frame(&self) -> Frame {
        let count = |count: Option<BigUint>| count.map_or(Series::from(None::<usize>), Series::from);
        let record = Frame::record()
            .with("N", self.rows)
            .with("n", self.schema.fields.len())
            .with("k", self.values)
            .with("D", self.decisions)
            .with("P", count(self.pairs.map(BigUint::from)))
            .with("B", count(self.boundaries.clone()))
            .with("K", self.lacking);
        let add = |record: Frame, term: Term| record.with(&term.name(), self.of(term).and_then(Interval::value));
        let optima = self.terms().filter(|term| term.quantity.is_optimum()).filter_map(|t| Some((t, self.of(t)?)));
        let intervals = Frame::table()
            .with("parameter", Series::texts(optima.clone().map(|(term, _)| Some(term.name()))))
            .with("lower", Series::sizes(optima.clone().map(|(_, interval)| interval.lower)))
            .with("upper", Series::sizes(optima.map(|(_, interval)| interval.upper)));
        let all = self.inequalities();
        let inequalities = Frame::table()
            .with("quantity", Series::texts(all.iter().map(|one| Some(one.quantity()))))
            .with("op", Series::texts(all.iter().map(|one| Some(if one.is_upper { "<=" } else { ">=" }))))
            .with("formula", Series::texts(all.iter().map(|one| Some(&one.formula))))
            .with("bound", Series::Reals(all.iter().map(|one| one.bound).collect()));
        let record = self.terms().fold(record, add).with("intervals", intervals).with("inequalities", inequalities);
        record.and(self.config.record()).and(self.ending.record()).and(self.schema.record())
    }
}

impl BoundsConfig {
    pub(super) fn record(&self) -> Frame {
        Frame::record()
            .with("conflicts", self.conflicts.map(|conflicts| conflicts.name()))
            .with("alpha", self.alpha.to_f64())
    }
}
