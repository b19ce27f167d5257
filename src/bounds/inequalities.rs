//! The inequalities between the parameters. One list is both reported and used to narrow the intervals.

use num_traits::ToPrimitive;

use super::Quantity::{self, *};
use super::report::Term;
use super::{Bounds, Interval};
use crate::fraction::Fraction;

/// More than the rounding error of any formula here, so that no whole number is wrongly ruled out.
const SLACK: f64 = 1e-6;

/// The least whole number that is at least a computed bound.
pub(super) fn round_up(bound: f64) -> usize {
    (bound - SLACK).ceil() as usize
}

/// A bound on one quantity.
#[derive(Clone, Debug, PartialEq)]
pub struct Inequality {
    term: Term,
    /// Whether the quantity is at most the bound; otherwise it is at least that.
    pub is_upper: bool,
    /// The bound, in the names of the report.
    pub formula: String,
    /// Its value. A parameter that is not known exactly counts with the end of its interval that keeps the bound true.
    pub bound: f64,
}

impl Inequality {
    /// The name of the quantity that is bounded.
    pub fn quantity(&self) -> String {
        self.term.name()
    }
}

fn exact(quantity: Quantity) -> Term {
    Term { quantity, approximate: false }
}

struct List<'a> {
    bounds: &'a Bounds,
    all: Vec<Inequality>,
}

impl List<'_> {
    /// Bounds `term` by a function that grows with `other`, if anything is known of that. `{}` stands for its name.
    fn add(&mut self, term: Term, is_upper: bool, formula: &str, other: Term, function: &dyn Fn(f64) -> f64) {
        if let Some(Interval { lower, upper }) = self.bounds.of(other) {
            let bound = function(if is_upper { upper } else { lower } as f64);
            self.figure(term, is_upper, &formula.replace("{}", &other.name()), bound);
        }
    }

    fn figure(&mut self, term: Term, is_upper: bool, formula: &str, bound: f64) {
        self.all.push(Inequality { term, is_upper, formula: formula.to_owned(), bound });
    }

    /// `less` is at most `more`, which bounds both.
    fn order(&mut self, less: Term, more: Term) {
        self.add(less, true, "{}", more, &|value| value);
        if more.quantity.is_optimum() {
            self.add(more, false, "{}", less, &|value| value);
        }
    }

    /// A greedy result is at most an optimum times a logarithm, plus one. That bounds the optimum from below.
    fn guarantee(&mut self, greedy: Term, optimum: Quantity, name: &str, number: f64) {
        let logarithm = number.max(1.0).ln();
        self.add(greedy, true, &format!("{{}} ln {name} + 1"), exact(optimum), &|value| value * logarithm + 1.0);
        if logarithm > SLACK {
            self.add(exact(optimum), false, &format!("({{}} - 1) / ln {name}"), greedy, &|value| {
                (value - 1.0).max(0.0) / logarithm
            });
        }
    }

    /// What holds both with alpha and without.
    fn shared(&mut self, approximate: bool) {
        let (term, k, rows) =
            (|quantity| Term { quantity, approximate }, self.bounds.values as f64, self.bounds.rows as f64);
        for (less, more) in [
            (RuleLength, TupleLength),
            (TupleLength, Depth),
            (Depth, ReductLength),
            (RuleLength, GreedyRule),
            (Depth, GreedyTree),
            (Depth, HalvingTree),
            (ReductLength, GreedyTest),
            (ReductLength, GreedyReduct),
        ] {
            self.order(term(less), term(more));
        }
        self.add(term(Depth), false, "log_k((k - 1) {} + 1)", term(ReductLength), &|r| ((k - 1.0) * r + 1.0).log(k));
        self.add(term(Depth), true, "{} log2 N", term(TupleLength), &|m| m * rows.log2());
    }

    fn without_alpha(&mut self) {
        let &Bounds { rows, values, lacking, ref boundaries, ref floors, ref schema, .. } = self.bounds;
        self.shared(false);
        self.figure(exact(ReductLength), true, "min(n, N - 1)", schema.fields.len().min(rows - 1) as f64);
        self.figure(exact(Representatives), true, "D", self.bounds.decisions as f64);
        for quantity in [Depth, ReductLength] {
            self.add(exact(quantity), false, "log_k {}", exact(Representatives), &|s| s.log(values as f64));
        }
        self.add(exact(HalvingTree), true, "{} log2 N", exact(TupleLength), &|m| m * (rows as f64).log2());
        self.guarantee(exact(GreedyRule), RuleLength, "K", lacking as f64);
        if let Some(boundaries) = boundaries.as_ref().and_then(ToPrimitive::to_f64).filter(|count| *count < 1e15) {
            self.guarantee(exact(GreedyTest), ReductLength, "B", boundaries);
            self.guarantee(exact(GreedyTree), TupleLength, "B", boundaries);
            self.guarantee(exact(GreedyTree), Depth, "B", boundaries);
        }
        for (quantity, run) in [(RuleLength, GreedyRule), (TupleLength, GreedyTree), (ReductLength, GreedyTest)] {
            if let Some(floor) = floors[quantity as usize] {
                self.figure(exact(quantity), false, &format!("the gains of {}", run.name()), floor as f64);
            }
        }
    }

    fn with_alpha(&mut self, alpha: Fraction) {
        let (term, inverse) = (|quantity| Term { quantity, approximate: true }, 1.0 / alpha.to_f64());
        self.shared(true);
        [RuleLength, TupleLength, Depth, ReductLength].into_iter().for_each(|one| self.order(term(one), exact(one)));
        self.figure(
            term(ReductLength),
            true,
            "(1 - alpha) N + 1",
            (1.0 - alpha.to_f64()) * self.bounds.rows as f64 + 1.0,
        );
        let rounds = f64::from(u128::from(alpha.denominator().div_ceil(alpha.numerator())).next_power_of_two().ilog2());
        self.add(term(Depth), true, "{} ceil(log2(1/alpha))", term(TupleLength), &|m| m * rounds);
        for (greedy, optimum) in [(GreedyRule, RuleLength), (GreedyTree, TupleLength), (GreedyTest, ReductLength)] {
            self.guarantee(term(greedy), optimum, "(1/alpha)", inverse);
        }
    }
}

impl Bounds {
    /// Every bound that can be worked out from what is known, quantity by quantity and lower bounds first.
    pub fn inequalities(&self) -> Vec<Inequality> {
        let mut list = List { bounds: self, all: Vec::new() };
        list.without_alpha();
        if self.config.alpha > Fraction::ZERO {
            list.with_alpha(self.config.alpha);
        }
        list.all.sort_by_key(|one| (one.term.approximate, one.term.quantity as usize, one.is_upper));
        list.all
    }

    /// Narrows the intervals until the inequalities add nothing.
    pub(super) fn tighten(&mut self) {
        loop {
            let before = self.known;
            for Inequality { term, is_upper, bound, .. } in self.inequalities() {
                let (lower, upper) =
                    if is_upper { (0, (bound + SLACK) as usize) } else { (round_up(bound), usize::MAX) };
                if term.quantity.is_optimum() {
                    self.narrow(term, Interval { lower, upper });
                }
            }
            if self.known == before {
                return;
            }
        }
    }
}
