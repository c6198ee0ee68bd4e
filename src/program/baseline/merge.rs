//! A run laid over the baseline that it was compared with.

use std::collections::BTreeSet;

use super::Baseline;
use crate::Query;

impl Baseline {
    /// The old entries in their order, each replaced by the run's if it has one, and then the rest
    /// of the run. Also says how many old entries were kept; if none, the result is the run.
    pub(super) fn merged_with(&self, run: Self) -> (Self, u64) {
        let mut unplaced: BTreeSet<(Query, u32)> = run.queries.iter().copied().zip(0..).collect();
        // Repeats of a query are paired in order, as in a comparison.
        let mut take = |query| {
            let first = *unplaced.range((query, 0)..=(query, u32::MAX)).next()?;
            unplaced.take(&first).map(|(_, index)| index as usize)
        };
        let newer = Vec::from_iter(self.queries.iter().map(|&query| take(query)));
        let kept = newer.iter().filter(|index| index.is_none()).count() as u64;
        if kept == 0 {
            return (run, 0);
        }

        let mut records = Vec::from_iter(run.entries().map(|(_, record)| Some(record)));
        let mut merged = Self::default();
        for ((query, old), index) in self.entries().zip(newer) {
            merged.push(query, &index.and_then(|at| records[at].take()).unwrap_or(old));
        }
        for (&query, record) in run.queries.iter().zip(records) {
            record.inspect(|record| merged.push(query, record));
        }
        (merged, kept)
    }

    /// How many entries are for a query that `run` lacks.
    pub(super) fn count_absent_from(&self, run: &Self) -> u64 {
        let mut present = run.queries.clone();
        present.sort_unstable();
        self.queries.iter().filter(|query| present.binary_search(query).is_err()).count() as u64
    }
}

#[test]
fn a_run_replaces_its_own_queries_and_no_others() {
    use crate::judge::Verdict::{Crash, Timeout};
    use crate::judge::record::{Printed, Record};

    let baseline = |entries: &[_]| {
        let mut baseline = Baseline::default();
        for &(c, verdict) in entries {
            baseline
                .push(Query::new(9, 9, c).unwrap(), &Record::Failed(verdict, Printed::Unfinished));
        }
        baseline
    };
    let old = baseline(&[(3, Crash), (1, Crash), (2, Crash), (1, Crash)]);
    let merge = |run: &[_]| {
        let (merged, kept) = old.merged_with(baseline(run));
        (Vec::from_iter(merged.entries().map(|(query, it)| (query.c(), it.verdict()))), kept)
    };
    assert_eq!(
        merge(&[(5, Timeout), (1, Timeout), (4, Timeout), (3, Timeout), (3, Crash)]),
        (
            vec![
                (3, Timeout),
                (1, Timeout),
                (2, Crash),
                (1, Crash),
                (5, Timeout),
                (4, Timeout),
                (3, Crash)
            ],
            2
        )
    );
    let whole = [(1, Timeout), (1, Crash), (2, Timeout), (3, Timeout), (4, Timeout)];
    assert_eq!(merge(&whole), (whole.to_vec(), 0));
    assert_eq!(old.count_absent_from(&baseline(&[(2, Crash), (7, Crash)])), 3);
}
