//! Trying the roots of a subtable, in an order that depends on nothing else.
//!
//! The best root is the first in that order with the fewest errors. Bounds only drop roots that cannot be it, so the
//! tree is the same whatever the cache held and however many threads ran.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::cache::{Known, Room};
use super::data::{Axis, Kind};
use super::plan::Plan;
use super::search::Searcher;
use super::subtable::Subtable;
use crate::bits::{Isa, with_isa};
use crate::control::Halt;
use crate::trees::split::Split;

/// The thresholds of an attribute that are sampled to give it a place in the order.
const SAMPLED_THRESHOLDS: usize = 4;

/// A root, and what is known of the tree below it.
pub(super) struct Choice {
    pub split: Split,
    /// The budget of each branch. Empty if the branches have no limit, or if the budget is still to be divided.
    pub budgets: Vec<u32>,
    /// The whole tree, if its record asks for that.
    pub plan: Option<Plan>,
}

impl Choice {
    pub fn undivided(split: Split) -> Self {
        Self { split, budgets: Vec::new(), plan: None }
    }
}

/// The best root so far.
pub(super) struct Record {
    /// Its errors, above the rank of its task.
    key: AtomicU64,
    best: Mutex<Option<(Known, Choice)>>,
    /// What no root can beat.
    least: u32,
    /// Whether each new best root gets its whole tree at once, so that a limit finds it ready.
    pub plans: bool,
}

impl Record {
    pub fn new(limit: u32, least: u32) -> Self {
        Self { key: AtomicU64::new(u64::from(limit) << 32), best: Mutex::new(None), least, plans: false }
    }

    /// What a root of this task must beat. An earlier task wins a tie.
    fn limit(&self, rank: usize) -> u32 {
        let key = self.key.load(Ordering::Relaxed);
        (key >> 32) as u32 + u32::from((rank as u32) < key as u32)
    }

    /// Whether neither this task nor a later one can win.
    pub fn is_settled(&self, rank: usize) -> bool {
        self.limit(rank) <= self.least
    }

    fn offer(&self, rank: usize, known: Known, choice: Choice) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if known.errors < self.limit(rank) {
            self.key.store(u64::from(known.errors) << 32 | rank as u64, Ordering::Relaxed);
            *best = Some((known, choice));
        }
    }

    /// The fewest errors so far, or the limit.
    pub fn errors(&self) -> u32 {
        self.limit(u32::MAX as usize)
    }

    pub fn take_best(&self) -> Option<(Known, Choice)> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// One split, all thresholds of an axis, or all roots of a room that is solved in one step.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    One(Split),
    Chain(&'a Axis),
    Floor,
}

/// What is known at one threshold: lower bounds for each side and for the tree, and the items on the low side.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    pub sides: [u32; 2],
    pub total: u32,
    items: u32,
}

impl Probe {
    /// What two thresholds imply for the one between them that has this many items on its low side.
    fn between(low: Self, high: Self, items: u32) -> Self {
        let (gained, short) = (items - low.items, high.items - items);
        let sides = [
            low.sides[0].max(high.sides[0].saturating_sub(short)),
            high.sides[1].max(low.sides[1].saturating_sub(gained)),
        ];
        let total = (sides[0] + sides[1]).max(low.total.saturating_sub(gained)).max(high.total.saturating_sub(short));
        Self { sides, total, items }
    }

    /// A bound for every threshold between two.
    fn within(low: Self, high: Self) -> u32 {
        let gap = high.items - low.items;
        let sloped = (low.total + high.total).saturating_sub(gap).div_ceil(2);
        sloped.max(low.sides[0] + high.sides[1]).max((high.sides[0] + low.sides[1]).saturating_sub(gap))
    }
}

impl<'a> Searcher<'a, '_> {
    /// The tasks of a subtable. Those with a low Gini index come first, as they tend to set a tight limit.
    pub fn tasks(&mut self, subtable: &Subtable) -> Halt<Vec<Task<'a>>> {
        let (data, vector) = (&self.problem.data, self.problem.watch.vector());
        let (mut tasks, scratch) = (Vec::new(), &mut self.spare);
        for axis in &data.axes {
            let step =
                if let Kind::Chain { .. } = axis.kind { axis.values.len().div_ceil(SAMPLED_THRESHOLDS) } else { 1 };
            let mut whole = 0.0f64;
            for &value in axis.values[step / 2..].iter().step_by(step) {
                self.meter.spend(data.work(axis.attribute))?;
                let purity = with_isa!(vector, |isa| isa.run(
                    #[inline(always)]
                    || data.purity(subtable, axis, value, scratch)
                ));
                match (axis.kind, purity) {
                    (_, None) => {}
                    (Kind::Rest, Some([own, other])) => tasks.push((own + other, Task::One(axis.split(value)))),
                    (Kind::Each, Some([own, _])) => whole += own,
                    (Kind::Chain { .. }, Some([own, other])) => whole = whole.max(own + other),
                }
            }
            match axis.kind {
                Kind::Each if whole > 0.0 => tasks.push((whole, Task::One(axis.split(axis.values[0])))),
                Kind::Chain { .. } => tasks.push((whole, Task::Chain(axis))),
                _ => {}
            }
        }
        tasks.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(tasks.into_iter().map(|(_, task)| task).collect())
    }

    /// Offers the roots of one task to the record, and returns a lower bound on their errors.
    pub fn try_roots(
        &mut self,
        subtable: &Subtable,
        room: Room,
        task: Task,
        rank: usize,
        record: &Record,
    ) -> Halt<u32> {
        let offer = |searcher: &mut Self, known: Known, mut choice: Choice| -> Halt {
            if known.errors < record.limit(rank) {
                if record.plans {
                    choice.plan = Some(searcher.plan_below(subtable, room, known.errors, &choice)?);
                }
                record.offer(rank, known, choice);
            }
            Ok(())
        };
        let attempt = |searcher: &mut Self, split, parts: &[Subtable], slack: u32, probe: &mut Probe| -> Halt {
            let (known, budgets) = searcher.solve_parts(subtable, parts, room, record.limit(rank) + slack, probe)?;
            probe.total = probe.total.max(known.errors);
            offer(searcher, known, Choice { split, budgets, plan: None })
        };
        let axis = match task {
            Task::Chain(axis) => axis,
            Task::Floor => {
                let (known, choice) = self.search(subtable, subtable, room, record.limit(rank), record.least)?;
                return choice.map_or(Ok(()), |choice| offer(self, known, choice)).map(|()| known.errors);
            }
            Task::One(split) => {
                let (parts, mut probe) = (self.divide(subtable, split)?, Probe::default());
                if !self.problem.data.allows(&parts) {
                    return Ok(u32::MAX);
                }
                attempt(self, split, &parts, 0, &mut probe)?;
                return Ok(probe.total);
            }
        };
        // Neighbouring thresholds have nearly the same errors, so a bad one rules out those around it: the idea of
        // Brita, van der Linden and Demirović, *Optimal Classification Trees for Continuous Feature Data*, 2025.
        let monotone = self.problem.is_monotone();
        let ends = (Probe::default(), Probe { items: subtable.items, ..Probe::default() });
        let (mut open, mut bound) = (VecDeque::from([(&axis.values[..], ends)]), u32::MAX);
        while let Some((values, (low, high))) = open.pop_front() {
            if values.is_empty() || high.items - low.items < 2 {
                continue;
            }
            let within = if monotone { Probe::within(low, high) } else { 0 }.max(record.least);
            if within >= record.limit(rank) {
                bound = bound.min(within);
                continue;
            }
            let (middle, split) = (values.len() / 2, axis.split(values[values.len() / 2]));
            let parts = self.divide(subtable, split)?;
            let items = parts[0].items;
            let mut probe =
                if monotone { Probe::between(low, high, items) } else { Probe { items, ..Probe::default() } };
            if low.items < items && items < high.items && self.problem.data.allows(&parts) {
                if probe.total < record.limit(rank) {
                    // A bound above the limit costs more here, and rules out that many items on either side.
                    let slack = if monotone { (items - low.items).min(high.items - items) / 4 } else { 0 };
                    attempt(self, split, &parts, slack, &mut probe)?;
                }
                bound = bound.min(probe.total);
            }
            open.extend([(&values[..middle], (low, probe)), (&values[middle + 1..], (probe, high))]);
        }
        Ok(bound)
    }
}
