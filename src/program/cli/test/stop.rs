//! When a run ends before its last query.

use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::program::baseline::{Change, Index};

/// More would keep the user waiting, and are seldom another bug.
pub(super) const TIMEOUTS_ALLOWED: u32 = 10;

#[derive(Clone, Copy)]
pub(super) struct StopRule<'a> {
    pub(super) baseline: Option<&'a Index>,
    pub(super) is_strict: bool,
    pub(super) fails_fast: bool,
    /// Whether the user wants every verdict, however long that takes.
    pub(super) keeps_going: bool,
    pub(super) save: Save<'a>,
    /// Those so far that no baseline knows.
    pub(super) timeouts: u32,
}

/// Whether the run will be saved, if it is whole.
#[derive(Clone, Copy)]
pub(super) enum Save<'a> {
    Never,
    IfItPasses(&'a Index),
    Always,
}

impl StopRule<'_> {
    /// Takes the next query's record.
    pub(super) fn is_met_by(&mut self, query: Query, record: &Record) -> bool {
        if record.verdict() == Verdict::Timeout && self.is_news(query, record) {
            self.timeouts += u32::from(match self.save {
                Save::Never => true,
                Save::IfItPasses(file) => file.rejects(query, record, false),
                Save::Always => false,
            });
        }
        self.has_had_enough_timeouts() || (self.fails_fast && self.is_news(query, record))
    }

    pub(super) fn has_had_enough_timeouts(&self) -> bool {
        self.timeouts >= TIMEOUTS_ALLOWED && !self.keeps_going
    }

    /// Whether this record makes the run exit 1.
    pub(super) fn is_news(&self, query: Query, record: &Record) -> bool {
        let old = self.baseline.and_then(|baseline| baseline.get(query));
        Change::between(old.as_ref(), record).fails(record, self.is_strict)
    }
}
