//! *Witnesses*: queries that a batch accepted, and that also get a process of their own.
//!
//! A judge launches a process for each query, so there every query is the first of its process. In a
//! batch only one is. A solver that clears its arrays at the end of its loop can be right in a batch
//! and wrong at the judge, and a witness shows that.

use std::time::Duration;

use anyhow::Result;

use super::{Harness, Unsound, evidence};
use crate::Query;
use crate::program::outcome::{BatchFailure, Origin, Outcome};

/// A run has at least this many, unless it accepts fewer queries.
const IN_RUN: usize = 32;
/// A fix can mend every query, and a process for each would undo the gain of batches.
const MOST_LISTED_IN_BATCH: usize = 32;

/// Why the remaining witnesses are not run.
enum Objection {
    Failure(Box<Unsound>),
    Error(anyhow::Error),
}

impl Harness<'_> {
    /// A judge that gives batches itself needs none, except for the queries that are listed as failing.
    pub(super) fn needs_witnesses(&self) -> bool {
        !self.problem.statement().requires_batches()
    }

    /// Runs each witness alone. Gives the failure of the first that is not accepted.
    pub(super) fn hear(&self, witnesses: &[Query]) -> Result<Option<Box<Unsound>>> {
        let hear_one = |&query: &Query| {
            let alone = self.alone(query, self.timeout).map_err(Objection::Error)?;
            if !alone.failed() {
                return Ok(());
            }
            // One slow start fails a witness too, and then says nothing of what a judge would see.
            let again = self.alone(query, self.timeout).map_err(Objection::Error)?;
            let mut unsound = self.contradiction(query, &alone);
            unsound.failure.cause.add(if again.failed() {
                "Run again by itself, it failed again"
            } else {
                "Run again by itself, it passed"
            });
            Err(Objection::Failure(unsound))
        };
        match self.jobs.share(witnesses, hear_one) {
            Ok(_) => Ok(None),
            Err(Objection::Failure(unsound)) => Ok(Some(unsound)),
            Err(Objection::Error(error)) => Err(error),
        }
    }

    /// The batch failure for a query that a batch accepted, and that `failed` in another process.
    pub(super) fn contradiction(&self, query: Query, failed: &Outcome) -> Box<Unsound> {
        let fault = evidence::right_in_another_batch(query, failed);
        let input = match &failed.origin {
            Origin::Batch(queries) => &queries[..],
            _ => &[query],
        };
        Box::new(Unsound {
            failure: BatchFailure::new(input, fault),
            allowance: self.allowance(&[query], self.timeout),
            time: failed.time().unwrap_or(Duration::ZERO),
            outcomes: Vec::new(),
        })
    }
}

/// How many witnesses a batch owes. It is at least one.
pub(super) fn quota(batch_len: usize, run_len: usize) -> usize {
    (IN_RUN * batch_len).div_ceil(run_len)
}

/// The witnesses among a batch's `accepted` queries. Those that are listed as failing come first, since a
/// save would erase their failure. They may exceed the `quota`, which is just 1 in a long run.
pub(super) fn choose(
    accepted: Vec<usize>,
    is_listed: impl Fn(&usize) -> bool,
    quota: usize,
) -> Vec<usize> {
    let (listed, others): (Vec<_>, Vec<_>) = accepted.into_iter().partition(is_listed);
    let mut witnesses = spread(&listed, MOST_LISTED_IN_BATCH);
    witnesses.extend(spread(&others, quota.saturating_sub(witnesses.len())));
    witnesses
}

/// Cuts `items` into `count` equal stretches, and gives the middle of each. With fewer items it gives
/// them all.
fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|stretch| items[(2 * stretch + 1) * items.len() / (2 * count)]).collect()
}

/// A batch that accepts few queries cannot fill its quota. The run makes that up at its end.
#[derive(Default)]
pub(super) struct Reserve {
    heard: usize,
    /// Accepted queries that have had no process of their own.
    candidates: Vec<Query>,
}

impl Reserve {
    /// Takes a settled batch, and the indices of its witnesses.
    pub(super) fn add(&mut self, queries: &[Query], outcomes: &[Outcome], witnesses: &[usize]) {
        self.heard += witnesses.len();
        if self.heard + self.candidates.len() >= IN_RUN {
            return;
        }
        for (index, (&query, outcome)) in queries.iter().zip(outcomes).enumerate() {
            if !outcome.failed() && !outcome.had_own_process() && !witnesses.contains(&index) {
                self.candidates.push(query);
            }
        }
    }

    pub(super) fn still_to_hear(&self) -> Vec<Query> {
        spread(&self.candidates, IN_RUN.saturating_sub(self.heard))
    }
}
