//! What is shown while a run goes on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use kdam::{Bar, BarExt};

use super::tally::Tally;
use crate::program::cli::tell;

/// A run that ends sooner than this leaves its failures to the report.
const LONG_WAIT: Duration = Duration::from_secs(3);

/// A bar with the failures so far. It shows on a terminal only, and is gone when this is dropped. A
/// failure to draw it is no reason to stop a run.
pub(super) struct Progress {
    bar: Option<Bar>,
    began: Instant,
    total: usize,
    first_failure: FirstFailure,
}

/// The first failure that no baseline knows.
enum FirstFailure {
    Awaited,
    Seen(String),
    Told,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        let builder = Bar::builder().total(total).desc("0 failed").unit(" queries").leave(false);
        Self {
            bar: io::stderr().is_terminal().then(|| builder.build().ok()).flatten(),
            began: Instant::now(),
            total,
            first_failure: FirstFailure::Awaited,
        }
    }

    /// Takes a failure that no baseline knows. Only the first is put into words.
    pub(super) fn note_failure(&mut self, words: impl FnOnce() -> String) {
        if matches!(self.first_failure, FirstFailure::Awaited) {
            self.first_failure = FirstFailure::Seen(words());
        }
    }

    pub(super) fn show(&mut self, tally: &Tally) {
        if let Some(bar) = &mut self.bar {
            bar.set_description(format!("{} failed", tally.failed()));
            let _ = bar.update_to(tally.seen());
        }
        if let FirstFailure::Seen(failure) = &self.first_failure
            && tally.seen() < self.total
            && self.began.elapsed() >= LONG_WAIT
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
