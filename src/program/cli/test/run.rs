//! The counted run: from queries to a report and the records to save.

use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Result, ensure};

use super::stop::Explanation;
use super::watch::Watch;
use crate::Query;
use crate::program::baseline::Baseline;
use crate::program::harness::{End, Harness, Observer, Unsound};
use crate::program::interrupt;
use crate::program::outcome::{BatchFailure, Fault, Mode, Origin, Outcome};
use crate::program::report::Report;
use crate::text::counted;

/// After a batch failure each query gets a process of its own, if no more than this many are left.
const MOST_AFTER_BATCH_FAILURE: usize = 2000;

pub(super) struct Run<'a> {
    harness: &'a Harness<'a>,
    queries: &'a [Query],
    watch: Watch<'a>,
    counter: Counter<'a>,
}

/// Takes each query's final outcome.
struct Counter<'a> {
    report: &'a mut Report,
    /// `None` if the run is not to be saved.
    records: Option<Baseline>,
    /// A batch failure that is still to be counted against its last query.
    uncounted: Option<BatchFailure>,
}

impl Counter<'_> {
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
}

impl<'a> Run<'a> {
    pub(super) fn new(
        harness: &'a Harness<'a>,
        queries: &'a [Query],
        watch: Watch<'a>,
        report: &'a mut Report,
        records: Option<Baseline>,
    ) -> Self {
        Self { harness, queries, watch, counter: Counter { report, records, uncounted: None } }
    }

    /// Gives the records, if they are wanted and the run is whole.
    pub(super) fn judge(mut self, mode: Mode) -> Result<Option<Baseline>> {
        let mut end = self.judge_from(0, mode)?;
        if let End::BatchFailure { unsound, position } = end {
            end = self.go_on_after(&unsound, position)?;
        }

        let is_each_counted = self.counter.report.total() == self.queries.len() as u64;
        if matches!(end, End::Plain) && is_each_counted {
            return Ok(self.counter.records);
        }

        let remark = self.remark_on_early_stop();
        let report = self.counter.report;
        report.is_cut_short = true;
        report.remarks.push(remark);
        if let End::Halted { unexplained: Some(failure) } = &end
            && interrupt::has_come()
        {
            let queries = counted(failure.input.len() as u64, "query");
            let seen = failure.cause.in_one_line();
            report.remarks.push(format!("It was looking into a process of {queries}: {seen}."));
        }
        Ok(None)
    }

    /// No other line of the report says that the run stopped early.
    fn remark_on_early_stop(&self) -> String {
        let plain = |when: &str| Explanation { when: when.into(), advice: None };
        let Explanation { when, advice } = match self.watch.explain_halt() {
            _ if interrupt::has_come() => plain("at an interrupt"),
            Some(explanation) => explanation,
            None if self.counter.report.batch_failure.is_some() => plain("at the batch failure"),
            None => plain("for --fail-fast"),
        };
        let selected = counted(self.queries.len() as u64, "query");
        let remark = format!("Stopped early, {when}, in a run of {selected}.");
        match advice {
            Some(advice) => format!("{remark} {advice}"),
            None => remark,
        }
    }

    fn judge_from(&mut self, position: usize, mode: Mode) -> Result<End> {
        self.harness.run(self.queries, position, mode, &self.watch, &mut |query, outcome| {
            let is_last_wanted = self.watch.is_last_wanted(query, &outcome.record);
            self.counter.count(query, outcome);
            if is_last_wanted { Break(()) } else { Continue(()) }
        })
    }

    /// Reports a batch failure. In a small run the queries from its `position` on then get a process
    /// each, so that the report still shows every bug.
    fn go_on_after(&mut self, unsound: &Unsound, position: usize) -> Result<End> {
        let failure = match self.look_into(unsound) {
            Ok(failure) => failure,
            Err(_) if interrupt::has_come() => unsound.failure.clone(),
            Err(error) => return Err(error),
        };
        self.counter.records = None;
        self.counter.report.batch_failure = Some(failure.clone());
        let left = self.queries.len() - position;
        if left == 0 {
            return Ok(End::Plain);
        }
        self.counter.uncounted = Some(failure);
        self.watch.rewind(position);

        let mut end = End::Plain;
        if !self.watch.rule.fails_fast && left <= MOST_AFTER_BATCH_FAILURE {
            end = self.judge_from(position, Mode::Alone)?;
        }
        if let Some(failure) = self.counter.uncounted.take() {
            self.counter.report.add(failure.last_query(), outcome_of(failure));
        }
        Ok(end)
    }

    /// The failure with its shortest input. Fails if the solver was never meant for batches.
    fn look_into(&self, unsound: &Unsound) -> Result<BatchFailure> {
        let failure = self.harness.shortened(unsound)?;
        let may_take_one_query = !self.harness.problem.statement().requires_batches();
        ensure!(
            !(may_take_one_query && self.harness.answers_only_its_first(&failure)?),
            "the solver answers only its first query, and batches need one that reads until the end \
             of its input; make it fit with `pots generate adapter`, or use --no-batch"
        );
        Ok(failure)
    }
}

/// How a batch failure counts against its last query.
fn outcome_of(BatchFailure { verdict, cause, .. }: BatchFailure) -> Outcome {
    Outcome::unfinished(Fault { verdict, cause }, Origin::BatchFailure)
}
