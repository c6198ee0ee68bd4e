//! Further processes that make a batch failure easier to understand. They change no verdict.

use std::io::Read;
use std::time::Duration;

use anyhow::Result;

use super::allowance::{Allowance, Cost};
use super::solver::Ending;
use super::{Harness, Unsound, evidence};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::strict::frames::Shape;
use crate::judge::words::Kind;
use crate::program::outcome::{BatchFailure, Origin, Outcome};

/// How long the processes that look for a shorter input may take together.
const BUDGET: Duration = Duration::from_secs(6);

impl Harness<'_> {
    /// The failure with the shortest input found to repeat it, and what its queries do alone.
    pub(crate) fn shortened(&self, unsound: &Unsound) -> Result<BatchFailure> {
        let original = &unsound.failure;
        let is_hang = original.verdict == Verdict::Timeout;
        let waited = if is_hang { unsound.allowance.wait } else { Duration::ZERO };
        let is_too_slow = unsound.time.saturating_sub(waited) > BUDGET;
        if original.input.len() == 1 || is_too_slow {
            return Ok(original.clone());
        }

        let mut search = Search::new(self, unsound)?;
        let mut found = search.shortest(&original.input)?;
        if is_hang && let Some(hasty) = found {
            found = self.repeat(&hasty.input, unsound.allowance)?;
        }
        if found.is_none() {
            found = self.repeat(&original.input, unsound.allowance)?;
        }
        match found {
            Some(failure) => self.explained(failure),
            None => {
                let mut failure = original.clone();
                failure.cause.add("It did not happen again");
                Ok(failure)
            }
        }
    }

    /// What goes wrong in a process for `input`, if anything does.
    fn repeat(&self, input: &[Query], allowance: Allowance) -> Result<Option<BatchFailure>> {
        let unsound = self.trial(input, allowance)?.err();
        Ok(unsound.map(|unsound| unsound.failure).filter(|failure| failure.input == input))
    }

    fn explained(&self, mut failure: BatchFailure) -> Result<BatchFailure> {
        let [.., previous, last] = failure.input[..] else { return Ok(failure) };
        let alone = self.alone(last, self.timeout)?.verdict();
        failure.cause.add(format!("By itself, {last} is {alone}"));
        if failure.cause.kind == Kind::ReopenedStdout {
            return Ok(failure);
        }
        let is_malformed = failure.verdict == Verdict::Malformed;
        let is_pair = failure.input.len() == 2;
        let has_returned = failure.cause.kind == Kind::TooFew;
        let may_have_returned = has_returned || failure.cause.kind == Kind::Unsplit;
        if is_malformed
            && !has_returned
            && self.single(previous, self.timeout)?.shape == Shape::Unterminated
        {
            let seen =
                format!("Its answer to {previous} ends with no newline, so the next runs into it");
            failure.cause.add(seen);
        } else if is_pair && may_have_returned {
            failure
                .cause
                .add(format!("A guess: after {previous} it returns, where it should go on"));
        }
        Ok(failure)
    }

    /// Whether the solver was never meant for batches. Whichever query of the `failure` comes first,
    /// such a solver ends well and prints what it prints for that query alone.
    pub(crate) fn answers_only_its_first(&self, failure: &BatchFailure) -> Result<bool> {
        let (&[x, y], Kind::TooFew | Kind::Unsplit) = (&failure.input[..], &failure.cause.kind)
        else {
            return Ok(false);
        };
        let output = |queries: &[Query]| -> Result<_> {
            let allowance = self.allowance_of_batch(queries, Cost::default());
            let reader = self.launch(queries, allowance)?;
            let mut beginning = Vec::new();
            (&reader).take(1 << 20).read_to_end(&mut beginning)?;
            Ok((reader.finish()?.ending == Ending::Well, beginning))
        };
        // With a third query, a solver that skips only its second still shows that it reads on.
        Ok(output(&[x, y, x])? == output(&[x])? && output(&[y, x, y])? == output(&[y])?)
    }

    /// The failure that shows if `query` gave a `wrong` answer in a sound batch, and a right one `alone`.
    pub(crate) fn disagreement(
        query: Query,
        wrong: &Outcome,
        alone: &Outcome,
    ) -> Option<BatchFailure> {
        let Origin::Batch(input) = &wrong.origin else { return None };
        let failure = || BatchFailure::new(input, evidence::other_answer(query, wrong, alone));
        (!alone.failed()).then(failure)
    }
}

/// The search for a shorter input.
struct Search<'a> {
    harness: &'a Harness<'a>,
    allowance: Allowance,
    time_left: Duration,
}

impl<'a> Search<'a> {
    fn new(harness: &'a Harness<'a>, unsound: &Unsound) -> Result<Self> {
        let mut allowance = unsound.allowance;
        // A hang would use up the budget at once. So it is sought in haste, and confirmed afterwards.
        if unsound.failure.verdict == Verdict::Timeout {
            let one_query = harness.single(unsound.failure.input[0], harness.timeout)?.cost.time;
            allowance.wait = (harness.timeout / 10).min(BUDGET / 20) + 2 * one_query;
        }
        Ok(Self { harness, allowance, time_left: BUDGET })
    }

    /// `None` if nothing shorter than `input` was seen to fail.
    fn shortest(&mut self, mut input: &[Query]) -> Result<Option<BatchFailure>> {
        // Bisects for the last query that is needed.
        let mut found = None;
        let mut too_few = 1;
        while too_few + 1 < input.len() {
            let len = too_few.midpoint(input.len());
            match self.probe(&input[..len])? {
                Some(failure) => {
                    found = Some(failure);
                    input = &input[..len];
                }
                None => too_few = len,
            }
        }
        if input.len() <= 2 {
            return Ok(found);
        }

        // Most often the query before the last is all that it needs.
        let last = input[input.len() - 1];
        let mut too_late = input.len() - 2;
        if let Some(pair) = self.probe(&input[too_late..])? {
            return Ok(Some(pair));
        }
        // Bisects for the first query that is needed, and then tries without those in between.
        let mut first = 0;
        while first + 1 < too_late {
            let middle = first.midpoint(too_late);
            match self.probe(&input[middle..])? {
                Some(failure) => {
                    found = Some(failure);
                    first = middle;
                }
                None => too_late = middle,
            }
        }
        Ok(self.probe(&[input[first], last])?.or(found))
    }

    /// What goes wrong in a process for `input`. Once the budget is spent, nothing does.
    fn probe(&mut self, input: &[Query]) -> Result<Option<BatchFailure>> {
        if self.time_left.is_zero() {
            return Ok(None);
        }
        let trial = self.harness.trial(input, self.allowance)?;
        let time = trial.as_ref().map_or_else(|unsound| unsound.time, |sound| sound.cost.time);
        self.time_left = self.time_left.saturating_sub(time);
        let failure = trial.err().map(|unsound| unsound.failure);
        Ok(failure.filter(|failure| failure.input == input))
    }
}
