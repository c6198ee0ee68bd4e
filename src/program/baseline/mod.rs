//! Saved runs: what each query got, how a later run differs, and how two become one.

mod compare;
mod destination;
mod file;
mod merge;
mod record;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, ensure};

pub(crate) use self::compare::{Change, Index, Strictness};
pub(crate) use self::destination::{Destination, Saved, Terms};
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::program::outcome::Mode;

/// A file in format 1 or 2 stands for this timeout too, so it must not change.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// A timeout is a whole number of milliseconds.
pub(crate) const TIMEOUTS: RangeInclusive<Duration> =
    Duration::from_millis(1)..=Duration::from_secs(1_000_000);

/// A saved run. Its records stay encoded in memory, since most then take one byte.
#[derive(PartialEq)]
pub(crate) struct Baseline {
    pub(crate) problem: Problem,
    /// Batches show faults that a process for each query hides, so a later run needs them too.
    pub(crate) mode: Mode,
    /// With a shorter one, a slow solver would regress against its own baseline.
    pub(crate) timeout: Duration,
    queries: Vec<Query>,
    /// There is one valid record for each query.
    records: Vec<u8>,
}

impl Baseline {
    pub(crate) fn new(problem: Problem, mode: Mode, timeout: Duration) -> Self {
        Self { problem, mode, timeout, queries: Vec::new(), records: Vec::new() }
    }

    /// Fails unless its records can be compared with those of `problem`.
    pub(crate) fn check_problem(&self, problem: Problem) -> Result<()> {
        let own = self.problem.name();
        let other = problem.name();
        ensure!(own == other, "it is for --problem {own}, and this run is for --problem {other}");
        Ok(())
    }

    pub(crate) fn queries(&self) -> &[Query] {
        &self.queries
    }

    pub(crate) fn push(&mut self, query: Query, record: &Record) {
        self.queries.push(query);
        record.encode(&mut self.records);
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Query, Record)> {
        self.located_entries().map(|(query, record, _)| (query, record))
    }

    /// Gives each query with its record, and with the offset of that record's bytes.
    fn located_entries(&self) -> impl Iterator<Item = (Query, Record, usize)> {
        let mut rest = self.records.as_slice();
        self.queries.iter().map(move |&query| {
            let offset = self.records.len() - rest.len();
            (query, Record::decode(query, &mut rest).expect("checked on loading"), offset)
        })
    }
}
