//! A whole run: it is cut into portions for the jobs, and their outcomes are handed over in order.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;

use super::batch::{Batch, Finding, Settled};
use super::witness::{self, Reserve};
use super::{Harness, Observer, Sighting, Unsound};
use crate::Query;
use crate::program::outcome::{BatchFailure, Mode, Outcome};

/// A run goes in *waves*, and pauses after each. That bounds the outcomes that wait for a slow query.
/// These limits are for each job.
const MOST_QUERIES_IN_WAVE: usize = 64_000;
const MOST_PORTIONS_IN_WAVE: usize = 256;

/// How a run ended.
#[derive(Debug)]
pub(crate) enum End {
    /// It ran out of queries, or the caller wanted no more.
    Plain,
    /// It left some work unsettled. What had been seen by then was handed over, with gaps.
    Halted {
        /// The first unsound process that was being looked into.
        unexplained: Option<BatchFailure>,
    },
    BatchFailure {
        unsound: Box<Unsound>,
        /// Where that batch begins. No query from there on has been handed over. It is the end of
        /// the run if a witness failed after the last batch.
        position: usize,
    },
}

/// The queries that one job takes at a time: a batch, or a query by itself.
#[derive(Clone, Copy)]
struct Portion<'a> {
    /// The index of its first query in the run.
    position: usize,
    queries: &'a [Query],
}

impl Harness<'_> {
    /// Runs `queries[from..]`. Calls `accept` with each query and its outcome, in order, until it breaks.
    pub(crate) fn run(
        &self,
        queries: &[Query],
        from: usize,
        mode: Mode,
        observer: &dyn Observer,
        accept: &mut dyn FnMut(Query, Outcome) -> ControlFlow<()>,
    ) -> Result<End> {
        let portion_len = match mode {
            Mode::Alone => 1,
            Mode::Batch => self.batch_len,
        };
        let portions_per_job = (MOST_QUERIES_IN_WAVE / portion_len).min(MOST_PORTIONS_IN_WAVE);
        let positions = (from..).step_by(portion_len);
        let mut portions = positions
            .zip(queries[from..].chunks(portion_len))
            .map(|(position, queries)| Portion { position, queries });
        let work = |&portion: &Portion| match mode {
            _ if self.is_stopped() => Ok(Finding::NOTHING),
            Mode::Alone => self.settle_query(portion, observer),
            Mode::Batch => {
                let quota = witness::quota(portion.queries.len(), queries.len());
                Batch::new(self, observer, portion.position, portion.queries, quota).settle()
            }
        };

        let mut handover = Handover { accept, end: End::Plain, reserve: Reserve::default() };
        loop {
            let wave = Vec::from_iter(portions.by_ref().take(portions_per_job * self.jobs.total));
            if wave.is_empty() {
                return self.hear_reserve(&handover.reserve, queries.len());
            }
            let take = |&portion: &Portion, finding| handover.take(portion, finding);
            let flow = self.in_parallel(&wave, observer, work, take)?;
            if flow.is_break() || matches!(handover.end, End::Halted { .. }) {
                return Ok(handover.end);
            }
        }
    }

    fn hear_reserve(&self, reserve: &Reserve, run_len: usize) -> Result<End> {
        if !self.needs_witnesses() {
            return Ok(End::Plain);
        }
        match self.hear(&reserve.still_to_hear()) {
            Ok(None) => Ok(End::Plain),
            Ok(Some(unsound)) => Ok(End::BatchFailure { unsound, position: run_len }),
            Err(_) if self.is_stopped() => Ok(End::Halted { unexplained: None }),
            Err(error) => Err(error),
        }
    }

    fn settle_query(&self, portion: Portion, observer: &dyn Observer) -> Result<Finding> {
        let query = portion.queries[0];
        match self.alone(query, self.timeout) {
            Ok(outcome) => {
                let position = portion.position;
                self.tell(observer, &[Sighting { position, query, record: &outcome.record }]);
                Ok(Finding::Settled(Settled { outcomes: vec![outcome], witnesses: Vec::new() }))
            }
            Err(_) if self.is_stopped() => Ok(Finding::NOTHING),
            Err(error) => Err(error),
        }
    }
}

/// Gives the outcomes in each finding to the caller.
struct Handover<'a> {
    accept: &'a mut dyn FnMut(Query, Outcome) -> ControlFlow<()>,
    /// How the run ends, unless a later finding says otherwise.
    end: End,
    reserve: Reserve,
}

impl Handover<'_> {
    /// Breaks if no further finding is wanted.
    fn take(&mut self, portion: Portion, finding: Finding) -> ControlFlow<()> {
        let queries = portion.queries.iter().copied();
        match finding {
            Finding::Settled(Settled { outcomes, witnesses }) => {
                self.reserve.add(portion.queries, &outcomes, &witnesses);
                for (query, outcome) in queries.zip(outcomes) {
                    (self.accept)(query, outcome)?;
                }
            }
            Finding::Unsettled { seen, unexplained } => {
                if !matches!(self.end, End::Halted { unexplained: Some(_) }) {
                    self.end = End::Halted { unexplained };
                }
                for (query, outcome) in queries.zip(seen) {
                    if let Some(outcome) = outcome {
                        (self.accept)(query, outcome)?;
                    }
                }
            }
            Finding::Failure(unsound) => {
                self.end = End::BatchFailure { unsound, position: portion.position };
                return Break(());
            }
        }
        Continue(())
    }
}
