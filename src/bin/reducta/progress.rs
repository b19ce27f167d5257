//! The progress line, which a long job shows when standard error is a terminal.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use reducta::control::{Progress, ProgressCallback};

/// A job that ends sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(300);
const STEPS: u64 = 1000;

/// The line, once it has been drawn.
pub struct Bar(Arc<OnceLock<ProgressBar>>);

impl Bar {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn callback(&self) -> Option<ProgressCallback> {
        let bar = self.0.clone();
        let show = move |progress: &Progress| {
            if progress.elapsed >= QUIET {
                draw(bar.get_or_init(|| ProgressBar::new(STEPS)), progress);
            }
            ControlFlow::Continue(())
        };
        std::io::stderr().is_terminal().then(|| Arc::new(show) as _)
    }

    pub fn clear(&self) {
        self.0.get().inspect(|bar| bar.finish_and_clear());
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

fn draw(bar: &ProgressBar, progress: &Progress) {
    let template = if progress.fraction.is_some() { "{spinner} [{bar:30}] {msg}" } else { "{spinner} {msg}" };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> "));
    let parts = [
        Some(format!("{} s", progress.elapsed.as_secs())),
        Some(progress.phase.to_owned()).filter(|phase| !phase.is_empty()),
        (progress.found > 0).then(|| format!("{} found", progress.found)),
        progress.lower_bound.map(|bound| format!("at least {bound}")),
        progress.upper_bound.map(|bound| format!("at most {bound}")),
    ];
    bar.set_position((progress.fraction.unwrap_or(0.0) * STEPS as f64) as u64);
    bar.set_message(parts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    bar.tick();
}
