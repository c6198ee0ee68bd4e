//! Follows a run as it goes, to show its progress and to halt it.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::progress::Progress;
use super::stop::{Signs, StopRule};
use crate::Query;
use crate::judge::record::Record;
use crate::program::harness::Observer;
use crate::program::outcome::{BatchFailure, Outcome};

pub(super) struct Watch<'a> {
    rule: StopRule<'a>,
    /// The queries that the baseline lists as a crash, a hang or a flood.
    suspects: HashSet<Query>,
    seen: Mutex<Seen<'a>>,
}

/// It takes outcomes in the order in which the jobs come to them.
struct Seen<'a> {
    progress: Progress,
    signs: Signs<'a>,
    reason_for_halt: Option<String>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(signs: Signs<'a>, selected: usize) -> Self {
        let rule = signs.rule;
        let suspects = rule.baseline.into_iter().flat_map(|baseline| baseline.without_answer());
        let seen = Seen { progress: Progress::new(selected), signs, reason_for_halt: None };
        Self { rule, suspects: suspects.collect(), seen: Mutex::new(seen) }
    }

    /// Why the run was halted, if this watch halted it.
    pub(super) fn reason_for_halt(&self) -> Option<String> {
        self.seen().reason_for_halt.clone()
    }

    fn seen(&self) -> MutexGuard<'_, Seen<'a>> {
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

    fn see(&self, outcomes: &[(Query, &Outcome)], began: Instant) {
        let mut seen = self.seen();
        for &(query, outcome) in outcomes {
            seen.progress.count(outcome);
            let is_new_failure = seen.signs.add(query, &outcome.record);
            if is_new_failure {
                seen.signs.begin_wait(began);
                seen.progress.note_failure(|| format!("{} on {query}", outcome.verdict()));
            }
        }
    }

    fn see_batch_failure(&self, failure: &BatchFailure, began: Instant) {
        let mut seen = self.seen();
        seen.signs.rule_out_save();
        seen.signs.begin_wait(began);
        seen.progress.note_failure(|| format!("{} in a batch", failure.verdict));
    }

    fn wants_halt(&self) -> bool {
        let mut seen = self.seen();
        seen.progress.show();
        if seen.reason_for_halt.is_none() {
            seen.reason_for_halt = seen.signs.reason_to_stop();
        }
        seen.reason_for_halt.is_some()
    }
}
