//! What is shown while a run goes on.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use kdam::{Bar, BarExt};

use crate::Query;
use crate::judge::Verdict;
use crate::program::cli::tell;
use crate::program::outcome::Outcome;

const LONG_RUN: Duration = Duration::from_secs(60);
/// The first processes are too slow to go by, since nothing is cached yet.
const WARM_UP: Duration = Duration::from_secs(1);
/// A run that ends sooner than this leaves its failures to the report.
const LONG_WAIT: Duration = Duration::from_secs(3);

/// A bar with the failures so far and the time left, on a terminal only and gone when dropped. A
/// failure to draw it is no reason to stop a run.
pub(super) struct Progress {
    bar: Option<Bar>,
    start: Instant,
    total: usize,
    done: usize,
    failed: usize,
    may_suggest_batches: bool,
    first_failure: FirstFailure,
}

enum FirstFailure {
    Awaited,
    Seen(Query, Verdict),
    Told,
}

impl Progress {
    pub(super) fn of_run(total: usize, may_suggest_batches: bool) -> Self {
        Self::new(bar(total, "0 failed", " queries"), total, may_suggest_batches)
    }

    pub(super) fn of_reruns(total: usize) -> Self {
        Self::new(bar(total, "Running failures again", " failures"), total, false)
    }

    fn new(bar: Option<Bar>, total: usize, may_suggest_batches: bool) -> Self {
        let (start, first_failure) = (Instant::now(), FirstFailure::Awaited);
        Self { bar, start, total, done: 0, failed: 0, may_suggest_batches, first_failure }
    }

    /// `known` are the failures that a baseline excuses, which are no news.
    pub(super) fn add(&mut self, queries: &[Query], outcomes: &[Outcome], known: &BTreeSet<Query>) {
        for (query, failure) in queries.iter().zip(outcomes).filter(|(_, it)| it.failed()) {
            self.failed += 1;
            if matches!(self.first_failure, FirstFailure::Awaited) && !known.contains(query) {
                self.first_failure = FirstFailure::Seen(*query, failure.verdict());
            }
        }
        self.bar.iter_mut().for_each(|bar| bar.set_description(format!("{} failed", self.failed)));
        self.advance(outcomes.len());
        self.name_first_failure();
        // Batches would not shorten a hang.
        if outcomes.iter().any(|outcome| outcome.verdict() != Verdict::Timeout) {
            self.suggest_batches();
        }
    }

    pub(super) fn advance(&mut self, count: usize) {
        self.done += count;
        let _ = self.bar.as_mut().map(|bar| bar.update(count));
    }

    fn name_first_failure(&mut self) {
        if let FirstFailure::Seen(query, verdict) = self.first_failure
            && self.done < self.total
            && self.start.elapsed() >= LONG_WAIT
        {
            self.note(&format!(
                "a first failure: {verdict} on {query}. Ctrl-C prints the report so far"
            ));
            self.first_failure = FirstFailure::Told;
        }
    }

    fn suggest_batches(&mut self) {
        let elapsed = self.start.elapsed();
        let whole = elapsed.mul_f64(self.total as f64 / self.done as f64);
        if self.may_suggest_batches && elapsed >= WARM_UP && whole > LONG_RUN {
            self.note(&format!(
                "with a process for each query this run takes about {} minutes. If the solver reads \
                 until the end of its input, --batch starts it far less often",
                whole.as_secs().div_ceil(60).max(2)
            ));
            self.may_suggest_batches = false;
        }
    }

    fn note(&mut self, message: &str) {
        let _ = self.bar.as_mut().map(Bar::clear);
        tell(&format!("note: {message}"));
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
