//! What has been learnt of each query of a batch.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::Finding;
use crate::program::outcome::{BatchFailure, Outcome};

/// It is keyed by a query's index in the batch.
#[derive(Default)]
pub(super) struct Ledger {
    /// How many of the batch's queries are wanted.
    len: usize,
    /// What each query has done so far. A shared process never replaces a failure, or what the query
    /// did alone.
    seen: BTreeMap<usize, Outcome>,
    /// The answers of the batch's own process so far. They may yet turn out to be out of step.
    glimpsed: BTreeMap<usize, Outcome>,
    culprits: BTreeSet<usize>,
    /// The longest that the search has waited for an answer of a sound process.
    longest_wait: Duration,
    /// The unsound process that the latest search is for.
    searched_for: Option<BatchFailure>,
}

impl Ledger {
    pub(super) fn new(len: usize) -> Self {
        Self { len, ..Self::default() }
    }

    /// The queries that still share the batch's process.
    pub(super) fn members(&self) -> Vec<usize> {
        self.without_culprits(0..self.len)
    }

    pub(super) fn without_culprits(&self, indices: impl Iterator<Item = usize>) -> Vec<usize> {
        indices.filter(|index| !self.culprits.contains(index)).collect()
    }

    pub(super) fn add_culprit(&mut self, index: usize) {
        self.culprits.insert(index);
    }

    pub(super) fn has_culprit(&self, indices: &[usize]) -> bool {
        indices.iter().any(|index| self.culprits.contains(index))
    }

    pub(super) fn drop_queries_after(&mut self, index: usize) {
        self.len = self.len.min(index + 1);
    }

    /// Gives whether this is the batch's first search.
    pub(super) fn begin_search(&mut self, failure: &BatchFailure) -> bool {
        self.searched_for.replace(failure.clone()).is_none()
    }

    pub(super) fn note(&mut self, index: usize, outcome: Outcome) {
        let keeps_earlier = self.seen.get(&index).is_some_and(|earlier| {
            !outcome.had_own_process() && (earlier.had_own_process() || earlier.failed())
        });
        if !keeps_earlier {
            self.seen.insert(index, outcome);
        }
    }

    pub(super) fn glimpse(&mut self, index: usize, outcome: Outcome) {
        self.glimpsed.insert(index, outcome);
    }

    pub(super) fn forget_glimpses(&mut self) {
        self.glimpsed.clear();
    }

    /// How the query has been seen to fail, if it has.
    pub(super) fn failure(&self, index: usize) -> Option<&Outcome> {
        self.seen.get(&index).filter(|outcome| outcome.failed())
    }

    pub(super) fn note_wait(&mut self, wait: Duration) {
        self.longest_wait = self.longest_wait.max(wait);
    }

    pub(super) fn longest_wait(&self) -> Duration {
        self.longest_wait
    }

    /// Puts the culprits' outcomes in their places among those of the members.
    pub(super) fn with_culprits(mut self, of_members: Vec<Outcome>) -> Vec<Outcome> {
        if self.culprits.is_empty() {
            return of_members;
        }
        let mut of_members = of_members.into_iter();
        let outcome_at = |index| {
            if self.culprits.contains(&index) {
                self.seen.remove(&index)
            } else {
                of_members.next()
            }
        };
        (0..self.len).map_while(outcome_at).collect()
    }

    pub(super) fn into_unsettled(mut self) -> Finding {
        let outcome_at = |index| self.seen.remove(&index).or(self.glimpsed.remove(&index));
        let seen = (0..self.len).map(outcome_at).collect();
        Finding::Unsettled { seen, unexplained: self.searched_for }
    }
}
