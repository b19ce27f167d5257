//! The options of every call.

use std::time::Duration;

use super::{Options, Type, options};
use crate::control::{Control, require_address_space};
use crate::error::Result;

options! {
    /// The most threads to use; 0 means one for each processor. A complete result does not depend on it.
    THREADS = "threads", Type::Integer(0, 4096), default "0", for &[];
    /// Seconds after which the call returns its best result so far, marked as partial.
    TIME_LIMIT = "time-limit", Type::Real, default "none", for &[];
    /// Megabytes (2^20 bytes) of working memory at which the call returns its best result so far, marked as partial.
    /// Without it, needing over half of the available memory is an error.
    MEMORY_LIMIT = "memory-limit", Type::Real, default "none", for &[];
    /// Use vector instructions where the processor has them. Results do not depend on it.
    VECTOR = "vector", Type::Flag, default "true", for &[];
}

/// The options that hold for every step of a job, where a limit holds for its main step alone.
pub(super) const SHARED: [&str; 2] = [THREADS.name, VECTOR.name];

impl Options {
    /// [Checks](Self::check) the options for these calls, and gives their limits.
    pub fn control(&self, calls: &[&str]) -> Result<Control> {
        self.check(calls)?;
        require_address_space()?;
        Ok(Control {
            time_limit: self
                .get(&TIME_LIMIT)?
                .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            memory_limit: self.get(&MEMORY_LIMIT)?.map(|megabytes: f64| (megabytes * 1_048_576.0) as usize),
            threads: self.get(&THREADS)?.unwrap_or(0),
            vector: self.get(&VECTOR)?.unwrap_or(true),
            cancel: self.cancel.clone(),
            progress: self.progress.clone(),
        })
    }
}
