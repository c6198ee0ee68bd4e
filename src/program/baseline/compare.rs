//! How each query's record differs from a baseline's.

use std::time::Duration;

use super::Baseline;
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::program::outcome::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Regressed,
    Fixed,
    Changed,
    StillFailing,
    Unchanged,
    New,
}

/// Whether a run fails if a right answer has become another right one, or a failure another failure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Strictness {
    #[default]
    Lenient,
    Strict,
}

impl Strictness {
    /// Whether a run exits 1 if a query that had the record `old` gets the record `new`.
    pub(crate) fn rejects(self, old: Option<&Record>, new: &Record) -> bool {
        match Change::between(old, new) {
            Change::Regressed => true,
            Change::New => matches!(new, Record::Failed(..)),
            Change::Changed | Change::StillFailing => self == Self::Strict && old != Some(new),
            Change::Fixed | Change::Unchanged => false,
        }
    }
}

impl Change {
    pub(crate) const ALL: [Self; 6] = [
        Self::Regressed,
        Self::Fixed,
        Self::Changed,
        Self::StillFailing,
        Self::Unchanged,
        Self::New,
    ];

    pub(crate) fn between(old: Option<&Record>, new: &Record) -> Self {
        use Record::{Accepted, Failed};
        let Some(old) = old else { return Self::New };
        match (old, new) {
            _ if Severity::of(new) > Severity::of(old) => Self::Regressed,
            (_, Failed(..)) => Self::StillFailing,
            (Failed(..), Accepted(_)) => Self::Fixed,
            _ if old == new => Self::Unchanged,
            _ => Self::Changed,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Regressed => "regressed",
            Self::Fixed => "fixed",
            Self::Changed => "changed",
            Self::StillFailing => "still-failing",
            Self::Unchanged => "unchanged",
            Self::New => "new",
        }
    }
}

/// A query regresses when it moves down this list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    Right,
    WrongAnswer,
    NoAnswer,
}

impl Severity {
    pub(super) fn of(record: &Record) -> Self {
        use crate::judge::Verdict::{Accepted, Crash, OutputLimit, Timeout};
        match record.verdict() {
            Accepted => Self::Right,
            Crash | Timeout | OutputLimit => Self::NoAnswer,
            _ => Self::WrongAnswer,
        }
    }
}

/// A baseline's records by query. A query that it has several times counts with its best record.
pub(crate) struct Index {
    pub(crate) problem: Problem,
    pub(crate) mode: Mode,
    pub(crate) timeout: Duration,
    records: Vec<u8>,
    /// They are sorted, and there is one for each query.
    entries: Vec<Entry>,
}

/// The fields are compared in this order, so a query's best record comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    query: Query,
    severity: Severity,
    /// Where the record's bytes begin.
    offset: u32,
}

impl Index {
    pub(crate) fn new(baseline: &Baseline) -> Self {
        let entry = |(query, record, offset)| Entry {
            query,
            severity: Severity::of(&record),
            offset: offset as u32,
        };
        let mut entries = Vec::from_iter(baseline.located_entries().map(entry));
        entries.sort_unstable();
        entries.dedup_by_key(|entry| entry.query);
        Self {
            problem: baseline.problem,
            mode: baseline.mode,
            timeout: baseline.timeout,
            records: baseline.records.clone(),
            entries,
        }
    }

    pub(crate) fn get(&self, query: Query) -> Option<Record> {
        Some(self.record_at(self.position(query)?))
    }

    pub(crate) fn record_at(&self, position: usize) -> Record {
        let Entry { query, offset, .. } = self.entries[position];
        let mut bytes = &self.records[offset as usize..];
        Record::decode(query, &mut bytes).expect("checked on loading")
    }

    /// The queries that crashed, hung or flooded.
    pub(crate) fn without_answer(&self) -> impl Iterator<Item = Query> {
        self.entries
            .iter()
            .filter(|entry| entry.severity == Severity::NoAnswer)
            .map(|entry| entry.query)
    }

    pub(crate) fn failing(&self) -> impl Iterator<Item = Query> {
        self.entries
            .iter()
            .filter(|entry| entry.severity != Severity::Right)
            .map(|entry| entry.query)
    }

    /// How many different queries there are.
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The place of `query` among the different queries.
    pub(crate) fn position(&self, query: Query) -> Option<usize> {
        self.entries.binary_search_by_key(&query, |entry| entry.query).ok()
    }

    /// Whether a run in which `query` gets the record `new` exits 1 against this baseline.
    pub(crate) fn rejects(&self, query: Query, new: &Record, strictness: Strictness) -> bool {
        strictness.rejects(self.get(query).as_ref(), new)
    }
}
