//! How each query's record differs from a baseline's.

use super::Baseline;
use crate::Query;
use crate::judge::record::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Regressed,
    Fixed,
    Changed,
    StillFailing,
    Unchanged,
    New,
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
        match (old, new) {
            (None, _) => Self::New,
            (Some(Accepted(_)), Failed(..)) => Self::Regressed,
            (Some(Failed(..)), Accepted(_)) => Self::Fixed,
            (Some(Failed(..)), Failed(..)) => Self::StillFailing,
            (Some(Accepted(old)), Accepted(new)) if old == new => Self::Unchanged,
            (Some(Accepted(_)), Accepted(_)) => Self::Changed,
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

/// A baseline indexed by query.
pub(crate) struct Comparison {
    records: Vec<u8>,
    /// Sorted, so a repeated query's entries stand together, in the order they ran.
    index: Vec<Entry>,
}

struct Entry {
    query: Query,
    offset: u32,
    /// In a query's first entry, how often it has been run again.
    reruns: u32,
}

impl Comparison {
    pub(crate) fn new(baseline: Baseline) -> Self {
        let entry = |(query, _, offset)| Entry { query, offset: offset as u32, reruns: 0 };
        let mut index: Vec<Entry> = baseline.located_entries().map(entry).collect();
        index.sort_unstable_by_key(|entry| (entry.query, entry.offset));
        Self { records: baseline.records, index }
    }

    /// The old record for a query that has just run. Repeats are paired in order, so that a run
    /// compared with itself shows no change even if the solver carries state.
    pub(crate) fn pair(&mut self, query: Query) -> Option<Record> {
        let first = self.index.partition_point(|entry| entry.query < query);
        let entry = self.index.get_mut(first).filter(|entry| entry.query == query)?;
        let repeat = entry.reruns as usize;
        entry.reruns += 1;
        let own = self.index.get(first + repeat).filter(|entry| entry.query == query);
        let offset = own.unwrap_or(&self.index[first]).offset as usize;
        Some(Record::decode(query, &mut &self.records[offset..]).expect("checked on loading"))
    }

    pub(crate) fn not_run(&self) -> u64 {
        let by_query = self.index.chunk_by(|x, y| x.query == y.query);
        by_query.filter(|repeats| repeats[0].reruns == 0).map(|repeats| repeats.len() as u64).sum()
    }
}
