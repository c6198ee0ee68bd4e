//! Whether some queries are a sound batch.
//!
//! A batch is *sound* if its process ends well with one answer for each query, and the queries that
//! it gets wrong also fail apart from their neighbours.

use std::ops::ControlFlow::Continue;

use anyhow::Result;

use super::allowance::Allowance;
use super::shared::{Listener, Trial, Unsound};
use super::{Harness, evidence};
use crate::Query;
use crate::program::outcome::{BatchFailure, Outcome};

/// With more wrong answers than this in a batch, none is asked for alone, and one between two that
/// are confirmed is taken on trust. It fails either way, and is checked once those are fixed.
const MANY_WRONG: usize = 1500;

/// Answers that were different when they were asked for again, each with its index in the batch.
type OtherAnswers = Vec<(usize, Outcome)>;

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
        let mut sound = match self.together(queries, allowance, listener)? {
            Ok(sound) => sound,
            unsound => return Ok(unsound),
        };
        let other_answers = match self.ask_again(queries, &sound.outcomes, allowance)? {
            Ok(other_answers) => other_answers,
            Err(unsound) => return Ok(Err(unsound)),
        };
        let unsound_for = |index: usize, again: &Outcome| {
            let fault = evidence::other_answer(queries[index], &sound.outcomes[index], again);
            let failure = BatchFailure::new(queries, fault);
            Box::new(Unsound { failure, allowance, time: sound.cost.time, outcomes: vec![] })
        };
        if let Some((index, right)) = other_answers.iter().find(|(_, again)| !again.failed()) {
            return Ok(Err(unsound_for(*index, right)));
        }

        if other_answers.is_empty() {
            return Ok(Ok(sound));
        }

        // A query that fails in two ways may only vary, as a search over a hash set does. Or both
        // answers were out of step. Others may have come again by chance, so every wrong answer is now
        // taken from a process of its own.
        let wrong =
            Vec::from_iter((0..queries.len()).filter(|&index| sound.outcomes[index].failed()));
        let singles =
            self.jobs.share(&wrong, |&index| self.single(queries[index], self.timeout))?;
        for (&index, single) in wrong.iter().zip(&singles) {
            if !(single.outcome.failed() && single.fits_batch()) {
                return Ok(Err(unsound_for(index, &single.outcome)));
            }
        }
        for (index, single) in wrong.into_iter().zip(singles) {
            sound.outcomes[index] = single.outcome;
        }
        Ok(Ok(sound))
    }

    /// Asks for the wrong answers among `outcomes` again.
    fn ask_again(
        &self,
        queries: &[Query],
        outcomes: &[Outcome],
        allowance: Allowance,
    ) -> Result<Result<OtherAnswers, Box<Unsound>>> {
        let lists = to_ask_again(outcomes);
        let repeats = self.jobs.share(&lists, |indices| {
            let asked = Vec::from_iter(indices.iter().map(|&index| queries[index]));
            self.together(&asked, allowance, &mut |_, _| Continue(()))
        })?;
        let mut other_answers = Vec::new();
        for (indices, repeat) in lists.into_iter().zip(repeats) {
            let repeat = match repeat {
                Ok(repeat) => repeat,
                // Its outcomes are not those of the trial's first queries.
                Err(unsound) => return Ok(Err(Box::new(Unsound { outcomes: vec![], ..*unsound }))),
            };
            let answers = indices.into_iter().zip(repeat.outcomes);
            other_answers
                .extend(answers.filter(|(index, again)| again.record != outcomes[*index].record));
        }
        Ok(Ok(other_answers))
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
