//! The counted run: from queries to a report and the records to save.

use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Result, ensure};

use super::stop::Signs;
use super::watch::Watch;
use crate::Query;
use crate::program::baseline::Baseline;
use crate::program::harness::{End, Harness, Unsound};
use crate::program::interrupt;
use crate::program::outcome::{BatchFailure, Fault, Mode, Origin, Outcome};
use crate::program::report::Report;
use crate::text::counted;

/// After a batch failure each query gets a process of its own, if no more than this many are left.
const MOST_RUN_ALONE: usize = 2000;

pub(super) struct Run<'a> {
    harness: &'a Harness<'a>,
    report: &'a mut Report,
    /// `None` if the run is not to be saved.
    records: Option<Baseline>,
    /// It takes outcomes in the order of their queries, so that a run stops at the same query with any
    /// number of jobs.
    signs: Signs<'a>,
    /// A batch failure that is still to be counted against its last query.
    uncounted: Option<BatchFailure>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        harness: &'a Harness<'a>,
        report: &'a mut Report,
        records: Option<Baseline>,
        signs: Signs<'a>,
    ) -> Self {
        Self { harness, report, records, signs, uncounted: None }
    }

    /// Gives the records, if they are wanted and the run is whole.
    pub(super) fn judge(mut self, queries: &[Query], mode: Mode) -> Result<Option<Baseline>> {
        let watch = Watch::new(self.signs, queries.len());
        let mut end = self.judge_each(queries, mode, &watch)?;
        if let End::BatchFailure { unsound, rest } = end {
            end = self.go_on_after(&unsound, rest, &watch)?;
        }
        if let End::Halted { unexplained: Some(failure) } = &end
            && interrupt::has_come()
        {
            let queries = counted(failure.input.len() as u64, "query");
            let seen = failure.cause.in_one_line();
            let remark = format!("Interrupted while looking into a process of {queries}: {seen}.");
            self.report.remarks.push(remark);
        }

        let is_whole = matches!(end, End::Plain) && self.report.total() == queries.len() as u64;
        if !is_whole {
            self.report.remarks.extend(match end {
                End::Halted { .. } => watch.reason_for_halt(),
                _ => self.signs.reason_to_stop(),
            });
            self.report.is_cut_short = true;
        }
        Ok(self.records.filter(|_| is_whole))
    }

    fn judge_each<'q>(
        &mut self,
        queries: &'q [Query],
        mode: Mode,
        watch: &Watch,
    ) -> Result<End<'q>> {
        let harness = self.harness;
        harness.run(queries, mode, watch, &mut |query, outcome| {
            self.signs.add(query, &outcome.record);
            let is_last_wanted = self.signs.rule.is_last_wanted(query, &outcome.record);
            self.count(query, outcome);
            if is_last_wanted || self.signs.reason_to_stop().is_some() {
                Break(())
            } else {
                Continue(())
            }
        })
    }

    fn count(&mut self, query: Query, mut outcome: Outcome) {
        if let Some(records) = &mut self.records {
            records.push(query, &outcome.record);
        }
        // A query that fails by itself keeps its own verdict.
        let batch_failure = self.uncounted.take_if(|failure| failure.last_query() == query);
        if let Some(failure) = batch_failure.filter(|_| !outcome.failed()) {
            outcome = outcome_of(failure);
        }
        self.report.add(query, outcome);
    }

    /// Reports a batch failure. In a small run the `rest` of the queries then get a process each, so
    /// that the report still shows every bug.
    fn go_on_after<'q>(
        &mut self,
        unsound: &Unsound,
        rest: &'q [Query],
        watch: &Watch,
    ) -> Result<End<'q>> {
        let failure = match self.look_into(unsound) {
            Ok(failure) => failure,
            Err(_) if interrupt::has_come() => unsound.failure.clone(),
            Err(error) => return Err(error),
        };
        self.records = None;
        self.signs.rule_out_save();
        self.report.batch_failure = Some(failure.clone());
        if rest.is_empty() {
            return Ok(End::Plain);
        }
        self.uncounted = Some(failure);

        let mut end = End::Plain;
        if !self.signs.rule.fails_fast && rest.len() <= MOST_RUN_ALONE {
            end = self.judge_each(rest, Mode::Alone, watch)?;
        }
        if let Some(failure) = self.uncounted.take() {
            self.report.add(failure.last_query(), outcome_of(failure));
        }
        Ok(end)
    }

    /// The failure with its shortest input. Fails if the solver was never meant for batches.
    fn look_into(&self, unsound: &Unsound) -> Result<BatchFailure> {
        let failure = self.harness.shortened(unsound)?;
        let may_take_one_query = !self.harness.problem.statement().requires_batches();
        ensure!(
            !(may_take_one_query && self.harness.answers_only_its_first(&failure)?),
            "the solver answers only its first query; batches need one that reads until the end of \
             its input, so use --no-batch"
        );
        Ok(failure)
    }
}

/// How a batch failure counts against its last query.
fn outcome_of(BatchFailure { verdict, cause, .. }: BatchFailure) -> Outcome {
    Outcome::unfinished(Fault { verdict, cause }, Origin::BatchFailure)
}
