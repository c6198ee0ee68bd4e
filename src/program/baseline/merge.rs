//! A run laid over a baseline.

use anyhow::{Result, ensure};

use super::{Baseline, Index};
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::queries::MAX_QUERIES;

impl Baseline {
    /// Fails unless a run of these queries can be merged in. `own` is this baseline's index.
    pub(super) fn check_merge(
        &self,
        own: &Index,
        problem: Problem,
        queries: &[Query],
    ) -> Result<()> {
        self.check_problem(problem)?;
        let added = queries.iter().filter(|&&query| own.position(query).is_none()).count();
        ensure!(
            self.queries.len() + added <= MAX_QUERIES as usize,
            "with the queries that it has, there are over {MAX_QUERIES}"
        );
        Ok(())
    }

    /// Every query keeps its place, so that queries which shared a process still do. It takes the
    /// run's record if the run has one. The run's other queries follow.
    pub(super) fn merged_with(&self, own: &Index, run: &Self) -> Self {
        let newer = Index::new(run);
        let added = run.entries().filter(|&(query, _)| own.position(query).is_none());
        let mut merged = Self::new(self.problem, self.mode.max(run.mode), run.timeout);
        for (query, record) in self.entries().chain(added) {
            merged.push(query, &newer.get(query).unwrap_or(record));
        }
        merged
    }
}
