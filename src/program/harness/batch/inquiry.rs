//! Finds out why a batch's process was unsound.
//!
//! It may have had culprits, or have needed a larger allowance. If neither, it is a batch failure.
//! Its queries are searched in three stretches, the likeliest first:
//!
//! ```text
//! | answered: third | near: first | far: second |
//!                   ^ where the output stopped
//! ```

use super::{Batch, Break};
use crate::program::harness::allowance::Cost;
use crate::program::harness::shared::{Sound, Unsound};
use crate::program::outcome::Outcome;

/// The place where a process stopped is known only roughly, since it may not have written its last
/// answers. This many queries from there on are searched first.
const NEAR: usize = 256;

/// Why the process was unsound, if it is no batch failure.
pub(super) enum Explanation {
    Culprits,
    /// This process had the same queries and a larger allowance.
    NeededMore(Sound),
}

pub(super) struct Inquiry<'a> {
    batch: &'a Batch<'a>,
    unsound: Box<Unsound>,
    /// All the queries of the process.
    members: &'a [usize],
    answered: &'a [usize],
    near: &'a [usize],
    far: &'a [usize],
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        batch: &'a Batch<'a>,
        members: &'a [usize],
        mut unsound: Box<Unsound>,
    ) -> Self {
        let mut outcomes = std::mem::take(&mut unsound.outcomes);
        let (answered, unanswered) = members.split_at(count_answered(&outcomes, members.len()));
        let (near, far) = unanswered.split_at(NEAR.min(unanswered.len()));

        // If the run is halted during the search, its report has only the answers that are surely in step.
        batch.ledger().forget_glimpses();
        let right = outcomes.iter().take_while(|outcome| !outcome.failed()).count();
        outcomes.truncate(right.min(answered.len()));
        batch.note(answered, outcomes);
        Self { batch, unsound, members, answered, near, far }
    }

    pub(super) fn conclude(self) -> Result<Explanation, Break> {
        let is_first_search = self.batch.ledger().begin_search(&self.unsound.failure);

        let cost_of_near = self.batch.remove_culprits(self.near)?;
        if let Some(shorter) = self.repeat_without_far(cost_of_near)? {
            return self.blame_answered(shorter);
        }
        let cost_of_far = self.batch.remove_culprits(self.far)?;

        // Queries that were answered are seldom culprits. They are spared only once, since a solver
        // that crashes as it exits would otherwise give up a few of them with each search.
        let spares_answered = is_first_search && self.has_culprit();
        if !spares_answered {
            self.batch.remove_culprits(self.answered)?;
        }
        if self.has_culprit() {
            return Ok(Explanation::Culprits);
        }
        self.allow_more(cost_of_near + cost_of_far).map(Explanation::NeededMore)
    }

    fn has_culprit(&self) -> bool {
        self.batch.ledger().has_culprit(self.members)
    }

    /// A hang that needs earlier queries is confirmed far sooner without the rest of the batch. Gives
    /// the shorter process, if that is unsound too.
    fn repeat_without_far(&self, cost: Cost) -> Result<Option<Box<Unsound>>, Break> {
        if self.has_culprit() || !self.unsound.passed_allowance() || self.far.is_empty() {
            return Ok(None);
        }
        Ok(self.batch.trial(&[self.answered, self.near].concat(), cost)?.err())
    }

    /// The near stretch has no culprit, so only the answered one could excuse the `shorter` process.
    fn blame_answered(&self, shorter: Box<Unsound>) -> Result<Explanation, Break> {
        self.batch.remove_culprits(self.answered)?;
        if self.has_culprit() { Ok(Explanation::Culprits) } else { Err(Break::Failure(shorter)) }
    }

    /// Runs the batch again, with room for the `cost` of the queries that it did not answer.
    fn allow_more(self, cost: Cost) -> Result<Sound, Break> {
        if !self.unsound.passed_allowance() {
            return Err(Break::Failure(self.unsound));
        }
        match self.batch.trial(self.members, cost)? {
            Ok(sound) if self.unsound.is_explained_by(&sound) => Ok(sound),
            // It has not happened again, which is no excuse.
            Ok(_) => Err(Break::Failure(self.unsound)),
            Err(again) => Err(Break::Failure(again)),
        }
    }
}

/// How many of the `asked` queries a process had answered before it went wrong.
fn count_answered(outcomes: &[Outcome], asked: usize) -> usize {
    // A process that has an answer for every query does not show where it went wrong.
    if outcomes.len() == asked {
        return 0;
    }
    // The last well-formed answer does not count, since a query can crash after its answer.
    outcomes.iter().rposition(Outcome::is_well_formed).unwrap_or(0)
}
