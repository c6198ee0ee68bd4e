//! A run laid over a baseline.

use anyhow::{Result, ensure};

use super::compare::Severity;
use super::{Baseline, Index};
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::program::queries::MAX_QUERIES;

/// Which record a query keeps, if it fails both in a baseline and in a run.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// With undefined behaviour, a crash that is now a wrong answer may be a crash again next time.
    Worse,
    Newer,
}

impl Keep {
    fn choose(self, old: Record, new: Record) -> Record {
        let is_milder_failure =
            Severity::of(&old) == Severity::NoAnswer && Severity::of(&new) == Severity::WrongAnswer;
        if matches!(self, Self::Worse) && is_milder_failure { old } else { new }
    }
}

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

    /// Every query keeps its place, so that queries which shared a process still do. The run's other
    /// queries follow.
    pub(super) fn merged_with(&self, own: &Index, run: &Self, keep: Keep) -> Self {
        let newer = Index::new(run);
        let added = run.entries().filter(|&(query, _)| own.position(query).is_none());
        let mut merged = Self::new(self.problem, self.mode.max(run.mode), run.timeout);
        for (query, old) in self.entries().chain(added) {
            let record = match newer.get(query) {
                Some(new) => keep.choose(old, new),
                None => old,
            };
            merged.push(query, &record);
        }
        merged
    }
}
