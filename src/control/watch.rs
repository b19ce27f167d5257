//! The state of one running call, which all its threads share.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::{Control, Ending, Progress, ProgressCallback};
use crate::error::{Error, Result, Stop};

/// The result of work that a limit may cut short.
pub(crate) type Halt<T = ()> = std::result::Result<T, Stop>;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Keeps one call within its [`Control`]. Once it has stopped, every later check fails for the same reason.
pub(crate) struct Watch {
    pub(super) control: Control,
    pub(super) used: AtomicUsize,
    pub(super) budget: OnceLock<usize>,
    pub(super) processors: OnceLock<usize>,
    start: Instant,
    caller: usize,
    stop: OnceLock<Stop>,
    progress: Mutex<Progress>,
}

/// Tells threads apart without `thread::current`, which would leave an allocation in a thread of the host.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

impl Watch {
    pub fn new(control: &Control) -> Self {
        Self {
            control: control.clone(),
            used: AtomicUsize::new(0),
            budget: OnceLock::new(),
            processors: OnceLock::new(),
            start: Instant::now(),
            caller: this_thread(),
            stop: OnceLock::new(),
            progress: Mutex::default(),
        }
    }

    /// The watch of work that has no limits.
    pub fn unlimited() -> Self {
        Self::new(&Control::default())
    }

    /// The limits that are left, for another call that is one step of this one.
    pub fn rest(&self) -> Control {
        self.share(1)
    }

    /// The limits of a step that gets one of `parts` equal parts of the time that is left.
    pub fn share(&self, parts: usize) -> Control {
        let before = self.start.elapsed();
        let relay = |callback: ProgressCallback| -> ProgressCallback {
            Arc::new(move |step: &Progress| callback(&Progress { elapsed: before + step.elapsed, ..step.clone() }))
        };
        Control {
            time_limit: self.control.time_limit.map(|limit| limit.saturating_sub(before) / parts as u32),
            // A step that runs on a worker must not call back from there.
            progress: self.control.progress.clone().filter(|_| self.on_calling_thread()).map(relay),
            ..self.control.clone()
        }
    }

    /// Whether kernels may use vector instructions.
    pub fn vector(&self) -> bool {
        self.control.vector
    }

    pub(super) fn on_calling_thread(&self) -> bool {
        this_thread() == self.caller
    }

    /// Fails once a limit is reached, and runs the progress callback when it is due. It reads the clock, so inner
    /// loops go through a [`Meter`].
    pub fn check(&self) -> Halt {
        self.stopped()?;
        if self.control.cancel.as_ref().is_some_and(|token| token.is_cancelled()) {
            return Err(self.stop(Stop::Cancelled));
        }
        let elapsed = self.start.elapsed();
        if self.control.time_limit.is_some_and(|limit| elapsed >= limit) {
            return Err(self.stop(Stop::Time));
        }
        let Some(callback) = self.control.progress.as_ref().filter(|_| self.on_calling_thread()) else {
            return Ok(());
        };
        let due = self.report(|progress| {
            (elapsed >= progress.elapsed + PROGRESS_INTERVAL).then(|| {
                progress.elapsed = elapsed;
                progress.clone()
            })
        });
        if due.is_some_and(|progress| callback(&progress).is_break()) {
            return Err(self.stop(Stop::Cancelled));
        }
        Ok(())
    }

    /// Fails if the call has been stopped, without looking at its limits.
    pub(super) fn stopped(&self) -> Halt {
        self.stop.get().map_or(Ok(()), |&stop| Err(stop))
    }

    /// Stops every thread of the call, and returns the first reason that was given.
    pub fn stop(&self, reason: Stop) -> Stop {
        *self.stop.get_or_init(|| reason)
    }

    /// Changes what the progress callback sees next.
    pub fn report<T>(&self, change: impl FnOnce(&mut Progress) -> T) -> T {
        change(&mut self.progress.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Starts a new phase of the call.
    pub fn phase(&self, name: &'static str) {
        self.report(|progress| (progress.phase, progress.fraction) = (name, None));
    }

    /// A counter of work for one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter { watch: self, work: 0 }
    }

    /// Turns the outcome of the work into the ending of a result. Running out of memory gives a partial result only
    /// to a caller who set a memory limit.
    pub fn finish(&self, outcome: Halt) -> Result<Ending> {
        let Control { time_limit, memory_limit, .. } = self.control;
        match outcome.err() {
            Some(Stop::Memory) if memory_limit.is_none() => Err(Error::Memory),
            stop => Ok(Ending { stop, time_limit: time_limit.map(|limit| limit.as_secs_f64()), memory_limit }),
        }
    }
}

/// Counts one thread's work, and checks the limits about once a millisecond.
pub(crate) struct Meter<'a> {
    watch: &'a Watch,
    work: usize,
}

impl Meter<'_> {
    const BETWEEN_CHECKS: usize = 1 << 19;

    /// Notes `work` steps of about a nanosecond each.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Halt {
        self.work += work;
        if self.work < Self::BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.watch.check()
    }
}
