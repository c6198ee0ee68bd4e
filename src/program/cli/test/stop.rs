//! When a run ends before its last query.

use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::program::baseline::{Change, Index};

/// More would keep the user waiting, and are seldom another bug.
const STOPPED_PROCESSES_ALLOWED: u32 = 10;

/// What the flags ask for.
#[derive(Clone, Copy)]
pub(super) struct StopRule<'a> {
    pub(super) baseline: Option<&'a Index>,
    pub(super) is_strict: bool,
    pub(super) fails_fast: bool,
    /// Whether the user wants every verdict, however long that takes.
    pub(super) keeps_going: bool,
}

/// Whether the run will be saved, if it is whole.
#[derive(Clone, Copy)]
pub(super) enum Save<'a> {
    Never,
    IfItPasses(&'a Index),
    Always,
}

impl StopRule<'_> {
    /// Whether this record makes the run exit 1.
    pub(super) fn is_news(&self, query: Query, record: &Record) -> bool {
        if record.verdict() == Verdict::Accepted && !self.is_strict {
            return false;
        }
        let old = self.baseline.and_then(|baseline| baseline.get(query));
        Change::between(old.as_ref(), record).fails(record, self.is_strict)
    }

    pub(super) fn is_last_wanted(&self, query: Query, record: &Record) -> bool {
        self.fails_fast && self.is_news(query, record)
    }
}

/// What a run has shown so far, as far as that bears on stopping it.
#[derive(Clone, Copy)]
pub(super) struct Patience<'a> {
    pub(super) rule: StopRule<'a>,
    pub(super) save: Save<'a>,
    /// The timeouts that no baseline knows.
    stopped_processes: u32,
}

impl<'a> Patience<'a> {
    pub(super) fn new(rule: StopRule<'a>, save: Save<'a>) -> Self {
        Self { rule, save, stopped_processes: 0 }
    }

    pub(super) fn add(&mut self, query: Query, record: &Record) {
        let verdict = record.verdict();
        match self.save {
            Save::IfItPasses(file)
                if verdict != Verdict::Accepted && file.rejects(query, record, false) =>
            {
                self.save = Save::Never;
            }
            _ => {}
        }
        if self.rule.is_news(query, record) {
            self.stopped_processes += u32::from(verdict == Verdict::Timeout);
        }
    }

    /// Why the run should stop now, as a sentence for the report.
    pub(super) fn reason_to_stop(&self) -> Option<String> {
        let could_be_saved = matches!(self.save, Save::IfItPasses(_) | Save::Always);
        if self.rule.keeps_going || could_be_saved {
            return None;
        }
        if self.stopped_processes >= STOPPED_PROCESSES_ALLOWED {
            return Some(format!(
                "It stopped after {STOPPED_PROCESSES_ALLOWED} timeouts. Raise --timeout if the \
                 solver is only slow, or add --keep-going."
            ));
        }
        None
    }
}
