//! The fewest errors of one subtable: a depth-first search that drops what cannot beat a limit.
//!
//! Every function that takes a `limit` returns the optimum if that is below the limit, and otherwise either the optimum
//! or a lower bound that reaches the limit.

use std::sync::RwLock;

use super::cache::{Cache, Known, Recent, Room};
use super::data::{Data, UNLIMITED};
use super::matrix::{Job, Matrix};
use super::pairs::Pairs;
use super::roots::{Choice, Record};
use super::subtable::Subtable;
use super::sweep::{Orders, Sweeper};
use crate::bits::{Isa, with_isa};
use crate::control::{Halt, Lease, Meter, Watch};
use crate::trees::split::Split;

/// How the last levels of a tree are solved.
pub(super) enum Floor {
    /// Two at once, from pairs of features.
    Pairs(Matrix),
    /// One, by a sweep over each attribute.
    Sweep(Orders),
    /// Like any other.
    Search,
}

/// What all threads of a search share.
pub(super) struct Problem<'a> {
    pub data: Data,
    pub floor: Floor,
    pub cache: Cache<'a>,
    /// For each depth, the last subtables that any thread searched; empty with one thread. Nobody waits for these
    /// locks, since a bound that is missed only costs time.
    pub shared: Vec<RwLock<Recent>>,
    pub watch: &'a Watch,
    /// Whether any budget is limited.
    pub limited: bool,
    /// For each depth, the largest size and the most leaves that a tree can have.
    pub largest: Vec<(u32, u32)>,
}

impl Problem<'_> {
    /// The one room that stands for all those that hold the same trees.
    pub fn room(&self, depth: u32, budget: u32) -> Room {
        let depth = depth.min(budget / self.data.size_of_split(2));
        Room { depth, budget: if budget >= self.largest[depth as usize].0 { UNLIMITED } else { budget } }
    }

    /// Whether deleting items never adds errors. With a least size of leaves it can, since it forbids splits.
    pub fn is_monotone(&self) -> bool {
        self.data.min_leaf == 1
    }
}

/// The working space of one thread.
pub(super) struct Searcher<'a, 'w> {
    pub problem: &'a Problem<'w>,
    pub meter: Meter<'a>,
    lease: Lease<'a>,
    pairs: Pairs,
    sweeper: Sweeper,
    /// For each depth.
    recent: Vec<Recent>,
    scratch: Vec<u32>,
    pub spare: Subtable,
}

impl<'a, 'w> Searcher<'a, 'w> {
    pub fn new(problem: &'a Problem<'w>) -> Halt<Self> {
        let (data, levels, mut lease) = (&problem.data, problem.largest.len(), problem.watch.lease());
        let subtables = levels * (Recent::capacity(data.words) + data.arity as usize);
        lease.charge(subtables.saturating_mul(8 * data.words + 4 * data.class_ends.len()))?;
        Ok(Self {
            problem,
            meter: problem.watch.meter(),
            lease,
            pairs: Pairs::default(),
            sweeper: Sweeper::default(),
            recent: (0..levels).map(|_| Recent::default()).collect(),
            scratch: Vec::new(),
            spare: data.whole(),
        })
    }

    pub fn divide(&mut self, subtable: &Subtable, split: Split) -> Halt<Vec<Subtable>> {
        let (data, meter) = (&self.problem.data, &mut self.meter);
        with_isa!(self.problem.watch.vector(), |isa| isa.run(
            #[inline(always)]
            || data.divide(subtable, split, meter)
        ))
    }

    /// What the class counts alone say.
    pub fn plain_bound(&mut self, subtable: &Subtable, room: Room) -> Known {
        let Problem { data, largest, .. } = self.problem;
        if room.depth == 0 || subtable.leaf == subtable.doomed || subtable.rows < 2 * data.min_leaf {
            return Known::exactly(subtable.leaf, 0);
        }
        let leaves =
            largest[room.depth as usize].1.min(room.budget.saturating_add(1)).min(subtable.rows / data.min_leaf);
        Known::at_least(subtable.doomed.max(subtable.beyond(leaves as usize, &mut self.scratch)))
    }

    /// Improves a bound by what earlier searches found.
    pub fn recall(&mut self, subtable: &Subtable, room: Room, known: Known) -> Known {
        if known.size.is_some() {
            return known;
        }
        let cached = self.problem.cache.get(subtable, room);
        if cached.size.is_some() {
            return cached;
        }
        self.liken(subtable, room, &self.recent[room.depth as usize], known.errors.max(cached.errors))
    }

    /// Improves a lower bound by the subtables that are like this one.
    fn liken(&self, subtable: &Subtable, room: Room, recent: &Recent, least: u32) -> Known {
        let vector = self.problem.watch.vector();
        let least = with_isa!(vector, |isa| isa.run(
            #[inline(always)]
            || recent.bound(subtable, room.budget, least)
        ));
        if least >= subtable.leaf { Known::exactly(subtable.leaf, 0) } else { Known::at_least(least) }
    }

    /// Everything that is known without a search.
    pub fn bound(&mut self, subtable: &Subtable, room: Room) -> Known {
        let known = self.plain_bound(subtable, room);
        self.recall(subtable, room, known)
    }

    /// Solves a part of `parent`, of which something is known, and remembers the result.
    pub fn solve(&mut self, parent: &Subtable, part: &Subtable, room: Room, limit: u32, known: Known) -> Halt<Known> {
        let suffices = |known: Known| known.size.is_some() || known.errors >= limit;
        // For the last two levels, asking the other threads costs about as much as it saves.
        let shared = self.problem.shared.get(room.depth as usize).filter(|_| room.depth > 2 && !suffices(known));
        let known = match shared.map(RwLock::try_read) {
            Some(Ok(recent)) => self.liken(part, room, &recent, known.errors),
            _ => known,
        };
        if suffices(known) {
            return Ok(known);
        }
        let (known, _) = self.search(parent, part, room, limit, known.errors)?;
        if room.depth > 1 || self.problem.limited {
            self.problem.cache.insert(part, room, known);
        }
        if self.problem.is_monotone() && known.errors > 0 {
            self.recent[room.depth as usize].insert(part, room.budget, known.errors);
            if let Some(Ok(mut recent)) = shared.map(RwLock::try_write) {
                recent.insert(part, room.budget, known.errors);
            }
        }
        Ok(known)
    }

    /// Whether a room is solved in one step, with no search below it.
    pub fn is_floor(&self, room: Room) -> bool {
        match self.problem.floor {
            Floor::Pairs(_) => room.depth == 2,
            Floor::Sweep(_) => room.depth == 1,
            Floor::Search => false,
        }
    }

    /// Solves a part that has at least `least` errors, and gives the first root of a best tree unless that is a leaf
    /// or the limit is reached.
    pub fn search(
        &mut self,
        parent: &Subtable,
        part: &Subtable,
        room: Room,
        limit: u32,
        least: u32,
    ) -> Halt<(Known, Option<Choice>)> {
        let Problem { data, floor, watch, .. } = self.problem;
        let (lease, meter) = (&mut self.lease, &mut self.meter);
        match floor {
            Floor::Pairs(matrix) if room.depth == 2 => {
                let best =
                    self.pairs.solve(parent, part, &mut Job { data, matrix, vector: watch.vector(), lease, meter })?;
                let known = |splits: usize| {
                    let errors = best[splits - 1].0;
                    let smallest = best.iter().position(|(fewest, _)| *fewest == errors).unwrap_or(0) as u32 + 1;
                    Known::exactly(errors, if errors == part.leaf { 0 } else { smallest })
                };
                let splits = room.budget.min(3) as usize;
                for fewer in (1..splits).filter(|_| self.problem.limited) {
                    self.problem.cache.insert(part, self.problem.room(2, fewer as u32), known(fewer));
                }
                Ok((known(splits), best[splits - 1].1.map(Choice::undivided)))
            }
            Floor::Sweep(orders) if room.depth == 1 => {
                let stump = self.sweeper.solve((data, orders), (parent, part), room.budget, lease, meter)?;
                Ok((Known::exactly(stump.errors, stump.size), stump.split.map(Choice::undivided)))
            }
            _ => {
                let record = Record::new(limit.min(part.leaf), least);
                let mut bound = part.leaf;
                for (rank, task) in self.tasks(part)?.into_iter().enumerate() {
                    bound = bound.min(self.try_roots(part, room, task, rank, &record)?);
                    if record.is_settled(rank) {
                        bound = least;
                        break;
                    }
                }
                Ok(match record.take_best() {
                    Some((known, choice)) => (known, Some(choice)),
                    None if bound.max(least) >= part.leaf => (Known::exactly(part.leaf, 0), None),
                    None => (Known::at_least(bound.max(least)), None),
                })
            }
        }
    }
}
