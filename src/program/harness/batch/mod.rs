//! Many queries to one process, and what to do when that goes wrong.
//!
//! A process that ends well with one frame for each query has said all there is to say, once
//! `confirm` has seen that no answer slipped into another's place. Any other process has a *fault*,
//! and its output cannot name the query: buffers die with the process, and one line too many shifts
//! every later answer. So:
//!
//! 1. `search` runs the queries in ever smaller parts, to find the *culprits*: the queries that
//!    break a batch's output all by themselves. Each gets the verdict of its own process.
//! 2. The batch runs again without them, as one process, and the others get their verdicts from
//!    that. Short parts would hide state that leaks from one query to the next.
//! 3. If there is no culprit, `charge` gives the fault to a query all the same.
//!
//! Reruns place a failure; they never remove it.

mod charge;
mod confirm;
mod one_query;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use anyhow::Result;

pub(crate) use self::one_query::AnswersOneQuery;
use self::search::Search;
use super::trial::Trial;
use super::{Harness, Mode, Outcome, Schedule};
use crate::Query;
use crate::judge::Verdict;

/// Takes the outcomes of consecutive queries, after the index of the first.
type Deliver<'a> = &'a mut dyn FnMut(usize, Vec<Outcome>);

impl Harness<'_> {
    /// Delivers each query's outcome once: the culprits' as they are found, and then the others.
    /// The run's first batch also shows whether the solver takes batches at all.
    pub(super) fn settle(
        &self,
        queries: &[Query],
        schedule: &Schedule,
        mut is_first: bool,
        deliver: Deliver,
    ) -> Result<()> {
        let mut open = Vec::from_iter(0..queries.len());
        let mut earlier = Earlier::default();
        let mut outcomes = loop {
            let batch = Vec::from_iter(open.iter().map(|&at| queries[at]));
            match batch[..] {
                [] => return Ok(()),
                [query] => break vec![self.alone(query, self.timeout)?],
                _ => {}
            }
            let trial = self.together(&batch, self.timeout)?;
            if self.is_sound(&batch, &trial)? {
                break trial.answers;
            }
            if std::mem::take(&mut is_first) && schedule.mode == Mode::Batch {
                self.check_answers_many(&batch, &trial)?;
            }

            let mut on_culprit = |at: usize, outcome: &Outcome| {
                deliver(open[at], vec![outcome.clone()]);
                let ends_run = (schedule.stops_at_failure_of)(batch[at]);
                if ends_run { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let mut search = Search::new(self, &mut on_culprit);
            let waits = search.split(&batch, &trial)?;
            let Search { mut outcomes, culprits, .. } = search;
            let Some(&first_culprit) = culprits.first() else {
                self.charge_whole(&batch, trial, waits, &mut outcomes)?;
                break outcomes;
            };

            let failures = trial.failures_before(first_culprit);
            earlier.failures.extend(failures.map(|(at, seen)| (open[at], seen.clone())));
            if outcomes.len() == batch.len()
                && !trial.is_explained_by(culprits.iter().map(|&at| &outcomes[at]))
                && self.work_behind_silence(&trial, waits)?.is_none()
            {
                let stopped_at = open[trial.answers.len().min(batch.len() - 1)];
                earlier.faults.extend(trial.fault.map(|fault| (stopped_at, fault)));
            }
            // A search that ends the run stops short, and the queries after it are not wanted.
            let innocent = (0..outcomes.len()).filter(|at| culprits.binary_search(at).is_err());
            open = innocent.map(|at| open[at]).collect();
        };

        earlier.restore(&open, &mut outcomes);
        // From the end, so that the usual single stretch is handed over without being copied.
        for start in (1..open.len()).rev().filter(|&at| open[at - 1] + 1 != open[at]) {
            deliver(open[start], outcomes.split_off(start));
        }
        deliver(open[0], outcomes);
        Ok(())
    }
}

/// What went wrong in processes that also had culprits, and was not those culprits' doing. The
/// indices are those of the whole batch.
#[derive(Default)]
struct Earlier {
    failures: BTreeMap<usize, Outcome>,
    /// Each with the query at which the answers stopped.
    faults: Vec<(usize, Outcome)>,
}

impl Earlier {
    /// Adds what the last process did not show again. `outcomes` has one for each of `open`.
    fn restore(self, open: &[usize], outcomes: &mut [Outcome]) {
        for (at, seen) in self.failures {
            if let Ok(at) = open.binary_search(&at)
                && !outcomes[at].failed()
            {
                outcomes[at] = seen;
            }
        }
        for (stopped_at, fault) in self.faults {
            if outcomes.iter().all(|outcome| outcome.verdict() != fault.verdict()) {
                let at = open.partition_point(|&at| at < stopped_at).min(open.len() - 1);
                charge::place_by_guess(fault, at, outcomes);
            }
        }
    }
}

impl Trial {
    fn fault_verdict(&self) -> Option<Verdict> {
        self.fault.as_ref().map(Outcome::verdict)
    }

    /// Only a crash explains a crash, and only a hang a hang. With any other fault we lost count
    /// or stopped reading, and so did not see how its culprit would have ended.
    fn is_explained_by<'a>(&self, mut culprits: impl Iterator<Item = &'a Outcome>) -> bool {
        match self.fault_verdict() {
            Some(verdict @ (Verdict::Crash | Verdict::Timeout)) => {
                culprits.any(|culprit| culprit.verdict() == verdict)
            }
            _ => true,
        }
    }

    /// The wrong answers that are sure to be in their places, if the output goes astray at `end`.
    /// The last may only look wrong, through words that belong to the query after it.
    fn failures_before(&self, end: usize) -> impl Iterator<Item = (usize, &Outcome)> {
        let before = self.answers.iter().enumerate().take(end);
        before
            .filter(move |(at, seen)| seen.failed() && !(at + 1 == end && seen.has_doubtful_end()))
    }
}
