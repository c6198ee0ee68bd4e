//! What it takes to see a failure again.

use std::sync::PoisonError;

use anyhow::Result;

use super::{Batch, Harness, Origin, Outcome, evidence};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::frames::Shape;

/// The least that gives a query the same verdict again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Recurrence {
    Alone,
    /// As the second of these two, in one process.
    InPair([Query; 2]),
    InItsBatch,
    Never,
}

/// What reruns made of a failure. Unless it fails by itself, a few sentences say what was seen.
pub(crate) type Rerun = (Recurrence, Vec<String>);

impl Harness<'_> {
    /// Reruns failures, `jobs` at a time. `done` gets each one's index and result as they come.
    pub(crate) fn rerun(
        &self,
        failures: &[(Query, Outcome)],
        jobs: usize,
        mut done: impl FnMut(usize, Rerun),
    ) -> Result<()> {
        self.in_parallel(
            &Vec::from_iter(failures.iter().enumerate()),
            jobs,
            |&(index, (query, failure)), send| {
                self.recurrence(*query, failure).map(|it| send((index, it)))
            },
            |results| results.iter().try_for_each(|it| it.map(|(index, rerun)| done(index, rerun))),
        )
    }

    pub(super) fn recurrence(&self, query: Query, failure: &Outcome) -> Result<Rerun> {
        let (verdict, alone) = (failure.verdict(), self.alone(query, self.timeout)?.verdict());
        let Origin::Batch { batch, before } = &failure.origin else {
            return Ok(match alone {
                Verdict::Accepted => {
                    (Recurrence::Never, vec!["Run again by itself, it passes".into()])
                }
                _ => (Recurrence::Alone, Vec::new()),
            });
        };
        if alone == verdict {
            return Ok((Recurrence::Alone, Vec::new()));
        }
        let pair = batch.queries[..=*before].last_chunk::<2>().copied();
        let recurrence = match pair {
            Some(pair) if self.recurs_in_pair(pair, batch, verdict)? => Recurrence::InPair(pair),
            _ if self.recurs_in_batch(batch, *before, verdict)? => Recurrence::InItsBatch,
            _ => Recurrence::Never,
        };

        let place = format!(
            "Seen at number {} of {} queries in one process",
            before + 1,
            batch.queries.len()
        );
        let seen = format!("{place}; run alone it is {alone}");
        let sentences = match (recurrence, verdict) {
            (Recurrence::Never, _) => {
                vec![format!("{place}; it did not repeat, and run alone it is {alone}")]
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
        Ok((recurrence, sentences))
    }

    fn recurs_in_pair(&self, pair: [Query; 2], batch: &Batch, verdict: Verdict) -> Result<bool> {
        let trial = self.together(&pair, batch.patience)?;
        Ok(trial.answers.get(1).into_iter().chain(&trial.fault).any(|it| it.verdict() == verdict))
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
        } else if recurrence != Recurrence::InItsBatch && failure.cause.kind == evidence::TOO_FEW {
            Some(format!(
                "A guess: after {previous} it returns, where it should go on to the next query"
            ))
        } else {
            None
        })
    }
}
