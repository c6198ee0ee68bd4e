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
    /// Reruns the query at `index`, unless it had a process to itself already.
    pub(crate) fn recurrence(
        &self,
        queries: &[Query],
        index: usize,
        failure: &Outcome,
    ) -> Result<Recurrence> {
        let Origin::Batch { before, len, patience } = failure.origin else {
            return Ok(Recurrence::Alone);
        };
        let alone = self.alone(queries[index], self.timeout)?.verdict();
        let recurs = |before: usize, len: usize| -> Result<bool> {
            let trial = self.together(&queries[index - before..][..len], patience)?;
            let mut candidates = trial.answers.get(before).into_iter().chain(&trial.fault);
            Ok(candidates.any(|again| again.verdict() == failure.verdict()))
        };
        Ok(if alone == failure.verdict() {
            Recurrence::Alone
        } else if before > 0 && recurs(1, 2)? {
            Recurrence::AfterPrevious(queries[index - 1], alone)
        } else if recurs(before, len)? {
            Recurrence::InItsBatch(alone)
        } else {
            Recurrence::Never(alone)
        })
    }
}
