//! Many queries to one process, under one rule: a baseline holds only what a query does by itself.
//!
//! 1. A batch that is [sound](super::trial) gives its verdicts, once its [witnesses](witness) agree.
//! 2. Otherwise we search it for *culprits*: queries that are unsound alone. Each gets the verdict of
//!    its own process.
//! 3. The batch runs again without its culprits, as one process, so that they hide no leaked state.
//! 4. An unsound process with no culprit in it is a batch failure, and is all that the batch gives.
//!
//! Answers are told to the observer [as they come](live), but none is final until its batch is settled.
//!
//! Take the queries 1 to 64, and a solver that crashes on query 20 and on the 50th query of a process.
//! It prints its answers only at its end, so its output does not show where it stopped.
//!
//! | Step | Processes | Seen |
//! |---|---|---|
//! | 1 | 1-64 | Unsound |
//! | 2 | 1-8, 9-16, ..., 57-64 | Only 17-24 is unsound |
//! | 2 | 17, 18, ..., 24 | 20 crashes alone, so it is a culprit |
//! | 3 | 1-64 without 20 | Unsound |
//! | 2 | 1-8, 9-16, ..., 58-64 | All are sound |
//! | 4 | | 1-64 without 20 is a batch failure |
//!
//! Nothing here depends on another batch, so the verdicts are the same with any number of jobs.

mod culprits;
mod inquiry;
mod ledger;
mod live;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use self::inquiry::{Explanation, Inquiry};
use self::ledger::Ledger;
use super::allowance::Cost;
use super::shared::{Sound, Trial, Unsound};
use super::{Harness, Observer, Sighting, witness};
use crate::Query;
use crate::program::outcome::{BatchFailure, Outcome};

/// What became of a batch.
pub(super) enum Finding {
    Settled(Settled),
    Failure(Box<Unsound>),
    /// The run was halted first, or wants no more.
    Unsettled {
        /// For each query, what it had been seen to do.
        seen: Vec<Option<Outcome>>,
        /// The unsound process that was being looked into.
        unexplained: Option<BatchFailure>,
    },
}

impl Finding {
    pub(super) const NOTHING: Self = Self::Unsettled { seen: Vec::new(), unexplained: None };
}

pub(super) struct Settled {
    /// The outcomes of its queries in order, up to the last that is wanted.
    pub(super) outcomes: Vec<Outcome>,
    /// The indices of its witnesses.
    pub(super) witnesses: Vec<usize>,
}

/// Why the work on a batch breaks off.
enum Break {
    Failure(Box<Unsound>),
    /// A culprit is the last query that is wanted, so the queries after it have been dropped.
    Truncated,
    /// What has been seen goes up to the last query that is wanted.
    Enough,
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Break {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

/// How an attempt to run a batch as one process came out.
enum Attempt {
    /// The outcomes are those of the queries that are not culprits.
    Sound(Settled),
    CulpritsRemoved,
}

/// A batch that is being worked on. Its queries are named by their indices.
pub(super) struct Batch<'a> {
    harness: &'a Harness<'a>,
    observer: &'a dyn Observer,
    /// The index of its first query in the run.
    position: usize,
    queries: &'a [Query],
    /// How many witnesses it owes.
    quota: usize,
    ledger: Mutex<Ledger>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(
        harness: &'a Harness<'a>,
        observer: &'a dyn Observer,
        position: usize,
        queries: &'a [Query],
        quota: usize,
    ) -> Self {
        let ledger = Mutex::new(Ledger::new(queries.len()));
        Self { harness, observer, position, queries, quota, ledger }
    }

    pub(super) fn settle(self) -> Result<Finding> {
        let settled = self.attempt_until_sound();
        let ledger = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        match settled {
            Ok(Settled { outcomes, witnesses }) => Ok(Finding::Settled(Settled {
                outcomes: ledger.with_culprits(outcomes),
                witnesses,
            })),
            Err(Break::Failure(unsound)) => {
                self.observer.see_batch_failure(&unsound.failure);
                Ok(Finding::Failure(unsound))
            }
            Err(Break::Error(error)) if !self.harness.is_stopped() => Err(error),
            Err(_) => Ok(ledger.into_unsettled()),
        }
    }

    fn attempt_until_sound(&self) -> Result<Settled, Break> {
        let mut attempt = self.run_suspects().map(|()| Attempt::CulpritsRemoved);
        loop {
            match attempt {
                Ok(Attempt::Sound(settled)) => return Ok(settled),
                Ok(Attempt::CulpritsRemoved) | Err(Break::Truncated) => attempt = self.attempt(),
                Err(other) => return Err(other),
            }
        }
    }

    /// Runs the queries that are still in the batch as one process.
    fn attempt(&self) -> Result<Attempt, Break> {
        let members = self.ledger().members();
        let outcomes = match members[..] {
            [] => Vec::new(),
            [only] => vec![self.harness.alone(self.queries[only], self.harness.timeout)?],
            _ => match self.sound_process(&members)? {
                Some(sound) => sound.outcomes,
                None => return Ok(Attempt::CulpritsRemoved),
            },
        };
        let witnesses = self.hear_witnesses(&members, &outcomes)?;
        self.tell(&members, &outcomes);
        Ok(Attempt::Sound(Settled { outcomes, witnesses }))
    }

    /// Checks that some of the `members` that were accepted are also accepted alone, and gives those.
    fn hear_witnesses(&self, members: &[usize], outcomes: &[Outcome]) -> Result<Vec<usize>, Break> {
        let shared = members.iter().zip(outcomes).filter(|(_, outcome)| !outcome.had_own_process());
        let accepted = shared.filter(|(_, outcome)| !outcome.failed());
        let accepted = Vec::from_iter(accepted.map(|(&index, _)| index));
        self.check_against_search(&accepted)?;
        let quota = if self.harness.needs_witnesses() { self.quota } else { 0 };
        let is_listed = |&index: &usize| self.observer.is_listed(self.queries[index]);
        let witnesses = witness::choose(accepted, is_listed, quota);
        match self.harness.hear(&self.queries_at(&witnesses))? {
            Some(unsound) => Err(Break::Failure(unsound)),
            None => Ok(witnesses),
        }
    }

    /// A query that failed during the search for culprits is not excused by being `accepted` now.
    fn check_against_search(&self, accepted: &[usize]) -> Result<(), Break> {
        let ledger = self.ledger();
        for &index in accepted {
            if let Some(earlier) = ledger.failure(index) {
                return Err(Break::Failure(
                    self.harness.contradiction(self.queries[index], earlier),
                ));
            }
        }
        Ok(())
    }

    /// `None` if culprits have been found among the `members`.
    fn sound_process(&self, members: &[usize]) -> Result<Option<Sound>, Break> {
        let sound = match self.live_trial(members)? {
            Ok(sound) => {
                // A batch is allowed more than the timeout, but no query in it is.
                self.remove_culprits(&members[sound.in_time..])?;
                sound
            }
            // An inquiry times every query that it comes to.
            Err(unsound) => match Inquiry::new(self, members, unsound).conclude()? {
                Explanation::Culprits => return Ok(None),
                Explanation::NeededMore(sound) => sound,
            },
        };
        self.remove_varying(members, &sound);
        Ok((!self.ledger().has_culprit(members)).then_some(sound))
    }

    fn trial(&self, indices: &[usize], cost: Cost) -> Result<Trial> {
        let queries = self.queries_at(indices);
        self.harness.trial(&queries, self.harness.allowance_of_batch(&queries, cost))
    }

    fn queries_at(&self, indices: &[usize]) -> Vec<Query> {
        indices.iter().map(|&index| self.queries[index]).collect()
    }

    /// Keeps outcomes that are not final, and shows them to the observer.
    fn note(&self, indices: &[usize], outcomes: Vec<Outcome>) {
        self.tell(indices, &outcomes);
        let mut ledger = self.ledger();
        for (&index, outcome) in indices.iter().zip(outcomes) {
            ledger.note(index, outcome);
        }
    }

    fn tell(&self, indices: &[usize], outcomes: &[Outcome]) {
        let sightings = indices.iter().zip(outcomes).map(|(&index, outcome)| Sighting {
            position: self.position + index,
            query: self.queries[index],
            record: &outcome.record,
        });
        self.harness.tell(self.observer, &Vec::from_iter(sightings));
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
