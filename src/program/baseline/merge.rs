//! A run laid over the baseline that it was compared with.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::{Baseline, Comparison};
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::queries::MAX_QUERIES;

impl Baseline {
    /// Fails unless a run of these queries can be merged in.
    pub(super) fn check_merge(&self, problem: Problem, queries: &[Query]) -> Result<()> {
        self.check_problem(problem)?;
        let absent = || Comparison::after(self, queries).count_absent() as usize;
        let fits = |kept: usize| kept + queries.len() <= MAX_QUERIES as usize;
        ensure!(
            fits(self.queries.len()) || fits(absent()),
            "with the queries that it has, there are over {MAX_QUERIES}"
        );
        Ok(())
    }

    /// The run's entries, with the old ones that are absent from it, in the old order as far as
    /// that goes. `comparison` is that of the two.
    pub(super) fn merged_with(&self, run: Self, comparison: &Comparison) -> Self {
        let is_batched = self.is_batched || run.is_batched;
        if comparison.count_absent() == 0 {
            return Self { is_batched, ..run };
        }
        let mut unplaced: BTreeSet<(Query, u32)> = run.queries.iter().copied().zip(0..).collect();
        // Repeats of a query are paired in order, as in a comparison.
        let mut take = |query| {
            let first = *unplaced.range((query, 0)..=(query, u32::MAX)).next()?;
            unplaced.take(&first).map(|(_, index)| index as usize)
        };
        let mut records = Vec::from_iter(run.entries().map(|(_, record)| Some(record)));
        let mut merged = Self::new(run.problem, is_batched);
        for (query, old) in self.entries() {
            let newer = take(query).and_then(|at| records[at].take());
            let record = if comparison.is_absent(query) { Some(old) } else { newer };
            record.inspect(|record| merged.push(query, record));
        }
        for (&query, record) in run.queries.iter().zip(records) {
            record.inspect(|record| merged.push(query, record));
        }
        merged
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
        let comparison = Comparison::after(&old, &baseline(run).queries);
        let merged = old.merged_with(baseline(run), &comparison);
        let entries = merged.entries().map(|(query, it)| (query.c(), it.verdict()));
        (Vec::from_iter(entries), comparison.count_absent())
    };
    assert_eq!(
        merge(&[(5, Timeout), (1, Timeout), (3, Timeout), (3, Crash)]),
        (vec![(3, Timeout), (1, Timeout), (2, Crash), (5, Timeout), (3, Crash)], 1)
    );
    let whole = [(1, Timeout), (1, Crash), (2, Timeout), (3, Timeout), (4, Timeout)];
    assert_eq!(merge(&whole), (whole.to_vec(), 0));
    assert_eq!(merge(&[(2, Crash), (7, Crash)]).1, 3);
}
