//! One state while a thread works on it: its parts, and what is known of their costs.

use super::cost::{Bounds, Task, add};
use super::space::{Division, Size};

#[derive(Default)]
pub(super) struct Visit<State> {
    pub state: State,
    pub size: Size,
    pub key: Vec<u64>,
    pub bounds: Bounds,
    /// The most that a query may cost and still be of use.
    pub budget: u128,
    pub division: Division,
    /// The bounds of each part.
    pub parts: Vec<Bounds>,
    /// For each split, whether the cache has been asked about its parts.
    pub looked_up: Vec<bool>,
    /// Splits with their ranks, the most promising first.
    pub order: Vec<((u64, u64), usize)>,
    /// The parts that the query under way leads to.
    pub answers: Vec<usize>,
    /// If that query is a hypothesis, its part of each split; otherwise empty.
    pub named: Vec<usize>,
    /// Whether it is a hypothesis that a row confirms.
    pub confirmed: bool,
    /// The bytes that have been charged for the buffers.
    pub charged: usize,
}

impl<State> Visit<State> {
    /// An estimate of the buffers' memory, without the state's.
    pub fn heap_bytes(&self) -> usize {
        96 * self.division.parts.capacity() + 8 * self.key.capacity()
    }

    /// Whether no query can be of use any more.
    #[inline]
    pub fn is_decided(&self, task: Task) -> bool {
        self.bounds.lower > self.budget || (task.is_depth() && self.bounds.upper <= self.budget)
    }

    #[inline]
    pub fn learn(&mut self, task: Task, part: usize, bounds: Bounds) {
        self.parts[part].tighten(bounds);
        if task.is_monotone() {
            self.bounds.lower = self.bounds.lower.max(bounds.lower);
        }
    }

    /// One bound on the cost of asking an attribute.
    #[inline]
    pub fn split_cost(&self, task: Task, split: usize, bound: impl Fn(&Bounds) -> u128) -> u128 {
        task.measure.node(self.size.rows, self.parts[self.division.splits[split].parts.clone()].iter().map(bound))
    }

    /// One bound on the cost of the query under way.
    #[inline]
    pub fn query_cost(&self, task: Task, bound: impl Fn(&Bounds) -> u128) -> u128 {
        let cost = task.measure.node(self.size.rows, self.answers.iter().map(|&part| bound(&self.parts[part])));
        add(cost, if self.confirmed { task.measure.leaf() } else { 0 })
    }

    /// Ranks the splits that may cost at most `budget`.
    pub fn rank_splits(&mut self, task: Task, budget: u128) {
        self.order.clear();
        for (index, split) in self.division.splits.iter().enumerate() {
            if self.split_cost(task, index, |bounds| bounds.lower) <= budget {
                self.order.push((task.measure.rank(&self.division.parts[split.parts.clone()]), index));
            }
        }
        self.order.sort_unstable();
    }

    /// Makes an attribute the query under way.
    pub fn ask_attribute(&mut self, split: usize) {
        self.named.clear();
        self.answers.clear();
        self.answers.extend(self.division.splits[split].parts.clone());
        self.confirmed = false;
    }

    /// Makes the hypothesis in `named` the query under way.
    pub fn ask_hypothesis(&mut self, confirmed: bool) {
        self.answers.clear();
        let parts = self.division.parts.iter().enumerate();
        self.answers.extend(parts.filter(|(index, part)| self.named[part.split as usize] != *index).map(|(i, _)| i));
        self.confirmed = confirmed;
    }
}
