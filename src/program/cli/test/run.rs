//! The counted run: from queries to a summary and the records to save.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};

use super::hopeless::{Hopeless, Signs};
use super::progress::Progress;
use crate::Query;
use crate::program::baseline::Baseline;
use crate::program::cli::tell;
use crate::program::harness::{AnswersOneQuery, Harness, Mode, Schedule};
use crate::program::outcome::Outcome;
use crate::program::report::Summary;

pub(super) struct Run<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) queries: &'a [Query],
    pub(super) mode: Mode,
    pub(super) jobs: usize,
    /// If it stops at its first failure: the queries whose failure a baseline excuses.
    pub(super) fails_fast_but_for: Option<BTreeSet<Query>>,
    pub(super) may_give_up: bool,
    pub(super) may_suggest_batches: bool,
    pub(super) keeps_records: bool,
}

impl Run<'_> {
    /// Gives the records, and the reason if it gave up.
    pub(super) fn judge(&mut self, summary: &mut Summary) -> Result<(Baseline, Option<Hopeless>)> {
        match self.attempt(summary) {
            // This error comes before the first outcome, so the summary is still empty.
            Err(error) if error.is::<AnswersOneQuery>() && self.mode == Mode::BatchIfAble => {
                tell(&format!("note: {error}, so each query gets a process of its own"));
                self.mode = Mode::Alone;
                self.attempt(summary)
            }
            Err(error) if error.is::<AnswersOneQuery>() => Err(anyhow!(
                "{error}; --batch needs one that reads until the end of its input, so leave it out"
            )),
            ended => ended,
        }
    }

    fn attempt(&self, summary: &mut Summary) -> Result<(Baseline, Option<Hopeless>)> {
        let Self { harness, queries, mode, jobs, fails_fast_but_for: excused, .. } = self;
        let stops_at_failure_of = &|query| excused.as_ref().is_some_and(|it| !it.contains(&query));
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
            match hopeless.is_some() || (excused.is_some() && summary.fails()) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        harness.run(queries, &schedule, |outcomes| bar.add(outcomes), accept)?;
        Ok((records, hopeless))
    }

    /// Whether it has several processes at once.
    pub(super) fn overlaps(&self) -> bool {
        self.jobs > 1 && self.queries.len() > self.harness.queries_per_process(self.mode)
    }
}
