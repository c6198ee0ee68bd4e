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
    pub(crate) fn new(baseline: &Baseline) -> Self {
        let entry = |(query, _, offset)| Entry { query, offset: offset as u32, reruns: 0 };
        let mut index: Vec<Entry> = baseline.located_entries().map(entry).collect();
        index.sort_unstable_by_key(|entry| (entry.query, entry.offset));
        Self { records: baseline.records.clone(), index }
    }

    /// As it will be once `run` has run.
    pub(super) fn after(baseline: &Baseline, run: &[Query]) -> Self {
        let mut comparison = Self::new(baseline);
        run.iter().for_each(|&query| _ = comparison.pair(query));
        comparison
    }

    /// The old record for a query that has just run. Repeats are paired in order, so that a run
    /// compared with itself shows no change even if the solver carries state.
    pub(crate) fn pair(&mut self, query: Query) -> Option<Record> {
        let first = self.first_entry(query);
        let entry = self.index.get_mut(first).filter(|entry| entry.query == query)?;
        let repeat = entry.reruns as usize;
        entry.reruns += 1;
        let own = self.index.get(first + repeat).filter(|entry| entry.query == query);
        let offset = own.unwrap_or(&self.index[first]).offset as usize;
        Some(Record::decode(query, &mut &self.records[offset..]).expect("checked on loading"))
    }

    /// Whether the run has left out a query of the baseline. Running it once covers its repeats.
    pub(super) fn is_absent(&self, query: Query) -> bool {
        self.index[self.first_entry(query)].reruns == 0
    }

    /// How many of the baseline's entries are for such a query.
    pub(crate) fn count_absent(&self) -> u64 {
        self.index.iter().filter(|entry| self.is_absent(entry.query)).count() as u64
    }

    fn first_entry(&self, query: Query) -> usize {
        self.index.partition_point(|entry| entry.query < query)
    }
}
