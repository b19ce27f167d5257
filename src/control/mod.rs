//! Limits, cancellation, progress and threads: what a caller sets ([`Control`]) and how a call ended ([`Ending`]).

mod crew;
mod memory;
mod sort;
mod threads;
mod watch;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use crate::error::Stop;
use crate::frame::Frame;
pub(crate) use crew::Crew;
pub(crate) use memory::{Lease, require_address_space, require_room, try_filled, try_vec};
pub(crate) use watch::{Halt, Meter, Watch};

/// A callback that sees a call's progress about twenty times a second, on the calling thread, and may stop it.
pub type ProgressCallback = Arc<dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync>;

/// The resources that one call may use. The default sets no limit and uses every processor.
#[derive(Clone)]
pub struct Control {
    /// Return the best result so far after this long.
    pub time_limit: Option<Duration>,
    /// Return the best result so far on needing more bytes than this. Without it the budget is half of the memory
    /// available to the process, and reaching that is [`Error::Memory`](crate::Error::Memory).
    pub memory_limit: Option<usize>,
    /// The most threads to use; 0 means one for each processor. A complete result does not depend on it.
    pub threads: usize,
    /// Use vector instructions where the processor has them. Results do not depend on it.
    pub vector: bool,
    /// Lets another thread stop the call.
    pub cancel: Option<CancelToken>,
    /// Sees the call's progress.
    pub progress: Option<ProgressCallback>,
}

impl Default for Control {
    fn default() -> Self {
        Self { time_limit: None, memory_limit: None, threads: 0, vector: true, cancel: None, progress: None }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// Stops the calls that hold a clone of it. Setting it is safe in a signal handler.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Asks every call that holds the token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a call has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// What the call is doing, in a word or two.
    pub phase: &'static str,
    /// The time since the call began.
    pub elapsed: Duration,
    /// The share of the phase that is done, where that can be told.
    pub fraction: Option<f64>,
    /// The number of results found so far.
    pub found: u64,
    /// What the optimum is proven to be at least.
    pub lower_bound: Option<f64>,
    /// The cost of the best result so far.
    pub upper_bound: Option<f64>,
}

/// How a call ended, and under which limits.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Ending {
    /// The limit that made the result partial; `None` for a complete result.
    pub stop: Option<Stop>,
    /// The time limit that the caller set, in seconds.
    pub time_limit: Option<f64>,
    /// The memory limit that the caller set, in bytes.
    pub memory_limit: Option<usize>,
}

impl Ending {
    /// Passes the stop on, for a caller that has no use for a partial result.
    pub(crate) fn whole(&self) -> Halt {
        self.stop.map_or(Ok(()), Err)
    }

    /// The fields that every result reports: `complete`, `stop`, `time_limit` and `memory_limit`.
    pub fn record(&self) -> Frame {
        Frame::record()
            .with("complete", self.stop.is_none())
            .with("stop", self.stop.map(Stop::name))
            .with("time_limit", self.time_limit)
            .with("memory_limit", self.memory_limit)
    }
}
