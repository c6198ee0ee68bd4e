//! What it takes to see a failure again.

use anyhow::Result;

use super::{Harness, Origin, Outcome};
use crate::Query;
use crate::judge::Verdict;

/// The least that gives a query the same verdict again. Beside that stands its verdict alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Recurrence {
    Alone,
    AfterPrevious(Query, Verdict),
    InItsBatch(Verdict),
    Never(Verdict),
}

impl Harness<'_> {
    /// Reruns the query at `position`, unless it had a process to itself already.
    pub(crate) fn recurrence(
        &self,
        queries: &[Query],
        position: usize,
        failure: &Outcome,
    ) -> Result<Recurrence> {
        let Origin::Batch { before, len, patience } = failure.origin else {
            return Ok(Recurrence::Alone);
        };
        let alone = self.alone(queries[position], self.timeout)?.verdict();
        let recurs = |before: usize, len: usize| -> Result<bool> {
            let trial = self.together(&queries[position - before..][..len], patience)?;
            let mut candidates = trial.answers.get(before).into_iter().chain(&trial.fault);
            Ok(candidates.any(|again| again.verdict() == failure.verdict()))
        };
        Ok(if alone == failure.verdict() {
            Recurrence::Alone
        } else if before > 0 && recurs(1, 2)? {
            Recurrence::AfterPrevious(queries[position - 1], alone)
        } else if recurs(before, len)? {
            Recurrence::InItsBatch(alone)
        } else {
            Recurrence::Never(alone)
        })
    }
}
