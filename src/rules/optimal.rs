//! The rules of one row that are best by length and support, their number, and their front.
//!
//! The optima are those of the dynamic program over the subtables that hold the row (AbouEisha et al., *Extensions of
//! Dynamic Programming for Combinatorial Optimization and Data Mining*, 2019). Irreducible rules reach them all, and a
//! further condition only adds length and loses support. So the search meets each set of conditions once, leaves those
//! that can beat nothing, and keeps no graph.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::Cost;
use super::clauses::Clauses;
use super::collect::Measure;
use super::rowset::{RowSet, fast};
use super::sample::Aim;
use crate::bits::ones;
use crate::control::{Halt, Meter};
use crate::cover::{self, Keep, Request, Wanted};
use crate::table::{Attribute, Row};

/// A rule of a row.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub attributes: Vec<Attribute>,
    pub answer: u32,
    /// `None` if the search had no need of it.
    pub measure: Option<Measure>,
}

/// Takes the irreducible rules that the search finds, and tells it which are worth looking for.
pub(super) trait Keeper {
    /// Whether a rule of this length and support would be kept. If not, neither would a longer or a weaker one.
    fn wants(&self, length: usize, support: u32) -> bool;

    fn keep(&mut self, rule: Found, support: u32) -> Halt;

    /// What to ask of the search for hitting sets instead, if support plays no part.
    fn request(&self) -> Option<Request<'static>>;
}

/// A pair of length and support that no rule has beaten.
pub(super) struct Point {
    /// The first rule that reached it.
    pub rule: Found,
    pub support: u32,
    /// How many did.
    pub count: u64,
}

/// The best rules so far.
pub(super) struct Best {
    pub cost: Cost,
    /// Whether rules that tie with the best are wanted, to be counted.
    pub counting: bool,
    /// The length of a known rule, if all that is wanted is a shortest one that beats it.
    pub below: Option<usize>,
    pub points: Vec<Point>,
}

impl Point {
    /// `Less` if the point beats a rule of this length and support, and `None` if each has an advantage.
    fn compare(&self, cost: Cost, length: usize, support: u32) -> Option<Ordering> {
        let (length, support) = (self.rule.attributes.len().cmp(&length), support.cmp(&self.support));
        match cost {
            Cost::Length => Some(length),
            Cost::Coverage => Some(support),
            Cost::Front if length.is_ne() && length == support.reverse() => None,
            Cost::LengthCoverage | Cost::Front => Some(length.then(support)),
            Cost::CoverageLength => Some(support.then(length)),
        }
    }
}

impl Keeper for Best {
    fn request(&self) -> Option<Request<'static>> {
        let below = self.points.first().map_or(self.below?, |point| point.rule.attributes.len());
        Some(Request { longest: Some(below.checked_sub(1)?), ..Request::new(Wanted::Shortest) })
    }

    fn wants(&self, length: usize, support: u32) -> bool {
        let suffices = |order: Ordering| order.is_lt() || (order.is_eq() && !self.counting);
        self.below.is_none_or(|below| length < below)
            && !self.points.iter().any(|p| p.compare(self.cost, length, support).is_some_and(suffices))
    }

    fn keep(&mut self, rule: Found, support: u32) -> Halt {
        let order = |point: &Point| point.compare(self.cost, rule.attributes.len(), support);
        self.points.retain(|point| order(point) != Some(Ordering::Greater));
        match self.points.iter_mut().find(|point| order(point) == Some(Ordering::Equal)) {
            Some(point) => point.count += 1,
            None => self.points.push(Point { rule, support, count: 1 }),
        }
        Ok(())
    }
}

/// A subtable that one more condition selects.
struct Step {
    attribute: Attribute,
    set: RowSet,
    /// The most support that a rule through it can have.
    support: u32,
    /// The greatest is tried first.
    promise: f32,
}

/// A subtable that needs more conditions.
struct Node {
    /// The clauses that its conditions miss.
    open: Vec<u32>,
    /// The attributes that no earlier branch has tried.
    free: Vec<u64>,
    steps: Vec<Step>,
}

struct Search<'a> {
    aim: &'a Aim<'a>,
    row: Row,
    /// An approximate rule need not hit any one clause, so it has none.
    clauses: Option<Clauses<'a>>,
    chosen: Vec<Attribute>,
}

/// Offers `keeper` each irreducible rule of a row that it wants.
pub(super) fn search(aim: &Aim, row: Row, keeper: &mut dyn Keeper, meter: &mut Meter) -> Halt {
    let exact = aim.answer.as_ref().filter(|_| aim.allowed == 0);
    let clauses = exact.map(|(_, wrong)| Clauses::of(aim.sample, row, wrong, meter)).transpose()?;
    if let (Some(&(answer, _)), Some(clauses), Some(request)) = (exact, &clauses, keeper.request()) {
        let mut kept = Ok(());
        let mut keep = |set: &[u32]| {
            kept = keeper
                .keep(Found { attributes: set.iter().copied().map(Attribute).collect(), answer, measure: None }, 0);
            if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = cover::search(&clauses.family, request, Keep::Stream(&mut keep), aim.sample.watch).outcome;
        return kept.and(outcome);
    }
    let mut search = Search { aim, row, clauses, chosen: Vec::new() };
    fast(
        aim.sample.watch.vector(),
        #[inline(always)]
        || search.run(keeper, meter),
    )
}

impl Search<'_> {
    #[inline(always)]
    fn run(&mut self, keeper: &mut dyn Keeper, meter: &mut Meter) -> Halt {
        let (sample, mut path) = (self.aim.sample, Vec::<Node>::new());
        let open = (0..self.clauses.as_ref().map_or(0, Clauses::len) as u32).collect();
        let free = RowSet::all(sample.bitmaps.coded.width()).words().iter().map(|&(_, word)| word).collect();
        let mut next = Some((sample.all.clone(), u32::MAX, Node { open, free, steps: Vec::new() }));
        loop {
            if let Some((set, support, mut node)) = next.take() {
                meter.spend(set.words().len() + 5 * node.open.len() * node.free.len() + 100)?;
                if self.aim.left(&set) <= self.aim.allowed {
                    self.offer(&set, keeper, meter)?;
                } else {
                    self.branch(&mut node, &set, support, keeper, meter)?;
                    path.push(node);
                }
            }
            let depth = path.len();
            let Some(node) = path.last_mut() else { return Ok(()) };
            let Some(Step { attribute, set, support, .. }) = node.steps.pop() else {
                path.pop();
                continue;
            };
            let (word, bit) = (attribute.index() / 64, 1 << (attribute.index() % 64));
            node.free[word] &= !bit;
            if keeper.wants(depth, support) {
                self.chosen.truncate(depth - 1);
                self.chosen.push(attribute);
                let mut open = node.open.clone();
                self.clauses.iter().for_each(|clauses| open.retain(|&at| clauses.get(at as usize)[word] & bit == 0));
                next = Some((set, support, Node { open, free: node.free.clone(), steps: Vec::new() }));
            }
        }
    }

    /// Lists the steps from a subtable, through one of which every wanted rule goes.
    #[inline(always)]
    fn branch(&self, node: &mut Node, set: &RowSet, support: u32, keeper: &dyn Keeper, meter: &mut Meter) -> Halt {
        let (depth, mut candidates) = (self.chosen.len(), node.free.clone());
        if let Some(clauses) = &self.clauses {
            let open = node.open.iter().map(|&at| at as usize);
            if !keeper.wants(depth + clauses.packing(open.clone(), &node.free), support) {
                return Ok(());
            }
            let size =
                |&at: &usize| clauses.get(at).iter().zip(&node.free).map(|(a, b)| (a & b).count_ones()).sum::<u32>();
            let mut restrict =
                |at| candidates.iter_mut().zip(clauses.get(at)).for_each(|(word, clause)| *word &= clause);
            // The last condition must hit every clause; before it, the smallest one leaves the fewest choices.
            if keeper.wants(depth + 2, support) {
                open.min_by_key(size).into_iter().for_each(&mut restrict);
            } else {
                open.for_each(restrict);
            }
        } else if !keeper.wants(depth + 1, support) {
            return Ok(());
        }
        for attribute in ones(candidates).map(Attribute::new) {
            let narrower = self.aim.sample.agreeing(set, self.row, attribute);
            meter.spend(5 * set.words().len() + 100)?;
            let (_, measure) = self.aim.conclude(&narrower);
            // An alpha-rule may yet change its conclusion.
            let support = if self.aim.answer.is_some() { measure.support } else { measure.matched };
            if narrower.len() < set.len() && keeper.wants(depth + 1, support) {
                let promise = (measure.support as f32 / measure.matched as f32).powi(3) * (support as f32).sqrt();
                node.steps.push(Step { attribute, set: narrower, support, promise });
            } else {
                node.free[attribute.index() / 64] &= !(1 << (attribute.index() % 64));
            }
        }
        node.steps.sort_by(|a, b| a.promise.total_cmp(&b.promise).then(b.attribute.cmp(&a.attribute)));
        Ok(())
    }

    /// Offers the rule of the chosen conditions, unless it can do without one of them.
    fn offer(&self, set: &RowSet, keeper: &mut dyn Keeper, meter: &mut Meter) -> Halt {
        let (answer, measure) = self.aim.conclude(set);
        if !keeper.wants(self.chosen.len(), measure.support) {
            return Ok(());
        }
        // The last condition was needed, or the search would have ended before it.
        for dropped in 0..self.chosen.len().saturating_sub(1) {
            let others = [&self.chosen[..dropped], &self.chosen[dropped + 1..]].concat();
            let hit = |clause: &[u64]| others.iter().any(|other| clause[other.index() / 64] >> (other.0 % 64) & 1 == 1);
            let suffice = match &self.clauses {
                Some(clauses) => (0..clauses.len()).all(|at| hit(clauses.get(at))),
                None => self.aim.left(&self.aim.sample.subtable(self.row, &others)) <= self.aim.allowed,
            };
            meter.spend(self.aim.sample.bitmaps.words * others.len())?;
            if suffice {
                return Ok(());
            }
        }
        let mut attributes = self.chosen.clone();
        attributes.sort_unstable();
        keeper.keep(Found { attributes, answer, measure: Some(measure) }, measure.support)
    }
}
