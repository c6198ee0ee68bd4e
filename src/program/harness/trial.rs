//! Whether some queries are a sound batch.
//!
//! A batch is *sound* if its process ends well with one answer for each query, and its wrong answers
//! come again, the same, apart from their neighbours.

use std::ops::ControlFlow::Continue;

use anyhow::Result;

use super::allowance::Allowance;
use super::shared::{Listener, Trial, Unsound};
use super::single::Single;
use super::{Harness, evidence};
use crate::Query;
use crate::judge::strict::frames::Shape;
use crate::program::outcome::{BatchFailure, Outcome};

/// With more wrong answers than this in a batch, none is asked for alone, and one between two that
/// are confirmed is taken on trust. It fails either way, and is checked once those are fixed.
const MANY_WRONG: usize = 1500;

impl Harness<'_> {
    /// Runs `queries` as a batch.
    pub(super) fn trial(&self, queries: &[Query], allowance: Allowance) -> Result<Trial> {
        self.trial_with(queries, allowance, &mut |_, _| Continue(()))
    }

    /// The same, with a listener for the first process.
    pub(super) fn trial_with(
        &self,
        queries: &[Query],
        allowance: Allowance,
        listener: Listener,
    ) -> Result<Trial> {
        let sound = match self.together(queries, allowance, listener)? {
            Ok(sound) => sound,
            unsound => return Ok(unsound),
        };
        let lists = to_ask_again(&sound.outcomes);
        let repeats = self.jobs.share(&lists, |indices| {
            let asked = Vec::from_iter(indices.iter().map(|&index| queries[index]));
            self.together(&asked, allowance, &mut |_, _| Continue(()))
        })?;
        for (indices, repeat) in lists.iter().zip(repeats) {
            let repeat = match repeat {
                Ok(repeat) => repeat,
                // Its outcomes are not those of the trial's first queries.
                Err(unsound) => return Ok(Err(Box::new(Unsound { outcomes: vec![], ..*unsound }))),
            };
            for (&index, again) in indices.iter().zip(&repeat.outcomes) {
                let wrong = &sound.outcomes[index];
                if wrong.record != again.record {
                    let fault = evidence::other_answer(queries[index], wrong, again);
                    let failure = BatchFailure::new(queries, fault);
                    let time = sound.cost.time;
                    return Ok(Err(Box::new(Unsound {
                        failure,
                        allowance,
                        time,
                        outcomes: vec![],
                    })));
                }
            }
        }
        Ok(Ok(sound))
    }

    /// The same test for a query by itself. A missing newline is sound here: it spoils only the next
    /// answer.
    pub(super) fn is_sound_alone(&self, query: Query, single: &Single) -> Result<bool> {
        let Single { outcome, shape, .. } = single;
        if outcome.record.is_unfinished() || *shape == Shape::Other {
            return Ok(false);
        }
        Ok(!outcome.failed() || self.alone(query, self.timeout)?.record == outcome.record)
    }
}

/// The indices of a batch's wrong answers, in a list for each of up to three processes.
///
/// One lost answer and one extra leave the count right, and leaked state can spoil any answer. So a
/// wrong answer must come again beside other neighbours. No state can reach the first query of a
/// process, so the three begin in different places. If the answers 0 to 6 are all wrong, the lists
/// are `6 4 2 0`, `1 5` and `3`.
fn to_ask_again(outcomes: &[Outcome]) -> Vec<Vec<usize>> {
    let is_wrong = |index: usize| outcomes.get(index).is_some_and(Outcome::failed);
    let mut wrong = Vec::from_iter((0..outcomes.len()).filter(|&index| is_wrong(index)));
    let are_many = wrong.len() > MANY_WRONG;

    let mut alone = Vec::new();
    if !wrong.is_empty() && !are_many {
        alone.push(wrong.remove(wrong.len() / 2));
    }
    let is_in_step_with_last = |index: &usize| (outcomes.len() - 1 - index).is_multiple_of(2);
    let (mut backwards, mut forwards): (Vec<_>, Vec<_>) =
        wrong.into_iter().partition(is_in_step_with_last);
    backwards.reverse();
    if are_many {
        let is_between_wrong = |index| index > 0 && is_wrong(index - 1) && is_wrong(index + 1);
        forwards.retain(|&index| !is_between_wrong(index));
    }
    [backwards, forwards, alone].into_iter().filter(|list| !list.is_empty()).collect()
}
