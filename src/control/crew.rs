//! Threads that help the calling one with a series of short jobs.
//!
//! Starting a thread, or waking an idle processor, can take most of a millisecond. So these start once, and do not sleep
//! between jobs that follow each other closely.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Halt, Watch};

/// A thread that has waited this long looks only this often.
const PATIENCE: Duration = Duration::from_millis(1);

/// Where the calling thread posts its jobs.
pub(crate) struct Crew<'w, Job> {
    watch: &'w Watch,
    /// The most threads, the calling one included.
    pub size: usize,
    job: Mutex<Option<Arc<Job>>>,
    posted: AtomicUsize,
    dismissed: AtomicBool,
}

impl<'w, Job: Send + Sync> Crew<'w, Job> {
    /// Runs `lead` on this thread, and `help` on up to `size - 1` others, which it numbers from 1.
    pub fn run(
        watch: &'w Watch,
        size: usize,
        lead: impl FnOnce(&Self) -> Halt,
        help: impl Fn(&Self, usize) -> Halt + Sync,
    ) -> Halt {
        let (job, posted, dismissed) = Default::default();
        let (crew, helpers, mut lead) = (Self { watch, size, job, posted, dismissed }, AtomicUsize::new(1), Some(lead));
        let mut outcome = Ok(());
        let mut lead = || {
            outcome = lead.take().map_or(Ok(()), |lead| lead(&crew));
            crew.dismissed.store(true, Ordering::Release);
        };
        let help = |_: &mut dyn FnMut() -> Halt| help(&crew, helpers.fetch_add(1, Ordering::Relaxed));
        // A stop that a helper meets after the last job changes nothing.
        let _ = watch.run_workers(size - 1, &help, Some(&mut lead), &mut || Ok(()));
        outcome
    }

    fn job(&self) -> MutexGuard<'_, Option<Arc<Job>>> {
        self.job.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self, ready: impl Fn() -> bool) -> Halt {
        let start = Instant::now();
        while !ready() {
            self.watch.check()?;
            if start.elapsed() < PATIENCE { thread::yield_now() } else { thread::sleep(PATIENCE) }
        }
        Ok(())
    }

    /// Posts a job, does `own` part of it, and waits for the helpers that took it up. Any number of them must be able
    /// to finish it.
    pub fn share(&self, job: &Arc<Job>, own: impl FnOnce() -> Halt) -> Halt {
        *self.job() = Some(job.clone());
        self.posted.fetch_add(1, Ordering::Release);
        let outcome = own().map_err(|stop| self.watch.stop(stop));
        *self.job() = None;
        outcome?;
        self.wait(|| Arc::strong_count(job) == 1)?;
        std::sync::atomic::fence(Ordering::Acquire);
        self.watch.stopped()
    }

    /// Does a helper's `part` of each job, until there are no more.
    pub fn serve(&self, mut part: impl FnMut(&Job) -> Halt) -> Halt {
        let (mut seen, dismissed) = (0, || self.dismissed.load(Ordering::Acquire));
        loop {
            self.wait(|| dismissed() || self.posted.load(Ordering::Acquire) > seen)?;
            if dismissed() {
                return Ok(());
            }
            seen = self.posted.load(Ordering::Acquire);
            let Some(job) = self.job().clone() else { continue };
            // The stop is on record before the job is let go, so that the job does not pass for finished.
            part(&job).map_err(|stop| self.watch.stop(stop))?;
        }
    }
}
