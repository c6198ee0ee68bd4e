//! Many queries to one process, under one rule: a baseline holds only what a query does by itself.
//!
//! A batch is *sound* if its process ends well with one answer for each query, and its wrong
//! answers come again, the same, apart from their neighbours.
//!
//! 1. A sound batch gives its verdicts.
//! 2. Otherwise we look for its shortest start that is unsound. If the last query of that is unsound
//!    alone, it is a *culprit*: it gets the verdict of its own process, and the search goes on after
//!    it. If not, the start is a [`BatchFailure`], and that is all that the batch gives.
//! 3. The batch runs again without its culprits, as one process, so that they hide no leaked state.
//!
//! Take the queries `a` to `f`, and a solver that crashes on `b` and on the fifth query of a process.
//!
//! | Step | Processes | Seen |
//! |---|---|---|
//! | 1 | `abcdef` | Unsound |
//! | 2 | `a`, `ab`, `b` | `b` crashes alone, so it is a culprit |
//! | 2 | `c`, `cd`, `cdef` | Sound |
//! | 3 | `acdef` | Unsound |
//! | 2 | `a`, `ac`, `acde`, `acdef`, `f` | `f` is sound alone, so `acdef` is a batch failure |

#[cfg(test)]
mod tests;

use std::sync::PoisonError;

use anyhow::Result;

use super::process::{Answers, Single, Trial};
use super::{Harness, evidence};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::judge::strict::frames::Shape;
use crate::program::outcome::{BatchFailure, Outcome, Usage};

/// A search gives a start this share of the timeout, so that a hang costs little more than one
/// timeout to find. That decides nothing: the query that it leads to gets the whole timeout.
const HASTE: u32 = 20;
/// With more wrong answers than this in a batch, none is asked for alone, and one between two that
/// are confirmed is taken on trust. It fails either way, and is checked once those are fixed.
const MANY_WRONG: usize = 1500;

/// What is learnt of a batch, from some place in it on.
pub(super) enum Finding {
    /// Those of consecutive queries.
    Outcomes(Vec<Outcome>),
    BatchFailure(BatchFailure),
    /// The batch was unsound, and the run was stopped before we knew why.
    Unexplained(BatchFailure),
}

/// What step 2 finds.
enum Start {
    AllSound(Answers),
    Culprit { at: usize, outcome: Outcome },
    Failure(BatchFailure),
}

impl Harness<'_> {
    /// Sends each finding after the index of its first query. If a culprit `ends_run`, the queries
    /// after it are left out.
    pub(super) fn settle(
        &self,
        queries: &[Query],
        mut ends_run: impl FnMut(Query, &Record) -> bool,
        send: &dyn Fn(usize, Finding),
    ) -> Result<()> {
        let (mut batch, mut indices) = (queries.to_vec(), Vec::from_iter(0..queries.len()));
        let outcomes = loop {
            let failure = match batch[..] {
                [] => break Vec::new(),
                [query] => break vec![self.alone(query, self.timeout)?],
                _ => match self.trial(&batch, self.limit(&batch, self.timeout, self.needed()))? {
                    Ok(sound) => break sound.outcomes,
                    Err(failure) => failure,
                },
            };

            let (len, mut searched) = (batch.len(), 0);
            let end = loop {
                match self.shortest_unsound_start(&batch[searched..]) {
                    Ok(Start::Culprit { at, outcome }) => {
                        searched += at;
                        let (query, index) = (batch.remove(searched), indices.remove(searched));
                        if ends_run(query, &outcome.record) {
                            batch.truncate(searched);
                        }
                        send(index, Finding::Outcomes(vec![outcome]));
                    }
                    Ok(Start::AllSound(sound)) => break Ok(sound),
                    Ok(Start::Failure(shortest)) => break Err(shortest),
                    Err(error) if self.is_stopped() => {
                        send(indices[0], Finding::Unexplained(failure));
                        return Err(error);
                    }
                    Err(error) => return Err(error),
                }
            };
            let failure = match end {
                Err(shortest) => shortest,
                Ok(_) if batch.len() < len => continue,
                Ok(whole) if was_only_working(&failure, whole.used) => {
                    *self.needed.lock().unwrap_or_else(PoisonError::into_inner) = whole.used;
                    break whole.outcomes;
                }
                // It has not happened again, which is no excuse.
                Ok(_) => failure,
            };
            send(indices[0], Finding::BatchFailure(failure));
            return Ok(());
        };

        let mut outcomes = outcomes.into_iter();
        for stretch in indices[..outcomes.len()].chunk_by(|index, next| index + 1 == *next) {
            send(stretch[0], Finding::Outcomes(outcomes.by_ref().take(stretch.len()).collect()));
        }
        Ok(())
    }

    /// Tries 1, 2, 4... queries, and then bisects.
    fn shortest_unsound_start(&self, queries: &[Query]) -> Result<Start> {
        // The longest start that is known to be sound, and the shortest that is known not to be.
        let mut sound = Answers::default();
        let mut unsound: Option<(usize, BatchFailure)> = None;
        while let at = sound.outcomes.len()
            && at < queries.len()
        {
            unsound.take_if(|(_, failure)| was_only_working(failure, sound.used));
            let len = unsound.as_ref().map_or(queries.len().min(2 * at), |it| at.midpoint(it.0));
            if len > at {
                let start = &queries[..len];
                match self.trial(start, self.limit(start, self.timeout / HASTE, sound.used))? {
                    Ok(answers) => sound = answers,
                    Err(failure) => unsound = Some((len, failure)),
                }
                continue;
            }

            let last = self.single(queries[at], self.timeout)?;
            if !self.is_sound_alone(queries[at], &last)? {
                return Ok(Start::Culprit { at, outcome: last.outcome });
            }
            let (start, used) = (&queries[..=at], sound.used + last.used);
            sound = match unsound.take() {
                None => Answers { outcomes: vec![last.outcome], used },
                // It was stopped in haste, or may only need more room.
                Some((_, it)) if it.verdict == Verdict::Timeout || was_only_working(&it, used) => {
                    match self.trial(start, self.limit(start, self.timeout, used))? {
                        Ok(answers) => answers,
                        Err(failure) => return Ok(Start::Failure(failure)),
                    }
                }
                Some((_, failure)) => return Ok(Start::Failure(failure)),
            };
        }
        Ok(Start::AllSound(sound))
    }

    /// The answers to `queries`, if they are a sound batch.
    pub(super) fn trial(&self, queries: &[Query], limit: Usage) -> Result<Trial> {
        let answers = match self.together(queries, limit)? {
            Ok(answers) => answers,
            failure => return Ok(failure),
        };
        for asked in to_ask_again(&answers.outcomes).iter().filter(|asked| !asked.is_empty()) {
            let again =
                match self.together(&Vec::from_iter(asked.iter().map(|&at| queries[at])), limit)? {
                    Ok(again) => again.outcomes,
                    failure => return Ok(failure),
                };
            for (&at, again) in asked.iter().zip(&again) {
                let wrong = &answers.outcomes[at];
                if wrong.record != again.record {
                    let seen = evidence::other_answer(queries[at], wrong, again);
                    return Ok(Err(BatchFailure::new(queries, seen, limit)));
                }
            }
        }
        Ok(Ok(answers))
    }

    /// The same test for a batch of one. A missing newline is sound here: it spoils only the next.
    fn is_sound_alone(&self, query: Query, Single { outcome, shape, .. }: &Single) -> Result<bool> {
        Ok(!outcome.record.is_unfinished()
            && matches!(shape, Shape::OneFrame | Shape::Unterminated)
            && (!outcome.failed() || self.alone(query, self.timeout)?.record == outcome.record))
    }
}

/// The indices of a batch's wrong answers, for three processes. One lost answer and one extra leave
/// the count right, and leaked state can spoil any answer, so each must come again elsewhere.
///
/// Every second one is asked for from the end, then those between them, and the middle one alone.
/// No state can reach the first query of a process, and these three start in different places.
fn to_ask_again(outcomes: &[Outcome]) -> [Vec<usize>; 3] {
    let is_wrong = |at: usize| outcomes.get(at).is_some_and(Outcome::failed);
    let mut wrong = Vec::from_iter((0..outcomes.len()).filter(|&at| is_wrong(at)));
    let are_many = wrong.len() > MANY_WRONG;
    let middle = (!wrong.is_empty() && !are_many).then(|| wrong.remove(wrong.len() / 2));
    let (mut from_end, mut between): (Vec<_>, Vec<_>) =
        wrong.into_iter().partition(|at| (outcomes.len() - at) % 2 == 1);
    from_end.reverse();
    between.retain(|&at| !(are_many && at > 0 && is_wrong(at - 1) && is_wrong(at + 1)));
    [from_end, between, Vec::from_iter(middle)]
}

/// Whether a process passed its limit only because the solver needs that much, since a sound one for
/// no more queries has `used` most of it. With 2 s allowed, 1.5 s explains a timeout and 0.1 s does not.
fn was_only_working(failure: &BatchFailure, used: Usage) -> bool {
    match failure.verdict {
        Verdict::Timeout => used.time > failure.limit.time / 2,
        Verdict::OutputLimit => used.bytes > failure.limit.bytes / 2,
        _ => false,
    }
}
