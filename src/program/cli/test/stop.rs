//! When a run ends before its last query.

use std::time::{Duration, Instant};

use super::tally::{Standing, Tally};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::program::baseline::{Index, Strictness};
use crate::program::harness::Sighting;

/// More of these would keep the user waiting, and are seldom another bug.
const MOST_TIMEOUTS_AND_FLOODS: usize = 10;
/// By then most bugs have shown, and the user has something to work on.
const WAIT_AFTER_FAILURE: Duration = Duration::from_secs(30);

/// What the flags ask for.
#[derive(Clone, Copy)]
pub(super) struct StopRule<'a> {
    pub(super) baseline: Option<&'a Index>,
    pub(super) strictness: Strictness,
    pub(super) fails_fast: bool,
    /// Whether the user wants every verdict, however long that takes.
    pub(super) keeps_going: bool,
}

/// Whether the run will be saved, if it is whole.
#[derive(Clone, Copy)]
pub(super) enum Save<'a> {
    Never,
    /// It is the first save, and nothing has been accepted yet. Such a solver may never have run.
    IfAnyIsAccepted,
    IfItPasses(&'a Index),
    Always,
}

#[derive(Clone, Copy)]
pub(super) enum Reason {
    TimeoutsAndFloods,
    TimeAfterFailure,
}

/// Why a run stopped early, in words.
pub(super) struct Explanation {
    /// They complete "Stopped early,".
    pub(super) when: String,
    /// Sentences on what to do about it.
    pub(super) advice: Option<&'static str>,
}

impl StopRule<'_> {
    /// Whether this is a failure that the baseline does not excuse.
    pub(super) fn is_new_failure(&self, query: Query, record: &Record) -> bool {
        record.verdict() != Verdict::Accepted && self.is_news(query, record, Strictness::Lenient)
    }

    pub(super) fn is_last_wanted(&self, query: Query, record: &Record) -> bool {
        self.fails_fast && self.is_news(query, record, self.strictness)
    }

    fn is_news(&self, query: Query, record: &Record, strictness: Strictness) -> bool {
        let old = self.baseline.and_then(|baseline| baseline.get(query));
        strictness.rejects(old.as_ref(), record)
    }
}

/// What a run has shown so far, as far as that bears on stopping it.
pub(super) struct Signs<'a> {
    pub(super) rule: StopRule<'a>,
    save: Save<'a>,
    pub(super) tally: Tally,
    first_failure: Option<Instant>,
}

impl<'a> Signs<'a> {
    pub(super) fn new(rule: StopRule<'a>, save: Save<'a>, run_len: usize) -> Self {
        Self { rule, save, tally: Tally::new(run_len), first_failure: None }
    }

    /// Gives whether the sighting is a new failure.
    pub(super) fn add(&mut self, Sighting { position, query, record }: Sighting) -> bool {
        let verdict = record.verdict();
        let is_accepted = verdict == Verdict::Accepted;
        self.save = match self.save {
            Save::IfAnyIsAccepted if is_accepted => Save::Always,
            Save::IfItPasses(file)
                if !is_accepted && file.rejects(query, record, Strictness::Lenient) =>
            {
                Save::Never
            }
            unchanged => unchanged,
        };

        let is_new_failure = self.rule.is_new_failure(query, record);
        let standing = match verdict {
            Verdict::Accepted => Standing::Accepted,
            Verdict::Timeout if is_new_failure => Standing::NewTimeout,
            Verdict::OutputLimit if is_new_failure => Standing::NewFlood,
            _ => Standing::OtherFailure,
        };
        self.tally.set(position, standing);
        if is_new_failure {
            self.first_failure.get_or_insert_with(Instant::now);
        }
        is_new_failure
    }

    pub(super) fn add_batch_failure(&mut self) {
        self.save = Save::Never;
        self.first_failure.get_or_insert_with(Instant::now);
    }

    pub(super) fn reason_to_stop(&self, now: Instant) -> Option<Reason> {
        let first_failure = self.first_failure?;
        if self.rule.keeps_going || matches!(self.save, Save::IfItPasses(_) | Save::Always) {
            return None;
        }
        let timeouts = self.tally.count(Standing::NewTimeout);
        let floods = self.tally.count(Standing::NewFlood);
        if timeouts + floods >= MOST_TIMEOUTS_AND_FLOODS {
            return Some(Reason::TimeoutsAndFloods);
        }
        (now >= first_failure + WAIT_AFTER_FAILURE).then_some(Reason::TimeAfterFailure)
    }

    /// Its count is the final one, since jobs can time out side by side.
    pub(super) fn explain(&self, reason: Reason) -> Explanation {
        let timeouts = self.tally.count(Standing::NewTimeout);
        let floods = self.tally.count(Standing::NewFlood);
        let seconds = WAIT_AFTER_FAILURE.as_secs();
        let when = match (reason, timeouts, floods) {
            (Reason::TimeAfterFailure, ..) => format!("{seconds} s after its first failure"),
            (_, _, 0) => format!("after {timeouts} timeouts"),
            (_, 0, _) => format!("after {floods} outputs past the limit"),
            _ => format!("after {} timeouts and outputs past the limit", timeouts + floods),
        };
        let is_for_timeouts = matches!(reason, Reason::TimeoutsAndFloods) && floods == 0;
        // --keep-going would most likely end in a refusal to save, and much later.
        let has_nothing_to_save = matches!(self.save, Save::IfAnyIsAccepted);
        let advice = match (has_nothing_to_save, is_for_timeouts) {
            (true, true) => {
                "No query was accepted, and a first save needs one. Raise --timeout if the solver is only slow."
            }
            (true, false) => {
                "No query was accepted, and a first save needs one. Check that the solver runs."
            }
            (false, true) => "Raise --timeout if the solver is only slow, or add --keep-going.",
            (false, false) => "For every verdict, add --keep-going.",
        };
        Explanation { when, advice: Some(advice) }
    }
}

#[cfg(test)]
mod tests;
