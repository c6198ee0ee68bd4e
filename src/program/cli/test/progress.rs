//! What is shown while a run goes on.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use kdam::{Bar, BarExt};

use crate::judge::Verdict;
use crate::program::cli::tell;
use crate::program::outcome::Outcome;

const LONG_RUN: Duration = Duration::from_secs(60);
/// The first processes are too slow to go by, since nothing is cached yet.
const WARM_UP: Duration = Duration::from_secs(1);

/// A bar with the failures so far and the time left, on a terminal only and gone when dropped. A
/// failure to draw it is no reason to stop a run.
pub(super) struct Progress {
    bar: Option<Bar>,
    total: usize,
    done: usize,
    failed: usize,
    /// When the run began, for as long as `--batch` may need to be suggested.
    start: Option<Instant>,
}

impl Progress {
    pub(super) fn of_run(total: usize, may_suggest_batches: bool) -> Self {
        let bar = bar(total, "0 failed", " queries");
        Self { bar, total, done: 0, failed: 0, start: may_suggest_batches.then(Instant::now) }
    }

    pub(super) fn of_reruns(total: usize) -> Self {
        let bar = bar(total, "Running failures again", " failures");
        Self { bar, total, done: 0, failed: 0, start: None }
    }

    pub(super) fn add(&mut self, outcomes: &[Outcome]) {
        self.failed += outcomes.iter().filter(|outcome| outcome.failed()).count();
        self.bar.iter_mut().for_each(|bar| bar.set_description(format!("{} failed", self.failed)));
        self.advance(outcomes.len());
        // Batches would not shorten a hang.
        if outcomes.iter().any(|outcome| outcome.verdict() != Verdict::Timeout) {
            self.suggest_batches();
        }
    }

    pub(super) fn advance(&mut self, count: usize) {
        self.done += count;
        let _ = self.bar.as_mut().map(|bar| bar.update(count));
    }

    fn suggest_batches(&mut self) {
        let Some(elapsed) = self.start.map(|it| it.elapsed()).filter(|&it| it >= WARM_UP) else {
            return;
        };
        let whole = elapsed.mul_f64(self.total as f64 / self.done as f64);
        if whole > LONG_RUN {
            let _ = self.bar.as_mut().map(Bar::clear);
            tell(&format!(
                "note: with a process for each query this run takes about {} minutes. If the solver \
                 reads until the end of its input, --batch starts it far less often",
                whole.as_secs().div_ceil(60).max(2)
            ));
            self.start = None;
        }
    }
}

fn bar(total: usize, description: &str, unit: &str) -> Option<Bar> {
    let builder = Bar::builder().total(total).desc(description).unit(unit).leave(false);
    (io::stderr().is_terminal() && total > 0).then(|| builder.build().ok())?
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.bar.as_mut().map(Bar::clear);
    }
}
