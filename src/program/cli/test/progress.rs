//! What is shown while a run goes on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use kdam::{Bar, BarExt};

use super::tally::{Standing, Tally};
use crate::program::cli::tell;

/// A run that ends sooner than this leaves its failures to the report.
const TIME_BEFORE_NOTES: Duration = Duration::from_secs(3);

/// A run that will take longer than this is worth a change of command.
const LONG_RUN: Duration = Duration::from_secs(60);

/// A bar with the failures so far. It shows on a terminal only, and is gone when this is dropped. A
/// failure to draw it is no reason to stop a run.
pub(super) struct Progress {
    bar: Option<Bar>,
    began: Instant,
    total: usize,
    first_failure: FirstFailure,
    /// Whether the user may not know that batches would be faster.
    may_advise_batches: bool,
}

/// The first failure that no baseline knows.
enum FirstFailure {
    Awaited,
    Seen(String),
    Told,
}

impl Progress {
    pub(super) fn new(total: usize, may_advise_batches: bool) -> Self {
        let builder = Bar::builder().total(total).desc("0 failed").unit(" queries").leave(false);
        Self {
            bar: io::stderr().is_terminal().then(|| builder.build().ok()).flatten(),
            began: Instant::now(),
            total,
            first_failure: FirstFailure::Awaited,
            may_advise_batches,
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
        let elapsed = self.began.elapsed();
        if elapsed < TIME_BEFORE_NOTES || tally.seen() == self.total {
            return;
        }
        if let FirstFailure::Seen(failure) = &self.first_failure {
            self.note(&format!("a first failure: {failure}. Ctrl-C prints the report so far"));
            self.first_failure = FirstFailure::Told;
        }
        if self.may_advise_batches && self.will_be_long(tally, elapsed) {
            self.note(
                "at this rate the run takes over a minute. --batch is faster, and \
                 `pots generate adapter` makes a solver of one query fit for it",
            );
            self.may_advise_batches = false;
        }
    }

    /// A run that is slow because its solver hangs would be no faster in batches.
    fn will_be_long(&self, tally: &Tally, elapsed: Duration) -> bool {
        let seen = tally.seen() as f64;
        let has_rate = seen > 0.0 && tally.count(Standing::NewTimeout) == 0;
        let seconds_in_all = elapsed.as_secs_f64() / seen * self.total as f64;
        has_rate && seconds_in_all > LONG_RUN.as_secs_f64()
    }

    fn note(&mut self, words: &str) {
        let _ = self.bar.as_mut().map(Bar::clear);
        tell(&format!("note: {words}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.bar.as_mut().map(Bar::clear);
    }
}
