//! Follows a run as it goes, to show its progress and to halt it.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::progress::Progress;
use super::stop::{Explanation, Reason, Signs, StopRule};
use crate::Query;
use crate::judge::record::Record;
use crate::program::baseline::Index;
use crate::program::harness::{Observer, Sighting};
use crate::program::outcome::BatchFailure;

pub(super) struct Watch<'a> {
    pub(super) rule: StopRule<'a>,
    /// The queries that the baseline lists as a crash, a hang or a flood.
    suspects: HashSet<Query>,
    /// The queries that fail in the baseline, or in the file that the run is saved to.
    listed: HashSet<Query>,
    seen: Mutex<Seen<'a>>,
}

/// It takes sightings in the order in which the jobs come to them.
struct Seen<'a> {
    progress: Progress,
    signs: Signs<'a>,
    reason_for_halt: Option<Reason>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(signs: Signs<'a>, progress: Progress, saved_to: Option<&Index>) -> Self {
        let rule = signs.rule;
        let suspects = rule.baseline.into_iter().flat_map(|baseline| baseline.without_answer());
        let listed = rule.baseline.into_iter().chain(saved_to).flat_map(Index::failing);
        let seen = Seen { progress, signs, reason_for_halt: None };
        Self {
            rule,
            suspects: suspects.collect(),
            listed: listed.collect(),
            seen: Mutex::new(seen),
        }
    }

    /// Forgets the queries from `position` on, since the report will not have what they did so far.
    pub(super) fn rewind(&self, position: usize) {
        let mut seen = self.seen();
        seen.signs.tally.forget_from(position);
        seen.reason_for_halt = None;
    }

    /// Why the run was halted, if this watch halted it.
    pub(super) fn explain_halt(&self) -> Option<Explanation> {
        let seen = self.seen();
        seen.reason_for_halt.map(|reason| seen.signs.explain(reason))
    }

    fn seen(&self) -> MutexGuard<'_, Seen<'a>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Watch<'_> {
    fn is_suspect(&self, query: Query) -> bool {
        self.suspects.contains(&query)
    }

    fn is_listed(&self, query: Query) -> bool {
        self.listed.contains(&query)
    }

    fn is_new_failure(&self, query: Query, record: &Record) -> bool {
        self.rule.is_new_failure(query, record)
    }

    fn is_last_wanted(&self, query: Query, record: &Record) -> bool {
        self.rule.is_last_wanted(query, record)
    }

    fn see(&self, sightings: &[Sighting]) {
        let mut seen = self.seen();
        for &sighting in sightings {
            let is_new_failure = seen.signs.add(sighting);
            if is_new_failure {
                let Sighting { query, record, .. } = sighting;
                seen.progress.note_failure(|| format!("{} on {query}", record.verdict()));
            }
        }
    }

    fn see_batch_failure(&self, failure: &BatchFailure) {
        let mut seen = self.seen();
        seen.signs.add_batch_failure();
        seen.progress.note_failure(|| format!("{} in a batch", failure.verdict));
    }

    fn wants_halt(&self) -> bool {
        let Seen { progress, signs, reason_for_halt } = &mut *self.seen();
        progress.show(&signs.tally);
        *reason_for_halt = reason_for_halt.or_else(|| signs.reason_to_stop(Instant::now()));
        reason_for_halt.is_some()
    }
}
