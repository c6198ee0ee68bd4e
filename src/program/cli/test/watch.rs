//! Follows a run as it goes, to show its progress and to halt it.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::progress::Progress;
use super::stop::{Patience, StopRule};
use crate::Query;
use crate::judge::record::Record;
use crate::program::harness::Observer;
use crate::program::outcome::Outcome;

pub(super) struct Watch<'a> {
    pub(super) rule: StopRule<'a>,
    /// The queries that the baseline lists as a crash, a hang or a flood.
    suspects: HashSet<Query>,
    seen: Mutex<Seen<'a>>,
}

/// It takes outcomes in the order in which the jobs come to them.
pub(super) struct Seen<'a> {
    pub(super) progress: Progress,
    pub(super) patience: Patience<'a>,
    /// Why the run was halted, if it was.
    pub(super) reason_for_halt: Option<String>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(patience: Patience<'a>, selected: usize) -> Self {
        let rule = patience.rule;
        let suspects = rule.baseline.into_iter().flat_map(|baseline| baseline.without_answer());
        let seen = Seen { progress: Progress::new(selected), patience, reason_for_halt: None };
        Self { rule, suspects: suspects.collect(), seen: Mutex::new(seen) }
    }

    pub(super) fn seen(&self) -> MutexGuard<'_, Seen<'a>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Watch<'_> {
    fn is_suspect(&self, query: Query) -> bool {
        self.suspects.contains(&query)
    }

    fn is_last_wanted(&self, query: Query, record: &Record) -> bool {
        self.rule.is_last_wanted(query, record)
    }

    fn see(&self, query: Query, outcome: &Outcome, _: Instant) {
        let mut seen = self.seen();
        seen.patience.add(query, &outcome.record);
        seen.progress.count(outcome);
        if outcome.failed()
            && seen.progress.awaits_failure()
            && self.rule.is_news(query, &outcome.record)
        {
            seen.progress.note_first_failure(format!("{} on {query}", outcome.verdict()));
        }
    }

    fn wants_halt(&self) -> bool {
        let mut seen = self.seen();
        seen.progress.show();
        if seen.reason_for_halt.is_none() {
            seen.reason_for_halt = seen.patience.reason_to_stop();
        }
        seen.reason_for_halt.is_some()
    }
}
