//! The removal of culprits from a batch.
//!
//! A stretch of queries is cut into parts, and each part runs as a batch of its own. An unsound part
//! is cut again, and a short stretch runs alone. So one culprit costs little more than the stretch
//! once, and culprits everywhere cost little more than a process a query.

use super::{Batch, Break};

/// Halving would take twelve rounds to reach one query of 4,000, and wait out a hang in each. This
/// takes three, and the parts of a round can run side by side.
const PARTS: usize = 16;
const SHORTEST_PART: usize = 8;
/// A stretch of up to this many queries is not cut.
const MOST_RUN_ALONE: usize = 2 * SHORTEST_PART;

impl Batch<'_> {
    /// Queries that are expected to be culprits need no search. One that is sound stays in the batch.
    pub(super) fn run_suspects(&self) -> Result<(), Break> {
        let is_suspect = |&index: &usize| self.observer.is_suspect(self.queries[index]);
        self.run_alone(&Vec::from_iter((0..self.queries.len()).filter(is_suspect)))
    }

    pub(super) fn remove_culprits(&self, stretch: &[usize]) -> Result<(), Break> {
        if stretch.len() <= MOST_RUN_ALONE {
            return self.run_alone(stretch);
        }
        let part_len = stretch.len().div_ceil(PARTS).max(SHORTEST_PART);
        let parts = Vec::from_iter(stretch.chunks(part_len));
        self.harness.jobs.share(&parts, |part| self.examine(part)).map(drop)
    }

    fn examine(&self, part: &[usize]) -> Result<(), Break> {
        if part.len() == 1 {
            return self.run_alone(part);
        }
        // A part is stopped in haste, so that a hang is cheap to find. That decides nothing: the query
        // that it leads to gets the whole timeout. A slow solver soon shows that it needs longer.
        let timeout = self.harness.timeout;
        let patience = timeout.min(timeout / 4 + 2 * self.ledger().longest_silence);
        let queries = self.queries_at(part);
        let unsound =
            match self.harness.trial(&queries, self.harness.allowance(&queries, patience))? {
                Ok(sound) => {
                    self.ledger().note_pace(part, sound.pace);
                    self.note(part, sound.outcomes);
                    return Ok(());
                }
                Err(unsound) => unsound,
            };
        self.remove_culprits(part)?;
        if self.ledger().has_culprit(part) || unsound.passed_allowance() {
            return Ok(());
        }
        Err(Break::Failure(unsound))
    }

    fn run_alone(&self, indices: &[usize]) -> Result<(), Break> {
        self.harness.jobs.share(indices, |&index| self.run_one_alone(index)).map(drop)
    }

    fn run_one_alone(&self, index: usize) -> Result<(), Break> {
        let query = self.queries[index];
        let single = self.harness.single(query, self.harness.timeout)?;
        let is_sound = self.harness.is_sound_alone(query, &single)?;
        let is_last_wanted = self.observer.is_last_wanted(query, &single.outcome.record);
        self.note(&[index], vec![single.outcome]);

        let mut ledger = self.ledger();
        if is_sound {
            ledger.note_pace(&[index], single.pace);
            return Ok(());
        }
        ledger.add_culprit(index);
        if is_last_wanted {
            ledger.drop_queries_after(index);
            return Err(Break::Shortened);
        }
        Ok(())
    }
}
