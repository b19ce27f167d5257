//! Threads that live as long as one call. A pool that outlived the call would hang in a forked child.
//!
//! While workers run, the calling thread only receives their results and watches the limits, so callbacks stay on it.
//! Only in a [`Crew`](super::Crew) does it work too.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::memory::address_space_left;
use super::{Halt, Watch, try_vec};
use crate::error::Stop;

/// Work of fewer steps than this, about a millisecond, is not worth a thread.
const SMALL_JOB: usize = 1 << 20;
/// glibc maps 64 MB for each thread that allocates, and all threads together should take about a quarter of what is left.
const ADDRESS_SPACE_FOR_A_THREAD: usize = 256 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The work of one thread, which calls its argument for each message that it has ready.
type Worker<'a> = dyn Fn(&mut dyn FnMut() -> Halt) -> Halt + Sync + 'a;

/// Linux often queues a new thread behind its parent for milliseconds, though other processors are idle. If both sleep
/// for a moment, each wakes on an idle one.
fn nap() {
    thread::sleep(Duration::from_micros(1));
}

/// Stops the other workers when one panics, so that none waits for it.
struct StopOnPanic<'a>(&'a Watch);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop(Stop::Cancelled);
        }
    }
}

impl Watch {
    /// The threads that work started here may use. A worker gets 1, so nested work starts no more.
    pub fn threads(&self) -> usize {
        if !self.on_calling_thread() || self.control.threads == 1 {
            return 1;
        }
        *self.processors.get_or_init(|| {
            let wanted = match self.control.threads {
                0 => thread::available_parallelism().map_or(1, usize::from),
                threads => threads,
            };
            address_space_left().map_or(wanted, |left| wanted.min(left / ADDRESS_SPACE_FOR_A_THREAD).max(1))
        })
    }

    /// Runs `work` on up to `workers` threads at once, and hands what they send to `receive` on this thread. The
    /// workers must share the job so that any number of them finishes it. A failure of one stops them all.
    pub fn spread<M: Send>(
        &self,
        workers: usize,
        work: impl Fn(&mut dyn FnMut(M) -> Halt) -> Halt + Sync,
        mut receive: impl FnMut(M) -> Halt,
    ) -> Halt {
        if workers <= 1 {
            return work(&mut receive);
        }
        let messages = Mutex::new(VecDeque::new());
        let queue = || messages.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |notify: &mut dyn FnMut() -> Halt| {
            work(&mut |message| {
                queue().push_back(message);
                notify()
            })
        };
        self.run_workers(workers, &work, None, &mut || {
            let message = queue().pop_front();
            message.map_or(Ok(()), &mut receive)
        })
    }

    /// [`spread`](Self::spread) without the messages, so that it is compiled once: `receive` runs for each notice.
    /// This thread first does its `own` work, if it has any.
    pub(super) fn run_workers(
        &self,
        workers: usize,
        work: &Worker,
        own: Option<&mut dyn FnMut()>,
        receive: &mut dyn FnMut() -> Halt,
    ) -> Halt {
        thread::scope(|scope| {
            let _guard = StopOnPanic(self);
            let (sender, receiver) = sync_channel::<Halt>(2 * workers);
            let start = |_| {
                let sender = sender.clone();
                let body = move || {
                    let _guard = StopOnPanic(self);
                    nap();
                    if let Err(stop) = work(&mut || sender.send(Ok(())).map_err(|_| Stop::Cancelled)) {
                        let _ = sender.send(Err(self.stop(stop)));
                    }
                };
                thread::Builder::new().spawn_scoped(scope, body).ok()
            };
            let threads: Vec<_> = (0..workers).map_while(start).collect();
            match own {
                Some(own) if threads.is_empty() => own(),
                Some(own) => {
                    nap();
                    own();
                }
                None if threads.is_empty() => return work(receive),
                None => {}
            }
            drop(sender);
            let (mut outcome, mut receiving) = (Ok(()), true);
            loop {
                match receiver.recv_timeout(POLL_INTERVAL) {
                    Ok(Ok(())) if receiving => {
                        let received = receive().map_err(|stop| self.stop(stop));
                        receiving = received.is_ok();
                        outcome = outcome.and(received);
                    }
                    Ok(Err(stop)) => outcome = outcome.and(Err(stop)),
                    Ok(Ok(())) | Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                // This runs the progress callback. If it fails, the workers notice and report it.
                let _ = self.check();
            }
            // The scope would wait only for their work, and the host may fork or unload the library at once.
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            outcome
        })
    }

    /// Runs `job` for each index below `count`, and hands the results to `receive` on this thread, in any order.
    /// `work` estimates the steps of all jobs together, and `scratch` makes the working space of one thread.
    pub fn for_each<S, T: Send>(
        &self,
        count: usize,
        work: usize,
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, usize) -> Halt<T> + Sync,
        mut receive: impl FnMut(usize, T) -> Halt,
    ) -> Halt {
        let workers = if work < SMALL_JOB { 1 } else { self.threads().min(count).min(2 * (work / SMALL_JOB)) };
        let each = work / count.max(1) + 1;
        let batch = (SMALL_JOB / 8 / each).clamp(1, count.div_ceil(4 * workers.max(1)).max(1));
        let next = AtomicUsize::new(0);
        let worker = |send: &mut dyn FnMut((usize, Vec<T>)) -> Halt| {
            let mut scratch = scratch();
            loop {
                let start = next.fetch_add(batch, Ordering::Relaxed);
                if start >= count {
                    return Ok(());
                }
                self.check()?;
                let results = (start..count.min(start + batch)).map(|index| job(&mut scratch, index));
                send((start, results.collect::<Halt<_>>()?))?;
            }
        };
        self.spread(workers, worker, |(start, results)| {
            results.into_iter().zip(start..).try_for_each(|(result, index)| receive(index, result))
        })
    }

    /// The results of [`for_each`](Self::for_each), in order.
    pub fn map<S, T: Send>(
        &self,
        count: usize,
        work: usize,
        scratch: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, usize) -> Halt<T> + Sync,
    ) -> Halt<Vec<T>> {
        let mut results = try_vec((0..count).map(|_| None))?;
        self.for_each(count, work, scratch, job, |index, result| {
            results[index] = Some(result);
            Ok(())
        })?;
        Ok(results.into_iter().flatten().collect())
    }
}
