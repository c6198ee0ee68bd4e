//! Whether a batch's answers can be taken as they came.

use std::sync::Arc;

use anyhow::Result;

use crate::judge::Verdict;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Harness, Outcome};

impl Harness<'_> {
    /// Whether there is no fault, and each wrong answer belongs to the query in its place.
    ///
    /// A lost answer and an extra one leave the count right, but shift the answers between them.
    /// So the wrong ones are asked for again, in two batches that keep neighbours apart.
    pub(super) fn is_sound(&self, trial: &mut Trial) -> Result<bool> {
        if trial.fault.is_some() {
            return Ok(false);
        }
        let answers = &trial.answers;
        let failed = |at: usize| answers.get(at).is_some_and(Outcome::failed);
        let even = (0..answers.len()).step_by(2).filter(|&at| failed(at));
        // An answer between two that are confirmed needs no confirming.
        let odd = (1..answers.len()).step_by(2);
        let odd = odd.filter(|&at| failed(at) && !(failed(at - 1) && failed(at + 1)));
        for indices in [Vec::from_iter(even), Vec::from_iter(odd)] {
            if indices.is_empty() {
                continue;
            }
            let asked = Vec::from_iter(indices.iter().map(|&at| trial.batch.queries[at]));
            let again = self.together(&asked, self.timeout)?;
            if again.fault.is_some() {
                return Ok(false);
            }
            let mut pairs = indices.into_iter().zip(again.answers);
            if let Some((at, _)) = pairs.find(|(at, again)| again.record != answers[*at].record) {
                return Ok(self.is_in_place(trial, at)?
                    && self.answers_with_words_of_the_next(trial)?.is_empty());
            }
        }
        Ok(true)
    }

    /// Whether answer `at` is its query's own, so that only state or chance made it differ.
    fn is_in_place(&self, trial: &mut Trial, at: usize) -> Result<bool> {
        let (batch, answer) = (Arc::clone(&trial.batch), trial.answers[at].clone());
        if at > 0 {
            let without = self.together(&batch.queries[..at], self.timeout)?;
            if without.fault.is_some() {
                trial.faulty_start = Some(Box::new(without));
                return Ok(false);
            }
            trial.add_failures_of(without);
        }
        if self.alone(batch.queries[at], self.timeout)?.record == answer.record {
            // Then it is the rerun that was shifted, by some other query.
            return Ok(false);
        }
        let with = self.together(&batch.queries[..=at], self.timeout)?;
        if with.fault.is_some()
            || (answer.has_doubtful_end() && with.answers[at].record != answer.record)
        {
            return Ok(false);
        }
        trial.add_failures_of(with);
        Ok(true)
    }

    /// The indices of answers that are wrong anyway, but that end in words which the next query
    /// printed. A `DEBUG` before an answer looks like the last operation of the answer before, and
    /// that one's known failure must not excuse it.
    pub(super) fn answers_with_words_of_the_next(&self, trial: &Trial) -> Result<Vec<usize>> {
        let (queries, mut found) = (&trial.batch.queries, Vec::new());
        for (at, (seen, next)) in trial.answers.iter().zip(trial.answers.iter().skip(1)).enumerate()
        {
            if seen.verdict() != Verdict::Malformed
                || next.failed()
                || seen.record.is_one_word()
                || self.alone(queries[at], self.timeout)?.record == seen.record
            {
                continue;
            }
            let as_last = || -> Result<_> {
                let start = self.together(&queries[..=at], self.timeout)?;
                Ok(start.answers.into_iter().nth(at).filter(Outcome::failed).map(|it| it.record))
            };
            // Twice, since an answer that differs every time proves nothing.
            if let Some(own) = as_last()?
                && own != seen.record
                && as_last()? == Some(own)
            {
                found.push(at);
            }
        }
        Ok(found)
    }
}

impl Trial {
    /// Takes over the wrong answers that a rerun of a start of its queries gave, and it did not.
    fn add_failures_of(&mut self, start: Trial) {
        for (own, again) in self.answers.iter_mut().zip(start.answers) {
            if again.failed() && !own.failed() {
                *own = again;
            }
        }
    }
}
