//! When a run ends before its last query.

use std::time::{Duration, Instant};

use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::program::baseline::{Change, Index, Strictness};

/// More of these would keep the user waiting, and are seldom another bug.
const MOST_TIMEOUTS_AND_FLOODS: u32 = 10;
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

impl StopRule<'_> {
    /// Whether this record makes the run exit 1.
    pub(super) fn is_news(&self, query: Query, record: &Record) -> bool {
        if record.verdict() == Verdict::Accepted && self.strictness == Strictness::Lenient {
            return false;
        }
        let old = self.baseline.and_then(|baseline| baseline.get(query));
        Change::between(old.as_ref(), record).fails(record, self.strictness)
    }

    pub(super) fn is_last_wanted(&self, query: Query, record: &Record) -> bool {
        self.fails_fast && self.is_news(query, record)
    }
}

/// What a run has shown so far, as far as that bears on stopping it.
#[derive(Clone, Copy)]
pub(super) struct Signs<'a> {
    pub(super) rule: StopRule<'a>,
    save: Save<'a>,
    /// Both counts leave out the failures that the baseline knows.
    timeouts: u32,
    floods: u32,
    first_failure: Option<Instant>,
}

impl<'a> Signs<'a> {
    pub(super) fn new(rule: StopRule<'a>, save: Save<'a>) -> Self {
        Self { rule, save, timeouts: 0, floods: 0, first_failure: None }
    }

    /// Gives whether the record is a new failure.
    pub(super) fn add(&mut self, query: Query, record: &Record) -> bool {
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
        let is_new_failure = !is_accepted && self.rule.is_news(query, record);
        if is_new_failure {
            self.timeouts += u32::from(verdict == Verdict::Timeout);
            self.floods += u32::from(verdict == Verdict::OutputLimit);
        }
        is_new_failure
    }

    pub(super) fn rule_out_save(&mut self) {
        self.save = Save::Never;
    }

    /// Begins the wait after a new failure. It counts from when the work that found the failure
    /// `began`, since a slow batch shows a failure long after reaching it.
    pub(super) fn begin_wait(&mut self, began: Instant) {
        self.first_failure.get_or_insert(began);
    }

    /// Why the run should stop, as a remark for the report.
    pub(super) fn reason_to_stop(&self) -> Option<String> {
        if self.rule.keeps_going || matches!(self.save, Save::IfItPasses(_) | Save::Always) {
            return None;
        }
        if self.timeouts + self.floods >= MOST_TIMEOUTS_AND_FLOODS {
            let seen = match (self.timeouts, self.floods) {
                (_, 0) => "timeouts. Raise --timeout if the solver is only slow, or add",
                (0, _) => "outputs past the limit. For every verdict, add",
                _ => "timeouts and outputs past the limit. For every verdict, add",
            };
            return Some(format!(
                "It stopped after {MOST_TIMEOUTS_AND_FLOODS} {seen} --keep-going."
            ));
        }
        let has_waited = self.first_failure?.elapsed() >= WAIT_AFTER_FAILURE;
        let seconds = WAIT_AFTER_FAILURE.as_secs();
        has_waited.then(|| {
            format!(
                "It stopped after {seconds} s with a failure. For every verdict, add --keep-going."
            )
        })
    }
}

#[cfg(test)]
mod tests;
