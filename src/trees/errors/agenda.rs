//! Which thread tries which root.
//!
//! Roots that divide the items nearly alike have nearly the same errors, so the first of them rules out the others. They
//! also come next to each other in the order, where two threads would search both in full. So a root that is like
//! one in hand is left for the thread that has that one.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::bits::counts::count_ones;

/// The tasks of one search that no thread has begun, by rank.
pub(super) struct Agenda(Mutex<State>);

struct State {
    fresh: Range<usize>,
    desks: Vec<Desk>,
}

/// What one thread is doing.
#[derive(Clone, Default)]
struct Desk {
    /// One side of its binary root; empty if it has none in hand.
    side: Vec<u64>,
    waiting: VecDeque<usize>,
}

impl Agenda {
    pub fn new(tasks: usize, threads: usize) -> Self {
        Self(Mutex::new(State { fresh: 0..tasks, desks: vec![Desk::default(); threads] }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether several threads take tasks.
    pub fn is_shared(&self) -> bool {
        self.state().desks.len() > 1
    }

    /// How many tasks were handed out.
    pub fn taken(&self) -> usize {
        self.state().fresh.start
    }

    /// The next task of a thread, and whether it may be left to another. A thread with nothing else to do takes those
    /// that wait for others.
    pub fn next(&self, thread: usize) -> Option<(usize, bool)> {
        let State { fresh, desks } = &mut *self.state();
        desks[thread].side.clear();
        let own = desks[thread].waiting.pop_front().map(|rank| (rank, false));
        own.or_else(|| fresh.next().map(|rank| (rank, true)))
            .or_else(|| desks.iter_mut().find_map(|desk| desk.waiting.pop_back()).map(|rank| (rank, false)))
    }

    /// Leaves a root to a thread whose own sends fewer than `near` of the `items` the other way, if there is one.
    /// Otherwise it is noted as the root of this thread.
    pub fn passes_on(&self, thread: usize, rank: usize, side: Vec<u64>, items: u32, near: u32) -> bool {
        let desks = &mut self.state().desks;
        for desk in desks.iter_mut().filter(|desk| !desk.side.is_empty()) {
            let apart = count_ones(&desk.side, &side, |a, b| a ^ b);
            if apart.min(items - apart) < near {
                desk.waiting.push_back(rank);
                return true;
            }
        }
        desks[thread].side = side;
        false
    }
}
