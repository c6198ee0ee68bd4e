//! Further processes that make a batch failure easier to understand. They change no verdict.

use std::io::Read;

use anyhow::Result;

use super::solver::Ending;
use super::{Harness, evidence};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::strict::frames::Shape;
use crate::judge::words::Kind;
use crate::program::outcome::{BatchFailure, Origin, Outcome, Usage};

impl Harness<'_> {
    /// The failure with the shortest input found to repeat it, and what its queries do alone. The
    /// last query stays the same. `None` if it does not repeat.
    pub(crate) fn shortened(&self, failure: &BatchFailure) -> Result<Option<BatchFailure>> {
        let repeat = |queries: &[Query]| -> Result<_> {
            let again = self.trial(queries, failure.limit)?.err();
            Ok(again.filter(|it| it.input == queries && it.verdict == failure.verdict))
        };
        // Bisects for the first query that is needed, but tries the last two before all else.
        let (input, last_two) = (&failure.input, failure.input.len().saturating_sub(2));
        if let Some(pair) = repeat(&input[last_two..])? {
            return self.explained(pair).map(Some);
        }
        let Some(mut shortest) = repeat(input)? else { return Ok(None) };
        let (mut first, mut too_late) = (0, last_two);
        while first + 1 < too_late {
            let middle = first.midpoint(too_late);
            match repeat(&input[middle..])? {
                Some(shorter) => (shortest, first) = (shorter, middle),
                None => too_late = middle,
            }
        }
        self.explained(repeat(&[input[first], failure.last_query()])?.unwrap_or(shortest)).map(Some)
    }

    fn explained(&self, mut failure: BatchFailure) -> Result<BatchFailure> {
        let [.., previous, last] = failure.input[..] else { return Ok(failure) };
        let alone = self.alone(last, self.timeout)?.verdict();
        failure.cause.add(format!("By itself, {last} is {alone}"));
        if failure.cause.kind == Kind::ReopenedStdout {
            return Ok(failure);
        }
        let is_pair = failure.input.len() == 2;
        failure.cause.add(match failure.verdict {
            Verdict::Malformed
                if self.single(previous, self.timeout)?.shape == Shape::Unterminated =>
            {
                format!("Its answer to {previous} ends with no newline, so the next runs into it")
            }
            Verdict::Malformed if is_pair && failure.cause.kind == Kind::TooFew => {
                format!("A guess: after {previous} it returns, where it should go on")
            }
            _ => "A guess: state is carried between queries".into(),
        });
        Ok(failure)
    }

    /// The failure that shows if `query` gave a `wrong` answer in a sound batch, and another `alone`.
    pub(crate) fn disagreement(
        &self,
        query: Query,
        wrong: &Outcome,
        alone: &Outcome,
    ) -> Option<BatchFailure> {
        let Origin::Batch(input) = &wrong.origin else { return None };
        let (seen, limit) = (
            evidence::other_answer(query, wrong, alone),
            self.limit(input, self.timeout, self.needed()),
        );
        (wrong.record != alone.record).then(|| BatchFailure::new(input, seen, limit))
    }

    /// Whether the solver was never meant for batches: whichever query of the `failure` comes first,
    /// it ends well and prints what it prints for that one alone.
    pub(crate) fn answers_only_its_first(&self, failure: &BatchFailure) -> Result<bool> {
        let (&[x, y], Kind::TooFew) = (&failure.input[..], &failure.cause.kind) else {
            return Ok(false);
        };
        let output = |queries: &[Query]| -> Result<_> {
            let ended =
                self.execute(queries, self.limit(queries, self.timeout, Usage::default()))?;
            let mut start = Vec::new();
            ended.stdout.take(1 << 20).read_to_end(&mut start)?;
            Ok((ended.ending == Ending::Well, start))
        };
        // With a third, a solver that skips only its second query still shows that it reads on.
        Ok(output(&[x, y, x])? == output(&[x])? && output(&[y, x, y])? == output(&[y])?)
    }
}
