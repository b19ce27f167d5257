//! Sorting that a limit can stop.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{Halt, Watch};
use crate::error::Stop;

/// The comparisons between two looks at the limits. Even those that miss the cache take only milliseconds.
const BETWEEN_CHECKS: usize = 1 << 16;

impl Watch {
    /// `sort_unstable_by`. If it is stopped, the items are all still there, in any order. A short sort is never stopped.
    ///
    /// The only way out of the standard sort is to unwind, which it is documented to survive. `resume_unwind` does
    /// that without running the host's panic hook.
    pub fn sort<T>(&self, items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) -> Halt {
        #[cold]
        fn leave_if_stopped(watch: &Watch) {
            if let (Err(stop), true) = (watch.check(), cfg!(panic = "unwind")) {
                resume_unwind(Box::new(stop));
            }
        }
        let mut comparisons = 0usize;
        let counted = move |a: &T, b: &T| {
            comparisons += 1;
            if comparisons.is_multiple_of(BETWEEN_CHECKS) {
                leave_if_stopped(self);
            }
            compare(a, b)
        };
        catch_unwind(AssertUnwindSafe(|| items.sort_unstable_by(counted)))
            .map_err(|payload| *payload.downcast::<Stop>().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}
