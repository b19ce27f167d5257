//! One optimum from start to end: which budgets to try, when to start threads, and what to return at a limit.
//!
//! Depth is deepened from below, and a sum is pressed down from above. If a limit may cut the call short, the work
//! goes in rounds of doubling length, in which a share goes to the other bound and to the best tree so far.

use std::sync::atomic::{AtomicBool, Ordering};

use super::cache::Cache;
use super::cost::{Bounds, Task, UNKNOWN};
use super::solver::{Break, Flow, Search, Solver};
use super::space::Space;
use super::walk::{Artist, Drawing, walk};
use crate::control::{Halt, Watch};
use crate::error::Stop;

/// The steps of the first round, which runs on the calling thread.
const FIRST_ROUND: usize = 1 << 22;
/// The steps that may go into a tree after the call was stopped.
const GRACE: usize = 1 << 24;

/// What a search found.
pub(crate) struct Found<'a, Node> {
    /// The best tree, whose root is its last node. There is one unless the search was stopped.
    pub tree: Option<Drawing<'a, Node>>,
    pub lower_bound: u128,
    pub outcome: Halt,
}

struct Run<'a, 'w, S: Space, A: Artist<S::State>> {
    search: Search<'w, S>,
    artist: Option<&'a mut A>,
    /// Of the whole table.
    bounds: Bounds,
    best: Option<Drawing<'w, A::Node>>,
}

/// Finds the least cost of the whole table and, given an artist, a tree that has it. A cost too large to count comes
/// out as a lower bound of [`UNKNOWN`].
pub(crate) fn optimise<'w, S: Space, A: Artist<S::State>>(
    space: &'w S,
    task: Task,
    artist: Option<&mut A>,
    watch: &'w Watch,
) -> Found<'w, A::Node> {
    let (size, shape) = space.outline();
    let bounds = task.prior(size, shape);
    let cache = || Cache::new(space.words(), bounds.upper, watch);
    let mut run = Run { search: Search { space, task, cache: cache(), watch }, artist, bounds, best: None };
    let outcome = run.prove().and_then(|()| run.conclude());
    if outcome.is_err() && run.sketch(GRACE, GRACE).is_err() && run.best.is_none() {
        run.search.cache = cache();
        let _ = run.sketch(GRACE, GRACE);
    }
    // Where no nodes are wanted, a cost that some tree is known to keep within will do.
    let bound = (run.artist.is_none() && run.bounds.upper < UNKNOWN).then(|| Drawing::blank(run.bounds.upper, watch));
    Found { tree: run.best.or(bound), lower_bound: run.bounds.lower, outcome }
}

/// The result of work that may pause.
fn unless_paused<T>(flow: Flow<T>) -> Halt<Option<T>> {
    match flow {
        Ok(result) => Ok(Some(result)),
        Err(Break::Stop(stop)) => Err(stop),
        Err(Break::Pause | Break::Deep) => Ok(None),
    }
}

impl<S: Space, A: Artist<S::State>> Run<'_, '_, S, A> {
    fn is_proven(&self) -> bool {
        self.bounds.lower >= self.bounds.upper
    }

    fn prove(&mut self) -> Halt {
        let Search { watch, task, .. } = self.search;
        watch.phase("searching");
        self.press(task.is_depth(), FIRST_ROUND, 1)?;
        if self.is_proven() {
            return Ok(());
        }
        self.sketch(if task.attributes { usize::MAX } else { FIRST_ROUND }, 0)?;
        let ending = watch.finish(Ok(())).unwrap_or_default();
        if ending.time_limit.is_none() && ending.memory_limit.is_none() {
            return self.press(task.is_depth(), usize::MAX, watch.threads());
        }
        let mut allowance = FIRST_ROUND;
        while !self.is_proven() {
            allowance = allowance.saturating_mul(2);
            self.press(task.is_depth(), allowance, watch.threads())?;
            self.press(!task.is_depth(), allowance / 4, watch.threads())?;
            if !self.is_proven() {
                self.sketch(allowance / 4, 0)?;
            }
        }
        Ok(())
    }

    /// Raises the lower bound or lowers the upper one, until they meet or each thread has spent the allowance.
    fn press(&mut self, from_below: bool, mut allowance: usize, threads: usize) -> Halt {
        while !self.is_proven() {
            let Bounds { lower, upper } = self.bounds;
            let stride = if self.search.task.is_depth() { 0 } else { lower / 16 };
            let budget = if from_below { (lower + stride).min(upper - 1) } else { upper - 1 };
            let (search, finished, mut left) = (&self.search, AtomicBool::new(false), None);
            let work = |send: &mut dyn FnMut((Bounds, Option<usize>)) -> Halt| {
                let mut solver = Solver::new(search, allowance)?;
                solver.team = (threads > 1).then_some(&finished);
                let outcome = unless_paused(solver.pursue(budget));
                finished.store(true, Ordering::Relaxed);
                outcome?.map_or(Ok(()), |bounds| send((bounds, Some(solver.allowance))))
            };
            let outcome = search.watch.spread(threads, work, |(bounds, allowance)| {
                self.bounds.tighten(bounds);
                left = allowance;
                Ok(())
            });
            self.report();
            outcome?;
            let Some(left) = left else { break };
            allowance = left;
        }
        Ok(())
    }

    fn report(&self) {
        self.search.watch.report(|progress| {
            progress.lower_bound = Some(self.bounds.lower as f64);
            progress.upper_bound = self.best.as_ref().map(|best| best.cost as f64);
        });
    }

    /// Keeps the tree that the cache suggests, if it can be made within the allowance and is the best so far.
    fn sketch(&mut self, allowance: usize, grace: usize) -> Halt {
        let mut solver = Solver::new(&self.search, allowance)?;
        solver.grace = grace;
        let tree = unless_paused(walk(&mut solver, self.artist.as_deref_mut(), None, self.search.watch))?;
        if let Some(tree) = tree.filter(|tree| tree.cost < self.best.as_ref().map_or(UNKNOWN, |best| best.cost)) {
            self.bounds.upper = self.bounds.upper.min(tree.cost);
            self.best = Some(tree);
            self.report();
        }
        Ok(())
    }

    /// Makes the tree for the proven optimum. A sketch may have that cost already, but it depends on how threads ran.
    fn conclude(&mut self) -> Halt {
        let (cost, watch) = (self.bounds.lower, self.search.watch);
        self.best = Some(match self.artist.as_deref_mut() {
            Some(artist) if cost < UNKNOWN => {
                watch.phase("building the tree");
                let mut solver = Solver::new(&self.search, usize::MAX)?;
                unless_paused(walk(&mut solver, Some(artist), Some(cost), watch))?.ok_or(Stop::Time)?
            }
            _ => Drawing::blank(cost, watch),
        });
        Ok(())
    }
}
