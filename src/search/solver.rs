//! Branch and bound over the states, for one thread.
//!
//! A state is searched with a budget, and leaves bounds in the cache that [settle](Task::settles) it. Its queries are
//! tried in greedy order; each is dropped once the lower bounds of its answers pass the budget, which falls with every
//! tree found. Threads all start at the root, and first pass over the states that another is busy with.
//!
//! The recursion is at most [`MOST_NESTED`] deep. There it unwinds onto a list, and takes the states up again from the
//! deepest, which loses little because their results so far are in the cache.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};

use super::cache::Cache;
use super::cost::{Bounds, Hypotheses, Task, UNKNOWN, add};
use super::space::Space;
use super::visit::Visit;
use crate::control::{Halt, Lease, Meter, Watch};
use crate::error::Stop;

const MOST_NESTED: usize = 32;

/// Why a search ended before it had settled its state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Break {
    Stop(Stop),
    /// The allowance is spent, or another thread has finished the job.
    Pause,
    /// The recursion is unwinding.
    Deep,
}

impl From<Stop> for Break {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub(super) type Flow<T = ()> = Result<T, Break>;

/// What the threads of one search share.
pub(super) struct Search<'a, S> {
    pub space: &'a S,
    pub task: Task,
    pub cache: Cache<'a>,
    pub watch: &'a Watch,
}

pub(super) type Boxed<S> = Box<Visit<<S as Space>::State>>;

pub(super) struct Solver<'a, 'w, S: Space> {
    pub space: &'a S,
    pub task: Task,
    pub cache: &'a Cache<'w>,
    pub scratch: S::Scratch,
    /// The steps left before a pause.
    pub allowance: usize,
    /// The steps left before the limits of the call apply.
    pub grace: usize,
    /// If other threads work on the same job, the flag that says that it is finished.
    pub team: Option<&'a AtomicBool>,
    /// Whether the outermost state is being replayed: see [`replay`](Self::replay).
    replaying: bool,
    nested: usize,
    unwound: Vec<(Boxed<S>, u128)>,
    spare: Vec<Boxed<S>>,
    keys: Vec<u64>,
    pub meter: Meter<'a>,
    lease: Lease<'a>,
    /// Room for a weight and a mark of each part.
    pub weights: Vec<u128>,
    pub allowed: Vec<bool>,
}

impl<'a, 'w, S: Space> Solver<'a, 'w, S> {
    pub fn new(search: &'a Search<'w, S>, allowance: usize) -> Halt<Self> {
        let mut lease = search.watch.lease();
        Ok(Self {
            space: search.space,
            task: search.task,
            cache: &search.cache,
            scratch: search.space.scratch(&mut lease)?,
            allowance,
            grace: 0,
            team: None,
            replaying: false,
            nested: 0,
            unwound: Vec::new(),
            spare: Vec::new(),
            keys: Vec::new(),
            meter: search.watch.meter(),
            lease,
            weights: Vec::new(),
            allowed: Vec::new(),
        })
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        self.allowance = self.allowance.checked_sub(work).ok_or(Break::Pause)?;
        self.grace = self.grace.saturating_sub(work);
        Ok(if self.grace == 0 { self.meter.spend(work) } else { Ok(()) }?)
    }

    pub fn visit(&mut self) -> Boxed<S> {
        self.spare.pop().unwrap_or_else(|| Box::new(Visit { key: vec![0; self.space.words()], ..Visit::default() }))
    }

    pub fn recycle(&mut self, visit: Boxed<S>) {
        self.spare.push(visit);
    }

    pub fn root(&mut self) -> Boxed<S> {
        let (mut root, (size, shape)) = (self.visit(), self.space.outline());
        self.space.whole(&mut root.state);
        (root.size, root.bounds) = (size, self.task.prior(size, shape));
        root
    }

    pub fn child(&mut self, visit: &mut Visit<S::State>, part: usize) -> Flow<Boxed<S>> {
        let mut child = self.visit();
        self.space.narrow(&mut visit.state, &mut self.scratch, &visit.division, part, &mut child.state);
        (child.size, child.bounds) = (visit.division.parts[part].size, visit.parts[part]);
        self.spend(2 * self.space.effort(&child.state) + visit.division.splits.len())?;
        Ok(child)
    }

    /// Whether a pass over a state may go on after a stop. One that takes more than the grace may not.
    pub fn is_covered(&self, state: &S::State) -> bool {
        self.grace > 0 && self.space.effort(state) * self.space.outline().1.width / 2 < self.grace
    }

    /// Finds the parts of a state, and their prior bounds.
    pub fn divide(&mut self, visit: &mut Visit<S::State>) -> Flow {
        let meter = (!self.is_covered(&visit.state)).then_some(&mut self.meter);
        self.space.divide(&mut visit.state, &mut self.scratch, &mut visit.division, meter)?;
        let bytes = visit.heap_bytes() + self.space.heap_bytes(&visit.state);
        if bytes > visit.charged {
            self.lease.charge(bytes - visit.charged)?;
            visit.charged = bytes;
        }
        let (task, shape) = (self.task, visit.division.shape_of_parts());
        visit.parts.clear();
        visit.parts.extend(visit.division.parts.iter().map(|part| task.prior(part.size, shape)));
        visit.looked_up.clear();
        visit.looked_up.resize(visit.division.splits.len(), false);
        self.spend(self.space.effort(&visit.state) * (shape.width + 1) / 2 + 10 * visit.parts.len() + 100)
    }

    #[inline]
    pub fn is_replayed(&self) -> bool {
        self.replaying && self.nested == 0
    }

    /// Tightens the bounds of a split's parts by those in the cache.
    pub fn look_up(&mut self, visit: &mut Visit<S::State>, split: usize) -> Flow {
        let (parts, words) = (visit.division.splits[split].parts.clone(), self.space.words());
        let is_open = |bounds: &Bounds| bounds.lower < bounds.upper;
        let repeated = std::mem::replace(&mut visit.looked_up[split], true);
        if repeated || self.is_replayed() || !visit.parts[parts.clone()].iter().any(is_open) {
            return Ok(());
        }
        self.keys.resize(self.keys.len().max(parts.len() * words), 0);
        let keys = &mut self.keys[..parts.len() * words];
        self.space.keys(&visit.state, &mut self.scratch, &visit.division, split, keys);
        for (part, key) in parts.clone().zip(keys.chunks_exact(words)) {
            if let Some(bounds) = is_open(&visit.parts[part]).then(|| self.cache.get(key)).flatten() {
                visit.learn(self.task, part, bounds);
            }
        }
        self.spend(self.space.effort(&visit.state) + 40 * parts.len())
    }

    /// Runs `job` until it no longer unwinds.
    fn persist<T>(&mut self, mut job: impl FnMut(&mut Self) -> Flow<T>) -> Flow<T> {
        let mut waiting = Vec::new();
        loop {
            let outcome = match waiting.pop() {
                // These are not outermost, or they would count as replayed.
                Some((visit, budget)) => self.solve(visit, budget, false).map(|_| None),
                None => job(self).map(Some),
            };
            match outcome {
                Ok(Some(result)) => return Ok(result),
                Ok(None) => {}
                Err(Break::Deep) => waiting.extend(self.unwound.drain(..).rev()),
                Err(reason) => return Err(reason),
            }
        }
    }

    /// Settles the whole table for a budget.
    pub fn pursue(&mut self, budget: u128) -> Flow<Bounds> {
        self.persist(|solver| {
            let root = solver.root();
            solver.solve(root, budget, false)
        })
    }

    /// Makes the query under way the first one that costs at most `budget`, which some query must. It depends on the
    /// state and the budget alone: the cache, which depends on how threads ran, is heard only on the questions put.
    pub fn replay(&mut self, visit: &mut Visit<S::State>, budget: u128) -> Flow {
        self.replaying = true;
        let outcome = self.persist(|solver| {
            (visit.bounds, visit.budget) = (Bounds { lower: 0, upper: UNKNOWN }, budget);
            solver.decide(visit)
        });
        self.replaying = false;
        outcome
    }

    /// The bounds of a state after settling it. If `polite`, a state that another thread is busy with is left alone.
    fn solve(&mut self, mut visit: Boxed<S>, budget: u128, polite: bool) -> Flow<Bounds> {
        self.nested += 1;
        let outcome = self.enter(&mut visit, budget, polite).map(|()| visit.bounds);
        self.nested -= 1;
        match outcome {
            Err(Break::Deep) => self.unwound.push((visit, budget)),
            _ => self.spare.push(visit),
        }
        outcome
    }

    fn enter(&mut self, visit: &mut Visit<S::State>, budget: u128, polite: bool) -> Flow {
        let task = self.task;
        self.space.key(&visit.state, &mut visit.key);
        let known = self.cache.get(&visit.key);
        visit.bounds.tighten(known.unwrap_or(visit.bounds));
        if task.settles(visit.bounds, budget) {
            return Ok(());
        }
        if self.nested > MOST_NESTED {
            return Err(Break::Deep);
        }
        if let Some(finished) = self.team {
            if finished.load(Ordering::Relaxed) {
                return Err(Break::Pause);
            }
            if self.cache.exchange(&visit.key, &mut visit.bounds, true)? && polite {
                return Ok(());
            }
        }
        visit.budget = if task.is_depth() { budget } else { budget.min(visit.bounds.upper - 1) };
        let outcome = self.decide(visit);
        self.cache.exchange(&visit.key, &mut visit.bounds, false)?;
        outcome
    }

    /// Tries the queries of a state until it is decided.
    fn decide(&mut self, visit: &mut Visit<S::State>) -> Flow {
        let task = self.task;
        self.divide(visit)?;
        if task.attributes {
            self.try_attributes(visit)?;
        }
        let mut least = UNKNOWN;
        if task.hypotheses != Hypotheses::None && !self.is_finished(visit) {
            least = self.try_hypotheses(visit)?;
        }
        if !self.is_finished(visit) {
            let splits = (0..visit.division.splits.len()).filter(|_| task.attributes);
            least = splits.map(|split| visit.split_cost(task, split, |bounds| bounds.lower)).fold(least, u128::min);
            visit.bounds.lower = visit.bounds.lower.max(least.min(visit.bounds.upper));
        }
        Ok(())
    }

    #[inline]
    pub fn is_finished(&self, visit: &Visit<S::State>) -> bool {
        if self.is_replayed() { visit.bounds.upper < UNKNOWN } else { visit.is_decided(self.task) }
    }

    /// The values of `polite` for one pass after the other.
    pub fn passes(&self) -> &'static [bool] {
        if self.team.is_some() { &[true, false] } else { &[false] }
    }

    fn try_attributes(&mut self, visit: &mut Visit<S::State>) -> Flow {
        let task = self.task;
        visit.rank_splits(task, visit.budget);
        for &polite in self.passes() {
            for position in 0..visit.order.len() {
                let split = visit.order[position].1;
                let is_hopeful = |visit: &Visit<_>| visit.split_cost(task, split, |part| part.lower) <= visit.budget;
                if is_hopeful(visit) {
                    self.look_up(visit, split)?;
                    if is_hopeful(visit) {
                        visit.ask_attribute(split);
                        self.attempt(visit, polite)?;
                    }
                    if self.is_finished(visit) {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// Searches the answers of the query under way, until it is over the budget or has improved the upper bound.
    pub fn attempt(&mut self, visit: &mut Visit<S::State>, polite: bool) -> Flow {
        let (task, parts) = (self.task, &visit.division.parts);
        // The largest part is the likeliest to be too deep. In a sum it goes last, when its budget is tightest; and so
        // it does with hypotheses, where the prior bounds are too weak to make its search short.
        if task.is_depth() && task.hypotheses == Hypotheses::None {
            visit.answers.sort_unstable_by_key(|&part| (Reverse(parts[part].size.pairs), part));
        } else {
            visit.answers.sort_unstable_by_key(|&part| (parts[part].size.pairs, part));
        }
        let mut lower = visit.query_cost(task, |part| part.lower);
        for position in 0..visit.answers.len() {
            if lower > visit.budget || visit.is_decided(task) {
                return Ok(());
            }
            let part = visit.answers[position];
            let others = if task.is_depth() { 1 } else { lower - visit.parts[part].lower };
            if !self.settle(visit, part, visit.budget - others, polite)? {
                return Ok(());
            }
            lower = lower.max(add(others, visit.parts[part].lower));
        }
        if lower <= visit.budget {
            visit.bounds.upper = visit.bounds.upper.min(visit.query_cost(task, |part| part.upper));
            if self.team.is_some() {
                self.cache.exchange(&visit.key, &mut visit.bounds, true)?;
            }
            if !task.is_depth() && !self.is_replayed() {
                visit.budget = visit.bounds.upper - 1;
            }
        }
        Ok(())
    }

    /// Settles one part for a budget, and says whether it did, which it may not if `polite`.
    pub fn settle(&mut self, visit: &mut Visit<S::State>, part: usize, budget: u128, polite: bool) -> Flow<bool> {
        if self.task.settles(visit.parts[part], budget) {
            return Ok(true);
        }
        let child = self.child(visit, part)?;
        let bounds = if self.is_replayed() && !self.task.is_depth() && !visit.named.is_empty() {
            // An exact cost does not depend on the cache either, and saves asking again for the next hypothesis.
            let bounds = self.solve(child, visit.budget, false)?;
            self.verdict(bounds, visit.budget)
        } else {
            let bounds = self.solve(child, budget, polite)?;
            if self.is_replayed() { self.verdict(bounds, budget) } else { bounds }
        };
        visit.learn(self.task, part, bounds);
        Ok(self.task.settles(visit.parts[part], budget))
    }

    /// No more of settled bounds than every search with this budget would prove.
    fn verdict(&self, bounds: Bounds, budget: u128) -> Bounds {
        match bounds.lower > budget {
            true => Bounds { lower: budget + 1, upper: UNKNOWN },
            false if self.task.is_depth() => Bounds { lower: 0, upper: budget },
            false => bounds,
        }
    }
}
