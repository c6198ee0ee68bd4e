//! The removal of culprits from a batch.
//!
//! A stretch of queries is cut into parts, and each part runs as a batch of its own. An unsound part
//! is cut again, and a short stretch runs alone. So one culprit costs little more than the stretch
//! once, and culprits everywhere cost little more than a process a query.

use anyhow::Result;

use super::{Batch, Break};
use crate::Query;
use crate::program::harness::allowance::Cost;
use crate::program::harness::shared::Sound;
use crate::program::harness::single::Single;

/// Halving would take twelve rounds to reach one query of 4,000, and wait out a hang in each. This
/// takes three, and the parts of a round can run side by side.
const PARTS: usize = 16;
const SHORTEST_PART: usize = 8;
const LONGEST_UNCUT: usize = 2 * SHORTEST_PART;

impl Batch<'_> {
    /// Queries that are expected to be culprits need no search. One that is fixed stays in the batch.
    pub(super) fn run_suspects(&self) -> Result<(), Break> {
        let is_suspect = |&index: &usize| self.observer.is_suspect(self.queries[index]);
        self.run_alone(&Vec::from_iter((0..self.queries.len()).filter(is_suspect)))?;
        Ok(())
    }

    /// Gives the cost of the queries that stay.
    pub(super) fn remove_culprits(&self, stretch: &[usize]) -> Result<Cost, Break> {
        let stretch = self.ledger().without_culprits(stretch.iter().copied());
        if stretch.len() <= LONGEST_UNCUT {
            return self.run_alone(&stretch);
        }
        let part_len = stretch.len().div_ceil(PARTS).max(SHORTEST_PART);
        let parts = Vec::from_iter(stretch.chunks(part_len));
        let costs = self.harness.jobs.share(&parts, |part| self.examine(part))?;
        Ok(costs.into_iter().sum())
    }

    fn examine(&self, part: &[usize]) -> Result<Cost, Break> {
        if part.len() == 1 {
            return self.run_alone(part);
        }
        // A part is stopped in haste, so that a hang is cheap to find. That decides nothing: the query
        // that it leads to gets the whole timeout. A slow solver soon shows that it needs longer.
        let timeout = self.harness.timeout;
        let wait = timeout.min(timeout / 4 + 2 * self.ledger().longest_wait());
        let queries = self.queries_at(part);
        match self.harness.trial(&queries, self.harness.allowance(&queries, wait))? {
            Ok(sound) => {
                self.ledger().note_wait(sound.longest_wait);
                self.remove_varying(part, &sound);
                self.note(part, sound.outcomes);
                self.remove_culprits(&part[sound.in_time..])?;
                Ok(sound.cost)
            }
            Err(unsound) => {
                let cost = self.remove_culprits(part)?;
                let is_explained = self.ledger().has_culprit(part) || unsound.passed_allowance();
                if is_explained { Ok(cost) } else { Err(Break::Failure(unsound)) }
            }
        }
    }

    /// Where wrong answers vary, one may have held some of a neighbour's output, and so have hidden a
    /// fault of that neighbour. Without them, the batch shows that fault.
    pub(super) fn remove_varying(&self, indices: &[usize], sound: &Sound) {
        for (&index, outcome) in indices.iter().zip(&sound.outcomes) {
            // A trial gives its wrong queries processes of their own only if an answer varied.
            if outcome.had_own_process() {
                self.note(&[index], vec![outcome.clone()]);
                self.ledger().add_culprit(index);
            }
        }
    }

    fn run_alone(&self, indices: &[usize]) -> Result<Cost, Break> {
        let costs = self.harness.jobs.share(indices, |&index| self.run_one_alone(index))?;
        Ok(costs.into_iter().sum())
    }

    fn run_one_alone(&self, index: usize) -> Result<Cost, Break> {
        match self.try_alone(index)? {
            Some(cost) => Ok(cost),
            None if self.is_last_wanted(index) => {
                self.ledger().drop_queries_after(index);
                Err(Break::Truncated)
            }
            None => Ok(Cost::default()),
        }
    }

    /// Gives a query its own process, and notes what it does there. Gives `None` for a culprit.
    pub(super) fn try_alone(&self, index: usize) -> Result<Option<Cost>> {
        let (single, is_sound) = self.judge_alone(self.queries[index])?;
        self.note(&[index], vec![single.outcome]);

        if !is_sound {
            self.ledger().add_culprit(index);
            return Ok(None);
        }
        self.ledger().note_wait(single.cost.time);
        Ok(Some(single.cost))
    }

    /// Gives the process whose outcome the query keeps, and whether the query can stay in its batch.
    fn judge_alone(&self, query: Query) -> Result<(Single, bool)> {
        let first = self.harness.single(query, self.harness.timeout)?;
        if !first.fits_batch() {
            return Ok((first, false));
        }
        if !first.outcome.failed() {
            return Ok((first, true));
        }
        // A known crash that is now a wrong answer could crash again, in the batch.
        if self.observer.is_suspect(query) {
            return Ok((first, false));
        }
        // A query that is wrong only now and then is a culprit, so a wrong answer is asked for again.
        let again = self.harness.single(query, self.harness.timeout)?;
        if !again.fits_batch() {
            return Ok((again, false));
        }
        Ok((first, again.outcome.failed()))
    }

    /// Whether the query has failed, and the run wants none after it.
    pub(super) fn is_last_wanted(&self, index: usize) -> bool {
        let ledger = self.ledger();
        let Some(failure) = ledger.failure(index) else { return false };
        self.observer.is_last_wanted(self.queries[index], &failure.record)
    }
}
