//! Finds out why a batch's process was unsound.
//!
//! It may have had culprits, or have needed a larger allowance. If neither, it is a batch failure.

use super::{Batch, Break};
use crate::program::harness::trial::{Sound, Unsound};
use crate::program::outcome::Outcome;

/// The place where a process stopped is known only roughly, since it may not have written its last
/// answers. This many queries from there on are searched first.
const NEAR: usize = 256;

/// The `members` of the process, in three stretches.
pub(super) struct Inquiry<'a> {
    batch: &'a Batch<'a>,
    unsound: Box<Unsound>,
    members: &'a [usize],
    /// These were answered before the process went wrong.
    answered: &'a [usize],
    /// These come next, so a culprit is most likely among them.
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

        // If the run is halted during the search, its report should have the right answers too.
        let right = outcomes.iter().take_while(|outcome| !outcome.failed()).count();
        outcomes.truncate(right.min(answered.len()));
        batch.note(answered, outcomes);
        Self { batch, unsound, members, answered, near, far }
    }

    /// Gives `None` if there were culprits, and a sound process if the solver only needed more.
    pub(super) fn conclude(self) -> Result<Option<Sound>, Break> {
        let is_first_search = self.batch.ledger().begin_search(&self.unsound.failure);
        self.batch.remove_culprits(self.near)?;
        if let Some(again) = self.repeat_without_far()? {
            self.batch.remove_culprits(self.answered)?;
            return if self.has_culprit() { Ok(None) } else { Err(Break::Failure(again)) };
        }
        self.batch.remove_culprits(self.far)?;
        // Queries that were answered are seldom culprits. They are spared only once, since a solver
        // that crashes as it exits would otherwise give up a few of them with each search.
        if !self.has_culprit() || !is_first_search {
            self.batch.remove_culprits(self.answered)?;
        }
        if self.has_culprit() { Ok(None) } else { self.allow_more().map(Some) }
    }

    fn has_culprit(&self) -> bool {
        self.batch.ledger().has_culprit(self.members)
    }

    /// A hang that needs earlier queries is confirmed far sooner without the rest of the batch. Gives
    /// the shorter process, if that is unsound too.
    fn repeat_without_far(&self) -> Result<Option<Box<Unsound>>, Break> {
        if self.has_culprit() || !self.unsound.passed_allowance() || self.far.is_empty() {
            return Ok(None);
        }
        let need = self.batch.ledger().need(self.near);
        Ok(self.batch.trial(&[self.answered, self.near].concat(), need)?.err())
    }

    /// Runs the batch again, with what its parts were seen to need.
    fn allow_more(self) -> Result<Sound, Break> {
        if !self.unsound.passed_allowance() {
            return Err(Break::Failure(self.unsound));
        }
        let need = self.batch.ledger().need(&[self.near, self.far].concat());
        match self.batch.trial(self.members, need)? {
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
    let is_well_formed = |outcome: &Outcome| !outcome.verdict().is_about_format();
    outcomes.iter().rposition(is_well_formed).unwrap_or(0)
}
