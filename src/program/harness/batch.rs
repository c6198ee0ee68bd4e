//! Many queries to one process, and what to do when that goes wrong.
//!
//! A process that ends well with one frame for each query has said all there is to say. Any other
//! has a *fault*, and its output cannot name the query: buffers die with the process, and one line
//! too many shifts every later answer. So its queries are run again in parts, down to single ones
//! where needed. If one of them then shows the same sort of fault, that query is the *culprit*. If
//! none does, the fault is charged to a query all the same. Reruns place a failure; they never
//! remove it.

use std::time::Duration;

use anyhow::{Result, bail};

use super::trial::Trial;
use super::{Harness, Origin, Outcome};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::{Printed, Record};

/// Takes the outcomes of consecutive queries.
type Deliver<'a> = &'a mut dyn FnMut(Vec<Outcome>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The first batch of a run, which shows whether the solver takes batches at all.
    First,
    Later,
    /// Some of the queries of a batch that went wrong.
    Part,
}

impl Harness<'_> {
    /// Delivers an outcome for each query, in order. Returns the longest wait that one process
    /// should need for these queries.
    pub(super) fn settle(
        &self,
        queries: &[Query],
        role: Role,
        deliver: Deliver,
    ) -> Result<Duration> {
        if let [query] = queries {
            let outcome = self.alone(*query, self.timeout)?;
            let time = outcome.time().unwrap_or_default();
            deliver(vec![outcome]);
            return Ok(time);
        }
        let trial = self.together(queries, self.timeout)?;
        if trial.fault.is_none() && self.confirms(queries, &trial.answers)? {
            deliver(trial.answers);
            return Ok(trial.longest_wait);
        }
        if role == Role::First && trial.fault_verdict().is_some_and(|it| it != Verdict::Timeout) {
            self.check_reads_many(queries[0], queries[1])?;
        }

        // Outcomes are held back until the fault is explained, since one may have to bear it.
        let (mut held, mut waited) = (Some(Vec::new()), Duration::ZERO);
        for part in trial.parts(queries) {
            waited += self.settle(part, Role::Part, &mut |outcomes| {
                let Some(settled) = &mut held else { return deliver(outcomes) };
                let from = settled.len();
                settled.extend(outcomes);
                if trial.is_explained_by(settled, from) {
                    trial.keep_failures(settled);
                    deliver(held.take().unwrap_or_default());
                }
            })?;
        }
        if let Some(mut settled) = held {
            self.account_for(queries, role, trial, waited, &mut settled)?;
            deliver(settled);
        }
        Ok(waited)
    }

    /// Puts into `settled` what a trial showed and its parts did not.
    fn account_for(
        &self,
        queries: &[Query],
        role: Role,
        mut trial: Trial,
        waited: Duration,
        settled: &mut [Outcome],
    ) -> Result<()> {
        let (mut patience, about_as_long) = (self.timeout, self.timeout / 2);
        // A solver that prints at the end is silent for as long as all its parts take together.
        if trial.fault_verdict() == Some(Verdict::Timeout) && waited >= about_as_long {
            if role == Role::Part || trial.culprits(settled, 0).next().is_some() {
                trial.fault = None;
            } else {
                // The batch has yet to run as a whole, and a hang would not repeat the silence.
                patience = 2 * waited;
                let again = self.together(queries, patience)?;
                if again.fault.is_some() || again.longest_wait >= about_as_long {
                    trial.keep_failures(settled);
                    trial = again;
                }
            }
        }
        if let Some(fault) = &trial.fault {
            let (index, fault) = match self.shortest_faulty_start(queries, fault, patience)? {
                Some(found) => found,
                None => trial.guess_index(fault.clone(), settled),
            };
            settled[index] = fault;
        }
        trial.keep_failures(settled);
        Ok(())
    }

    /// The first query up to which the batch repeats `fault`, unless the whole batch does not.
    fn shortest_faulty_start(
        &self,
        queries: &[Query],
        fault: &Outcome,
        patience: Duration,
    ) -> Result<Option<(usize, Outcome)>> {
        let repeat = |len| -> Result<_> {
            let again = self.together(&queries[..len], patience)?.fault;
            Ok(again.filter(|again| again.verdict() == fault.verdict()))
        };
        let (mut clean, mut faulty) = (0_usize, queries.len());
        let Some(mut shortest) = repeat(faulty)? else { return Ok(None) };
        while let middle = clean.midpoint(faulty)
            && middle > clean
        {
            match repeat(middle)? {
                Some(again) => (faulty, shortest) = (middle, again),
                None => clean = middle,
            }
        }
        Ok(Some((faulty - 1, shortest)))
    }

    /// Whether each wrong answer belongs to the query in its place. A lost answer and an extra one
    /// leave the count right but shift those between, so the wrong ones are asked for again, each
    /// without its neighbours.
    fn confirms(&self, queries: &[Query], answers: &[Outcome]) -> Result<bool> {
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

    /// Fails if the solver, given two queries in either order, gets no further than given one.
    fn check_reads_many(&self, first: Query, second: Query) -> Result<()> {
        let mut symptom = String::new();
        for pair in [[first, second], [second, first]] {
            let one = self.alone(pair[0], self.timeout)?;
            if one.output_hash.is_none() || one.record.is_blank() {
                return Ok(());
            }
            let two = self.as_one_answer(&pair, self.timeout)?;
            if two.verdict() == Verdict::Crash {
                symptom = format!(" (given two, {})", two.cause.in_one_line());
            } else if two.output_hash != one.output_hash {
                return Ok(());
            }
        }
        bail!(
            "the solver answers only its first query{symptom}, but --batch needs one that reads \
             until the end of its input; leave out --batch"
        )
    }
}

impl Trial {
    pub(super) fn fault_verdict(&self) -> Option<Verdict> {
        self.fault.as_ref().map(Outcome::verdict)
    }

    /// Quarters, with the likeliest culprit set apart.
    fn parts<'a>(&self, queries: &'a [Query]) -> Vec<&'a [Query]> {
        let (len, answered) = (queries.len(), self.answers.len());
        let suspect = match self.fault_verdict() {
            None | Some(Verdict::Malformed) => self.answers.iter().position(Outcome::failed),
            _ => None,
        };
        let suspect = suspect.unwrap_or(answered).min(len - 1);
        let mut cuts = vec![0, len / 4, len / 2, len * 3 / 4, len, suspect, suspect + 1];
        cuts.sort_unstable();
        cuts.dedup();
        cuts.windows(2).map(|cuts| &queries[cuts[0]..cuts[1]]).collect()
    }

    /// The settled queries, from `from` on, that did not print one frame as this trial had it.
    fn culprits(&self, settled: &[Outcome], from: usize) -> impl Iterator<Item = usize> {
        use Verdict::{Crash, Malformed, OutputLimit, Timeout};
        (from..settled.len()).filter(|&at| {
            matches!(settled[at].verdict(), Malformed | Crash | Timeout | OutputLimit)
                && self.answers.get(at).is_none_or(|seen| seen.record != settled[at].record)
        })
    }

    /// A fault that was itself only charged to a query explains nothing.
    fn is_explained_by(&self, settled: &[Outcome], from: usize) -> bool {
        let is_charged = |it: &&Outcome| {
            matches!(
                (&it.record, it.origin),
                (Record::Failed(_, Printed::Unfinished), Origin::Batch { .. })
            )
        };
        let culprits = self.culprits(settled, from).map(|at| &settled[at]);
        culprits.filter(|it| !is_charged(it)).any(|culprit| match self.fault_verdict() {
            Some(verdict @ (Verdict::Crash | Verdict::Timeout)) => culprit.verdict() == verdict,
            // We stopped reading, or lost count, before we saw how the culprit would end.
            _ => true,
        })
    }

    /// Restores the wrong answers that were seen in their places: those before the first culprit,
    /// except the last, which may have the culprit's first words at its end.
    fn keep_failures(&self, settled: &mut [Outcome]) {
        let in_place =
            self.culprits(settled, 0).next().map_or(usize::MAX, |at| at.saturating_sub(1));
        for (seen, outcome) in self.answers.iter().zip(settled).take(in_place) {
            if seen.failed() {
                outcome.clone_from(seen);
            }
        }
    }

    /// Places a fault that does not repeat where the output first went astray. A query that fails
    /// anyway is passed over, since a baseline might excuse it.
    fn guess_index(&self, mut fault: Outcome, settled: &[Outcome]) -> (usize, Outcome) {
        let agreed = self.answers.iter().zip(settled).take_while(|(x, y)| x.record == y.record);
        let astray = agreed.count().min(settled.len() - 1);
        let mut nearest = (astray..settled.len()).chain((0..astray).rev());
        let index = nearest.find(|&at| !settled[at].failed()).unwrap_or(astray);
        if let Origin::Batch { before, .. } = &mut fault.origin {
            *before = index;
        }
        fault
            .cause
            .add("Its answers stop near this query; if it buffers them, the cause may lie later");
        (index, fault)
    }
}

#[cfg(test)]
mod tests;
