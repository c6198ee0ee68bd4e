//! What is shown while a run goes on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use kdam::{Bar, BarExt};

use crate::program::cli::tell;

/// A run that ends sooner than this leaves its failures to the report.
const LONG_WAIT: Duration = Duration::from_secs(3);

/// A bar with the failures so far, on a terminal only and gone when dropped. A failure to draw it is
/// no reason to stop a run.
pub(super) struct Progress {
    bar: Option<Bar>,
    start: Instant,
    left: usize,
    failed: usize,
    first_failure: FirstFailure,
}

enum FirstFailure {
    Awaited,
    Seen(String),
    Told,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        let builder = Bar::builder().total(total).desc("0 failed").unit(" queries").leave(false);
        let bar = io::stderr().is_terminal().then(|| builder.build().ok()).flatten();
        let (start, first_failure) = (Instant::now(), FirstFailure::Awaited);
        Self { bar, start, left: total, failed: 0, first_failure }
    }

    /// Takes a failure that no baseline knows. Only the first is put into words.
    pub(super) fn see(&mut self, failure: impl FnOnce() -> String) {
        if matches!(self.first_failure, FirstFailure::Awaited) {
            self.first_failure = FirstFailure::Seen(failure());
        }
    }

    pub(super) fn advance(&mut self, judged: usize, failed: usize) {
        (self.left, self.failed) = (self.left.saturating_sub(judged), self.failed + failed);
        if let Some(bar) = &mut self.bar {
            bar.set_description(format!("{} failed", self.failed));
            let _ = bar.update(judged);
        }
        if let FirstFailure::Seen(failure) = &self.first_failure
            && self.left > 0
            && self.start.elapsed() >= LONG_WAIT
        {
            let _ = self.bar.as_mut().map(Bar::clear);
            tell(&format!("note: a first failure: {failure}. Ctrl-C prints the report so far"));
            self.first_failure = FirstFailure::Told;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.bar.as_mut().map(Bar::clear);
    }
}
