//! What it takes to see a failure again.

use std::sync::PoisonError;

use anyhow::Result;

use super::{Batch, Harness, Origin, Outcome};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::strict::frames::Shape;
use crate::judge::words::{Cause, Kind};

/// The least that gives a query the same verdict again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Recurrence {
    Alone,
    /// As the second of these two, in one process.
    InPair([Query; 2]),
    InItsBatch,
    Never,
}

/// What reruns made of a failure, and its cause with what they showed.
pub(crate) type Rerun = (Recurrence, Cause);

impl Harness<'_> {
    /// Reruns failures, `jobs` at a time. Each comes after its index in the run, and `done` gets that
    /// with the result.
    pub(crate) fn rerun(
        &self,
        failures: &[(usize, Query, &Outcome)],
        jobs: usize,
        mut done: impl FnMut(usize, Rerun),
    ) -> Result<()> {
        self.in_parallel(
            failures,
            jobs,
            |&(index, query, failure), send| {
                self.recurrence(query, failure).map(|it| send((index, it)))
            },
            |results| results.iter().try_for_each(|it| it.map(|(index, rerun)| done(index, rerun))),
        )
    }

    pub(super) fn recurrence(&self, query: Query, failure: &Outcome) -> Result<Rerun> {
        let (again, mut cause) = (self.alone(query, self.timeout)?, failure.cause.clone());
        let (verdict, alone) = (failure.verdict(), again.verdict());
        let Origin::Batch { batch, before } = &failure.origin else {
            if again.failed() {
                return Ok((Recurrence::Alone, cause));
            }
            cause.add("Run again by itself, it passes");
            return Ok((Recurrence::Never, cause));
        };
        if alone == verdict {
            // Its own process has its own stderr.
            let is_same = again.record == failure.record;
            return Ok((Recurrence::Alone, if is_same { again.cause } else { cause }));
        }
        let pair = batch.queries[..=*before].last_chunk::<2>().copied();
        let recurrence = match pair {
            // Its own answer is right, so no rerun would give it a verdict.
            _ if cause.kind == Kind::SpoilsPrevious => Recurrence::InItsBatch,
            Some(pair) if self.recurs_at_end_of(&pair, batch, verdict)? => Recurrence::InPair(pair),
            _ if self.recurs_in_batch(batch, *before, verdict)? => Recurrence::InItsBatch,
            _ => Recurrence::Never,
        };

        let place = format!(
            "Seen at number {} of {} queries in one process",
            before + 1,
            batch.queries.len()
        );
        let seen = format!("{place}; run alone, {query} is {alone}");
        let sentences = match (recurrence, verdict) {
            (Recurrence::Never, _) => {
                vec![format!("{place}; it did not repeat, and run alone, {query} is {alone}")]
            }
            (_, Verdict::Timeout) => vec![
                seen,
                "If it prints only at the end, or slows down as it goes, a longer --timeout helps"
                    .into(),
            ],
            (_, Verdict::Malformed) => {
                [seen].into_iter().chain(self.why_garbled(pair, recurrence, failure)?).collect()
            }
            _ => vec![format!("{seen}, so state is carried between queries")],
        };
        sentences.into_iter().for_each(|sentence| cause.add(sentence));
        Ok((recurrence, cause))
    }

    /// Whether some of the queries of `batch`, in one process, end with a failure of this verdict.
    pub(crate) fn recurs_at_end_of(
        &self,
        queries: &[Query],
        batch: &Batch,
        verdict: Verdict,
    ) -> Result<bool> {
        let trial = self.together(queries, batch.patience)?;
        let last = trial.answers.get(queries.len() - 1);
        Ok(last.into_iter().chain(&trial.fault).any(|it| it.verdict() == verdict))
    }

    fn recurs_in_batch(&self, batch: &Batch, at: usize, verdict: Verdict) -> Result<bool> {
        let mut rerun = batch.rerun.lock().unwrap_or_else(PoisonError::into_inner);
        let (answers, fault) = match &mut *rerun {
            Some(known) => known,
            unknown => {
                let trial = self.together(&batch.queries, batch.patience)?;
                let answers = trial.answers.iter().map(Outcome::verdict).collect();
                unknown.insert((answers, trial.fault.as_ref().map(Outcome::verdict)))
            }
        };
        Ok(answers.get(at) == Some(&verdict) || *fault == Some(verdict))
    }

    /// The two ways in which a right answer spoils the next, with no state involved.
    fn why_garbled(
        &self,
        pair: Option<[Query; 2]>,
        recurrence: Recurrence,
        failure: &Outcome,
    ) -> Result<Option<String>> {
        let Some([previous, _]) = pair else { return Ok(None) };
        Ok(if self.alone(previous, self.timeout)?.shape() == Some(Shape::Unterminated) {
            Some(format!("Its answer to {previous} ends with no newline, so the next runs into it"))
        } else if recurrence != Recurrence::InItsBatch && failure.cause.kind == Kind::TooFew {
            Some(format!(
                "A guess: after {previous} it returns, where it should go on to the next query"
            ))
        } else {
            None
        })
    }
}
