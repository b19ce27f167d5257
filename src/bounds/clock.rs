//! One time limit for a call that is made of several others.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::control::{Control, Progress, ProgressCallback};

pub(crate) struct Clock<'a> {
    control: &'a Control,
    start: Instant,
}

impl<'a> Clock<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, start: Instant::now() }
    }

    /// The limits of a step that gets one of `parts` equal parts of the time that is left.
    pub fn share(&self, parts: usize) -> Control {
        let before = self.start.elapsed();
        let relay = |callback: ProgressCallback| -> ProgressCallback {
            Arc::new(move |step: &Progress| callback(&Progress { elapsed: before + step.elapsed, ..step.clone() }))
        };
        Control {
            time_limit: self.control.time_limit.map(|limit: Duration| limit.saturating_sub(before) / parts as u32),
            progress: self.control.progress.clone().map(relay),
            ..self.control.clone()
        }
    }
}
