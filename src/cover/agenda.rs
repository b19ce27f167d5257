//! Shares one depth-first search among threads.
//!
//! A worker searches a task's subtree by recursion. When another worker has nothing to do, or the recursion has
//! become deep, it *yields*: every frame on the way up turns its untried branches into tasks. So a small search
//! starts no thread, a large one balances itself, and the stack stays shallow whatever the input. Tasks are taken in
//! the order of the sequential search, which bounds their number and makes "the first solution" well defined.
//!
//! A task that several [shards](super::shard) share yields at its first branch, and each keeps its own of the tasks.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::shard::{Branch, Shard, Stretch};
use crate::control::{Halt, Stop, Watch};

/// The steps of work between two looks at the limits and at the other workers.
pub(super) const QUANTUM: usize = 1 << 18;
/// The deepest that one task recurses.
const DEEPEST: usize = 40;
/// The words of results that a worker collects before it hands them over.
const BATCH: usize = 1 << 13;

/// Where a search puts the sets that it finds, given as their words end to end.
pub(super) enum Sink<'a> {
    /// Gets them on any thread.
    Shared(&'a (dyn Fn(&[u64]) -> Halt + Sync)),
    /// Gets them on the calling thread.
    Caller(&'a mut dyn FnMut(&[u64]) -> Halt),
    /// Gets only the first that a sequential search would find.
    First(&'a mut Option<Vec<u64>>),
}

impl Sink<'_> {
    /// Takes sets on the calling thread.
    pub fn take(&mut self, sets: &[u64]) -> Halt {
        match self {
            Self::Shared(shared) => shared(sets),
            Self::Caller(caller) => caller(sets),
            Self::First(_) => Ok(()),
        }
    }

    /// Lends the sink to a search, and tells whether that found anything.
    pub fn fills(&mut self, search: impl FnOnce(Sink) -> Halt) -> Halt<bool> {
        let filled = AtomicBool::new(false);
        let note = || filled.store(true, Ordering::Relaxed);
        match self {
            Self::Shared(shared) => search(Sink::Shared(&|sets| shared(sets).map(|()| note()))),
            _ => search(Sink::Caller(&mut |sets| self.take(sets).map(|()| note()))),
        }?;
        Ok(filled.into_inner())
    }
}

/// Why a recursion ends early.
pub(super) enum Exit {
    /// Each frame must [defer](Shift::defer) its untried branches.
    Yield,
    /// The rest of the task comes after the first solution.
    Beaten,
    Stop(Stop),
}

impl Exit {
    /// Whether a step yielded. Any other exit is passed on.
    #[inline(always)]
    pub fn yields(step: Step) -> Result<bool, Self> {
        match step {
            Err(Self::Yield) => Ok(true),
            step => step.map(|()| false),
        }
    }
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub(super) type Step = Result<(), Exit>;

/// The branches taken from the root, which orders nodes as the sequential search meets them.
type Path = Vec<u32>;

/// A task, with its stretch if other shards have it too.
type Shared<T> = (T, Option<Stretch>);

struct State<T> {
    tasks: BTreeMap<Path, Shared<T>>,
    busy: usize,
    first: Option<(Path, Vec<u64>)>,
}

impl<T> State<T> {
    fn is_beaten(&self, path: &Path) -> bool {
        self.first.as_ref().is_some_and(|(first, _)| first < path)
    }
}

struct Agenda<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    hungry: AtomicBool,
    first_only: bool,
    shard: Option<Shard>,
}

impl<T> Agenda<T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next task, once there is one; `None` when the search is over.
    fn take(&self, watch: &Watch) -> Halt<Option<(Path, Shared<T>)>> {
        let mut state = self.lock();
        loop {
            match state.tasks.pop_first() {
                Some((path, _)) if state.is_beaten(&path) => state.tasks.clear(),
                Some(task) => {
                    state.busy += 1;
                    return Ok(Some(task));
                }
                None if state.busy == 0 => return Ok(None),
                None => {
                    self.hungry.store(true, Ordering::Relaxed);
                    let wait = self.changed.wait_timeout(state, Duration::from_millis(10));
                    state = wait.unwrap_or_else(PoisonError::into_inner).0;
                    watch.check()?;
                }
            }
        }
    }
}

/// One worker's view of the search.
pub(super) struct Shift<'a, T> {
    pub watch: &'a Watch,
    /// The sets found and not yet handed over.
    pub found: Vec<u64>,
    agenda: &'a Agenda<T>,
    deliver: &'a mut dyn FnMut(&[u64]) -> Halt,
    path: Path,
    /// The length of the path at which the task must yield.
    deepest: usize,
    /// Whether what the task finds belongs to another shard.
    foreign: bool,
    deferred: Vec<(Path, T)>,
    work: usize,
    /// Whether this is the calling thread, before any other has been started.
    alone: bool,
    /// Whether the search has proved large enough for more threads.
    large: bool,
}

impl<T> Shift<'_, T> {
    /// Counts work that cannot be interrupted by yielding.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }

    /// Counts work, and goes down the next branch, unless the frame must give up its branches from this one on.
    #[inline(always)]
    pub fn enter(&mut self, branch: usize, work: usize) -> Step {
        self.work += work;
        if self.work >= QUANTUM || self.found.len() >= BATCH || self.path.len() >= self.deepest {
            self.pause()?;
        }
        self.path.push(branch as u32);
        Ok(())
    }

    /// Comes back up from a branch.
    #[inline(always)]
    pub fn leave(&mut self) {
        self.path.pop();
    }

    /// Leaves a branch of the current node for later.
    pub fn defer(&mut self, branch: usize, task: T) {
        self.deferred.push(([&self.path[..], &[branch as u32]].concat(), task));
    }

    /// Hands over a solution at once, which ends the task if only the first is wanted.
    pub fn emit(&mut self, set: &[u64]) -> Step {
        if !self.agenda.first_only {
            self.found.extend_from_slice(set);
            return Ok(if self.found.len() >= BATCH { self.flush() } else { Ok(()) }?);
        }
        let mut state = self.agenda.lock();
        if !state.is_beaten(&self.path) {
            state.first = Some((self.path.clone(), set.to_vec()));
        }
        Err(Exit::Beaten)
    }

    fn flush(&mut self) -> Halt {
        let delivered = if self.found.is_empty() || self.foreign { Ok(()) } else { (self.deliver)(&self.found) };
        self.found.clear();
        delivered
    }

    #[cold]
    fn pause(&mut self) -> Step {
        let due = self.work >= QUANTUM;
        if self.found.len() >= BATCH {
            self.flush()?;
        }
        if due {
            self.work = 0;
            self.watch.check()?;
            self.large = self.alone && self.watch.threads() > 1;
            if self.agenda.first_only && self.agenda.lock().is_beaten(&self.path) {
                return Err(Exit::Beaten);
            }
        }
        let wanted = due && (self.large || self.agenda.hungry.swap(false, Ordering::Relaxed));
        if wanted || self.path.len() >= self.deepest { Err(Exit::Yield) } else { Ok(()) }
    }
}

impl<T: Branch> Shift<'_, T> {
    /// Those of the deferred tasks that this shard has a part in, given the stretch of the task that they came from.
    fn kept(&mut self, stretch: Option<Stretch>) -> Vec<(Path, Shared<T>)> {
        let Some((shard, stretch)) = self.agenda.shard.zip(stretch) else {
            return self.deferred.drain(..).map(|(path, task)| (path, (task, None))).collect();
        };
        let weights: Vec<_> = self.deferred.iter().map(|(_, task)| task.weight()).collect();
        let keep = |((path, task), stretch): ((Path, T), Stretch)| match stretch.is_long() && task.divides() {
            true => shard.meets(stretch).then_some((path, (task, Some(stretch)))),
            false => shard.owns(stretch).then_some((path, (task, None))),
        };
        self.deferred.drain(..).zip(stretch.divide(&weights)).filter_map(keep).collect()
    }

    /// Works until the search is over, or has proved large.
    fn work<W>(&mut self, worker: &mut W, run: &impl Fn(&mut W, T, &mut Self) -> Step) -> Halt {
        while !self.large {
            let Some((path, (task, stretch))) = self.agenda.take(self.watch)? else { break };
            (self.deepest, self.path) = (path.len() + if stretch.is_some() { 0 } else { DEEPEST }, path);
            self.foreign = self.agenda.shard.zip(stretch).is_some_and(|(shard, stretch)| !shard.owns(stretch));
            let step = run(worker, task, self);
            let (flushed, kept) = (self.flush(), self.kept(stretch));
            let mut state = self.agenda.lock();
            state.tasks.extend(kept);
            state.busy -= 1;
            self.agenda.changed.notify_all();
            drop(state);
            if let Err(Exit::Stop(stop)) = step {
                return Err(stop);
            }
            flushed?;
            // A run of tasks that never branch must still look at the limits.
            if let Err(Exit::Stop(stop)) = self.pause() {
                return Err(stop);
            }
        }
        Ok(())
    }
}

/// Searches from `root`. `run` searches one task, with the working space that `worker` made for its thread.
pub(super) fn explore<T: Branch + Send, W>(
    root: T,
    shard: Option<Shard>,
    watch: &Watch,
    mut sink: Sink,
    worker: impl Fn() -> W + Sync,
    run: impl Fn(&mut W, T, &mut Shift<T>) -> Step + Sync,
) -> Halt {
    let shard = shard.filter(|shard| shard.count() > 1);
    let root = (root, shard.map(Shard::root));
    let agenda = Agenda {
        state: Mutex::new(State { tasks: BTreeMap::from([(Path::new(), root)]), busy: 0, first: None }),
        changed: Condvar::new(),
        hungry: AtomicBool::new(false),
        first_only: matches!(sink, Sink::First(_)),
        shard,
    };
    let shift = |deliver: &mut dyn FnMut(&[u64]) -> Halt, alone: bool| {
        let (found, path, deferred) = (Vec::new(), Vec::new(), Vec::new());
        let mut shift = Shift {
            watch,
            found,
            agenda: &agenda,
            deliver,
            path,
            deepest: 0,
            foreign: false,
            deferred,
            work: 0,
            alone,
            large: false,
        };
        shift.work(&mut worker(), &|worker, task, shift| run(worker, task, shift))
    };
    let shared = if let Sink::Shared(shared) = sink { Some(shared) } else { None };
    let mut outcome = shift(&mut |sets| sink.take(sets), true);
    if outcome.is_ok() && !agenda.lock().tasks.is_empty() {
        let work = |send: &mut dyn FnMut(Vec<u64>) -> Halt| {
            shift(&mut |sets| shared.map_or_else(|| send(sets.to_vec()), |shared| shared(sets)), false)
        };
        outcome = watch.spread(watch.threads(), work, |sets| sink.take(&sets));
    }
    if let Sink::First(first) = sink {
        *first = agenda.lock().first.take().map(|(_, set)| set);
    }
    outcome
}
