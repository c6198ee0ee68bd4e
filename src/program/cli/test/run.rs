//! The counted run: from queries to a summary and the records to save.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::hopeless::{Hopeless, Signs};
use super::progress::Progress;
use crate::Query;
use crate::program::baseline::Baseline;
use crate::program::harness::{AnswersOneQuery, Harness, Mode, Schedule};
use crate::program::outcome::Outcome;
use crate::program::report::Summary;

const CRASHES_IN_BATCHES: &str = "It crashes when it is given a second query, and the baseline has \
    batches. If it is now meant to take one query, add --no-batch.";

pub(super) struct Run<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) queries: &'a [Query],
    pub(super) mode: Mode,
    /// Whether a baseline shows that the solver used to take batches.
    pub(super) took_batches: bool,
    pub(super) jobs: usize,
    /// The queries whose failure a baseline excuses.
    pub(super) known_failures: BTreeSet<Query>,
    pub(super) fails_fast: bool,
    pub(super) may_give_up: bool,
    pub(super) may_suggest_batches: bool,
    pub(super) keeps_records: bool,
}

impl Run<'_> {
    /// Gives the records, and the reason if it gave up.
    pub(super) fn judge(
        &mut self,
        summary: &mut Summary,
        remarks: &mut Vec<String>,
    ) -> Result<(Baseline, Option<Hopeless>)> {
        let refusal: AnswersOneQuery = match self.attempt(summary) {
            Err(error) => error.downcast()?,
            ended => return ended,
        };
        // That error comes before the first outcome, so the summary is still empty.
        if refusal.crash.is_some() && self.took_batches {
            remarks.push(CRASHES_IN_BATCHES.into());
            self.mode = Mode::BatchAlways;
        } else {
            bail!(
                "{refusal}; batches need one that reads until the end of its input, so use --no-batch"
            );
        }
        self.attempt(summary)
    }

    fn attempt(&self, summary: &mut Summary) -> Result<(Baseline, Option<Hopeless>)> {
        let Self { harness, queries, mode, jobs, known_failures, .. } = self;
        let stops_at_failure_of = &|query| self.fails_fast && !known_failures.contains(&query);
        let schedule = Schedule { mode: *mode, jobs: *jobs, stops_at_failure_of };
        let mut bar = Progress::of_run(queries.len(), self.may_suggest_batches);
        let mut records = Baseline::new(harness.problem, *mode != Mode::Alone);
        let (mut signs, mut hopeless) = (Signs::default(), None);
        let accept = |index: usize, outcome: Outcome| {
            if self.keeps_records {
                records.push(queries[index], &outcome.record);
            }
            if self.may_give_up {
                hopeless = signs.add(&outcome, harness, queries);
            }
            summary.add(index, queries[index], outcome);
            match hopeless.is_some() || (self.fails_fast && summary.fails()) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let progress = |start, outcomes: &[_]| bar.add(&queries[start..], outcomes, known_failures);
        harness.run(queries, &schedule, progress, accept)?;
        Ok((records, hopeless))
    }

    /// Whether it has several processes at once.
    pub(super) fn overlaps(&self) -> bool {
        self.jobs > 1 && self.queries.len() > self.harness.queries_per_process(self.mode)
    }
}
