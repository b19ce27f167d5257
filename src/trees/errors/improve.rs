//! Replacing plans by the best ones, on all threads.
//!
//! The threads share the roots of each plan, and go on to the next plan without waiting for each other.

use std::sync::Arc;

use super::agenda::Agenda;
use super::cache::Room;
use super::data::UNLIMITED;
use super::plan::Plan;
use super::roots::{Choice, Record, Task};
use super::search::{Floor, Problem, Searcher};
use super::subtable::Subtable;
use crate::control::{self, Halt};
use crate::trees::split::{Shape, Split};

/// The most plans in hand at once, since each holds a subtable.
const AT_ONCE: usize = 16;

/// Sees the share of the roots that is done, and the fewest errors.
type Report<'r> = &'r dyn Fn(f64, u32);

/// The search for a better plan of one subtable.
struct Contest<'a> {
    subtable: Subtable,
    room: Room,
    tasks: Vec<Task<'a>>,
    record: Record,
}

/// Plans that wait to be replaced.
type Entries<'p, 'a> = Vec<(&'p mut Plan, Contest<'a>)>;

/// The contests that the threads are working on.
pub(super) struct Round<'a>(Vec<(Agenda, Contest<'a>)>);

pub(super) type Crew<'a> = control::Crew<'a, Round<'a>>;

impl<'w> Problem<'w> {
    /// Runs `lead` with a searcher, and with the other threads if the problem is large enough for them.
    pub fn lead<'a>(&'a self, lead: impl FnOnce(&mut Searcher<'a, 'w>, &Crew<'a>) -> Halt) -> Halt {
        let (items, depth) = (self.data.items(), self.largest.len() as u32 - 1);
        let roots = self.data.features().min(items * self.data.axes.len());
        // A rough count of steps.
        let is_small = roots.saturating_pow(depth).saturating_mul(items) / 256 < 1 << 20;
        let is_one_step = matches!((&self.floor, depth), (Floor::Pairs(_), 2) | (Floor::Sweep(_), 1));
        let threads = if is_small || is_one_step { 1 } else { self.watch.threads().min(roots) };
        let mut searcher = Searcher::new(self)?;
        let help = |crew: &Crew<'a>, thread| match Searcher::new(self) {
            Ok(mut searcher) => crew.serve(|round| searcher.take_part(round, thread, &|_, _| ())),
            // The others can do without one that has no memory.
            Err(_) => Ok(()),
        };
        Crew::run(self.watch, threads, |crew| lead(&mut searcher, crew), help)
    }
}

impl<'a> Searcher<'a, '_> {
    /// Replaces a plan by the best one in the room, if that has fewer errors than `limit`. A stop leaves the best so far.
    pub fn improve(
        &mut self,
        crew: &Crew<'a>,
        plan: &mut Plan,
        subtable: &Subtable,
        room: Room,
        limit: u32,
        report: Report,
    ) -> Halt {
        let entry = self.contest(plan, subtable.clone(), room, limit)?.map(|contest| (plan, contest));
        self.decide(crew, entry.into_iter().collect(), report)
    }

    /// Replaces each subtree that starts `level` splits down by the best one of at most `depth` more, and of no greater
    /// size if sizes are limited.
    pub fn improve_below(
        &mut self,
        crew: &Crew<'a>,
        plan: &mut Plan,
        subtable: &Subtable,
        level: u32,
        depth: u32,
    ) -> Halt {
        let (mut pending, mut entries) = (vec![(plan, subtable.clone(), level)], Vec::new());
        while let Some((plan, subtable, level)) = pending.pop() {
            if level == 0 {
                let (errors, size) = self.measure(plan, &subtable)?;
                let room = self.problem.room(depth, if self.problem.limited { size } else { UNLIMITED });
                entries.extend(self.contest(plan, subtable, room, errors)?.map(|contest| (plan, contest)));
            } else if let Some((split, below)) = &mut plan.0 {
                let parts = below.iter_mut().zip(self.divide(&subtable, *split)?);
                pending.extend(parts.rev().map(|(plan, part)| (plan, part, level - 1)));
            }
            if entries.len() == AT_ONCE || pending.is_empty() {
                self.decide(crew, std::mem::take(&mut entries), &|_, _| ())?;
            }
        }
        Ok(())
    }

    /// Makes a plan a leaf if that is within the limit, and gives the search for a better one unless there can be none.
    fn contest(&mut self, plan: &mut Plan, subtable: Subtable, room: Room, limit: u32) -> Halt<Option<Contest<'a>>> {
        if subtable.leaf <= limit {
            *plan = Plan::default();
        }
        let (least, limit) = (self.bound(&subtable, room).errors, limit.min(subtable.leaf));
        if least >= limit {
            return Ok(None);
        }
        let tasks = if self.is_floor(room) { vec![Task::Floor] } else { self.tasks(&subtable)? };
        let mut record = Record::new(limit, least);
        record.plans = true;
        Ok(Some(Contest { subtable, room, tasks, record }))
    }

    fn decide(&mut self, crew: &Crew<'a>, entries: Entries<'_, 'a>, report: Report) -> Halt {
        let (plans, contests): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let with_agenda = |contest: Contest<'a>| (Agenda::new(contest.tasks.len(), crew.size), contest);
        let round = Arc::new(Round(contests.into_iter().map(with_agenda).collect()));
        let outcome = crew.share(&round, || self.take_part(&round, 0, report));
        for (plan, (_, Contest { subtable, room, record, .. })) in plans.into_iter().zip(&round.0) {
            if let Some((known, Choice { plan: Some(better), .. })) = record.take_best() {
                *plan = better;
                if outcome.is_ok() {
                    self.problem.cache.insert(subtable, *room, known);
                }
            }
        }
        outcome
    }

    fn take_part(&mut self, round: &Round, thread: usize, report: Report) -> Halt {
        round.0.iter().try_for_each(|(agenda, contest)| self.compete(contest, agenda, thread, report))
    }

    /// Tries the roots that the agenda gives to one thread.
    fn compete(&mut self, contest: &Contest, agenda: &Agenda, thread: usize, report: Report) -> Halt {
        let Contest { subtable, room, tasks, record } = contest;
        while let Some((rank, movable)) = agenda.next(thread) {
            let task = tasks[rank];
            if record.is_settled(rank) {
                continue;
            }
            if let Task::One(split @ Split { shape: Shape::One(_), .. }) = task
                && agenda.is_shared()
            {
                let side = self.divide(subtable, split)?.swap_remove(0).bits;
                // Each item that goes the other way takes one error off the bound that a root gives its like.
                let near = if movable { record.errors().saturating_mul(4).min(subtable.items / 10) } else { 0 };
                if agenda.passes_on(thread, rank, side, subtable.items, near) {
                    continue;
                }
            }
            report((agenda.taken() - 1) as f64 / tasks.len() as f64, record.errors());
            self.try_roots(subtable, *room, task, rank, record)?;
        }
        Ok(())
    }
}
