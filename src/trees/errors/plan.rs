//! A tree as bare splits: how it is read off the search, improved piece by piece, and given its nodes.

use std::sync::{Mutex, PoisonError};

use super::agenda::Agenda;
use super::cache::Room;
use super::data::UNLIMITED;
use super::roots::{Choice, Probe, Record, Task};
use super::search::Searcher;
use super::subtable::Subtable;
use crate::control::Halt;
use crate::table::{Coded, Field, Row, Schema, Test, Value};
use crate::trees::split::{Shape, Split};
use crate::trees::{Branch, Census, Node, Query};

/// A split and the plans of its branches, or a leaf. No plan is deeper than [`MOST_DEPTH`](super::MOST_DEPTH).
#[derive(Clone, Default)]
pub(super) struct Plan(Option<(Split, Vec<Plan>)>);

impl Plan {
    /// The plan of a greedy tree.
    pub fn of(nodes: &[Node], index: usize, schema: &Schema) -> Self {
        let Node { query: Some(Query::Attribute(attribute)), branches, .. } = &nodes[index] else { return Self(None) };
        let Field { domain, ordered, .. } = &schema[*attribute];
        let shape = match branches[1].condition.map(|condition| condition.test) {
            Some(Test::IsNot(value)) if !ordered || Some(value) == domain.missing() => Shape::One(value),
            Some(Test::Above(threshold)) => {
                let below = if domain.numbers().is_empty() {
                    threshold as usize + 1
                } else {
                    domain.numbers().partition_point(|&number| number <= threshold)
                };
                Shape::UpTo { last: Value::new(below - 1), missing_low: branches[0].takes_missing }
            }
            // The search has no split for large numbers that only their labels tell apart.
            _ if *ordered => return Self(None),
            _ => Shape::Each,
        };
        let below = branches.iter().map(|branch| Self::of(nodes, branch.node, schema)).collect();
        Self(Some((Split { attribute: *attribute, shape }, below)))
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        1 + self.0.iter().flat_map(|(_, below)| below).map(Self::size).sum::<usize>()
    }

    /// Appends the nodes of the plan for some rows, and returns their errors. A split that saves none is left out.
    pub fn build(&self, rows: &[Row], coded: &Coded, census: &mut Census, nodes: &mut Vec<Node>) -> Halt<usize> {
        let index = nodes.len();
        nodes.try_reserve(1)?;
        nodes.push(census.leaf(rows.iter().copied()));
        let Some((split, below)) = &self.0 else { return Ok(nodes[index].errors()) };
        let (mut parts, mut branches, mut errors) = (split.divide(coded, rows)?, Vec::new(), 0);
        // A threshold beyond every known cell becomes a test for missing ones, whose branch comes first.
        let is_value = parts[0].0.condition.is_some_and(|condition| matches!(condition.test, Test::Is(_)));
        if is_value && matches!(split.shape, Shape::UpTo { missing_low: false, .. }) {
            parts.reverse();
        }
        for ((branch, rows), plan) in parts.into_iter().zip(below) {
            branches.push(Branch { node: nodes.len(), ..branch });
            errors += plan.build(&rows, coded, census, nodes)?;
        }
        if errors < nodes[index].errors() {
            nodes[index].ask(Query::Attribute(split.attribute), branches);
            return Ok(errors);
        }
        nodes.truncate(index + 1);
        Ok(nodes[index].errors())
    }
}

impl Searcher<'_, '_> {
    /// The tree below a root that is known to have these errors.
    pub fn plan_below(&mut self, subtable: &Subtable, room: Room, errors: u32, choice: &Choice) -> Halt<Plan> {
        let parts = self.divide(subtable, choice.split)?;
        let mut budgets = choice.budgets.clone();
        if budgets.is_empty() && room.budget != UNLIMITED {
            budgets = self.solve_parts(subtable, &parts, room, errors + 1, &mut Probe::default())?.1;
        }
        let mut below = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let room = self.problem.room(room.depth - 1, budgets.get(index).copied().unwrap_or(UNLIMITED));
            let known = self.bound(part, room);
            let limit = if known.size.is_some() { known.errors } else { errors } + 1;
            let found =
                if known.errors < part.leaf { Some(self.search(part, part, room, limit, known.errors)?) } else { None };
            below.push(match found {
                Some((known, Some(choice))) => self.plan_below(part, room, known.errors, &choice)?,
                _ => Plan::default(),
            });
        }
        Ok(Plan(Some((choice.split, below))))
    }

    /// The errors and the size of a plan.
    pub fn measure(&mut self, plan: &Plan, subtable: &Subtable) -> Halt<(u32, u32)> {
        let Some((split, below)) = &plan.0 else { return Ok((subtable.leaf, 0)) };
        let mut total = (0, self.problem.data.size_of_split(below.len()));
        for (plan, part) in below.iter().zip(self.divide(subtable, *split)?) {
            let (errors, size) = self.measure(plan, &part)?;
            total = (total.0 + errors, total.1 + size);
        }
        Ok(total)
    }

    /// Replaces each subtree that starts `level` splits down by the best one of at most `depth` more, and of no greater
    /// size if sizes are limited.
    pub fn improve_below(&mut self, plan: &mut Plan, subtable: &Subtable, level: u32, depth: u32) -> Halt {
        if level == 0 {
            let (errors, size) = self.measure(plan, subtable)?;
            let room = self.problem.room(depth, if self.problem.limited { size } else { UNLIMITED });
            return self.improve(plan, subtable, room, errors, &|_, _| ());
        }
        let Some((split, below)) = &mut plan.0 else { return Ok(()) };
        let parts = self.divide(subtable, *split)?;
        below.iter_mut().zip(&parts).try_for_each(|(plan, part)| self.improve_below(plan, part, level - 1, depth))
    }

    /// Replaces a plan by the best one in the room, if that has fewer errors than `limit`. A stop leaves the best so
    /// far. `report` sees the share of the roots that is done, and the fewest errors.
    pub fn improve(
        &mut self,
        plan: &mut Plan,
        subtable: &Subtable,
        room: Room,
        limit: u32,
        report: &(dyn Fn(f64, u32) + Sync),
    ) -> Halt {
        let least = self.bound(subtable, room).errors;
        if subtable.leaf <= limit {
            *plan = Plan::default();
        }
        let limit = limit.min(subtable.leaf);
        if least >= limit {
            return Ok(());
        }
        if self.is_floor(room) {
            if let (known, Some(choice)) = self.search(subtable, subtable, room, limit, least)?
                && known.errors < limit
            {
                *plan = self.plan_below(subtable, room, known.errors, &choice)?;
            }
            return Ok(());
        }
        let (problem, tasks) = (self.problem, self.tasks(subtable)?);
        let mut record = Record::new(limit, least);
        record.plans = true;
        // A rough count of steps, which only decides whether threads are worth starting.
        let roots = problem.data.features().min(subtable.items as usize * problem.data.axes.len());
        let work = roots.saturating_pow(room.depth).saturating_mul(subtable.items as usize) / 256;
        let workers = if work < 1 << 20 { 1 } else { problem.watch.threads().min(tasks.len()) };
        let mut helpers = std::mem::take(&mut self.helpers);
        let missing = workers.saturating_sub(1 + helpers.len());
        helpers.extend((0..missing).map_while(|_| Searcher::new(problem).ok()));
        let workers = workers.min(1 + helpers.len());
        let agenda = Agenda::new(tasks.len(), workers);
        let idle = Mutex::new(std::iter::once(&mut *self).chain(&mut helpers).enumerate());
        let work = |_: &mut dyn FnMut(()) -> Halt| {
            let Some((thread, searcher)) = idle.lock().unwrap_or_else(PoisonError::into_inner).next() else {
                return Ok(());
            };
            while let Some((rank, movable)) = agenda.next(thread) {
                let task = tasks[rank];
                if record.is_settled(rank) {
                    continue;
                }
                if workers > 1
                    && let Task::One(split @ Split { shape: Shape::One(_), .. }) = task
                {
                    let side = searcher.divide(subtable, split)?.swap_remove(0).bits;
                    // Each item that goes the other way takes one error off the bound that a root gives its like.
                    let near = if movable { record.errors().saturating_mul(4).min(subtable.items / 10) } else { 0 };
                    if agenda.passes_on(thread, rank, side, subtable.items, near) {
                        continue;
                    }
                }
                report((agenda.taken() - 1) as f64 / tasks.len() as f64, record.errors());
                searcher.try_roots(subtable, room, task, rank, &record)?;
            }
            Ok(())
        };
        let outcome = problem.watch.spread(workers, work, Ok);
        self.helpers = helpers;
        if let Some((known, Choice { plan: Some(better), .. })) = record.into_best() {
            *plan = better;
            if outcome.is_ok() {
                problem.cache.insert(subtable, room, known);
            }
        }
        outcome
    }
}
