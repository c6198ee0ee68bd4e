//! Whether a batch's answers can be taken as they came.

use anyhow::Result;

use crate::Query;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Harness, Outcome};

impl Harness<'_> {
    /// Whether there is no fault, and each wrong answer belongs to the query in its place.
    ///
    /// A lost answer and an extra one leave the count right, but shift the answers between them.
    /// So the wrong ones are asked for again, in two batches that keep neighbours apart.
    pub(super) fn is_sound(&self, queries: &[Query], trial: &Trial) -> Result<bool> {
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
            let asked = Vec::from_iter(indices.iter().map(|&at| queries[at]));
            let again = self.together(&asked, self.timeout)?;
            if again.fault.is_some() {
                return Ok(false);
            }
            let mut pairs = indices.into_iter().zip(again.answers);
            if let Some((at, _)) = pairs.find(|(at, again)| again.record != answers[*at].record) {
                return self.is_in_place(&queries[..=at], &answers[at]);
            }
        }
        Ok(true)
    }

    /// Whether `answer` is the last query's own, so that only state or chance made it differ.
    fn is_in_place(&self, queries: &[Query], answer: &Outcome) -> Result<bool> {
        let before = queries.len() - 1;
        if self.alone(queries[before], self.timeout)?.record == answer.record {
            // Then it is the rerun that was shifted, by some other query.
            return Ok(false);
        }
        let with = self.together(queries, self.timeout)?;
        Ok(with.fault.is_none()
            && (!answer.has_doubtful_end() || with.answers[before].record == answer.record)
            && (before == 0 || self.together(&queries[..before], self.timeout)?.fault.is_none()))
    }
}
