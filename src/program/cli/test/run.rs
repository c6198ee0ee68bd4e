//! The counted run: from queries to a report and the records to save.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::progress::Progress;
use super::stop::{Save, StopRule, TIMEOUTS_ALLOWED};
use crate::Query;
use crate::program::baseline::Baseline;
use crate::program::harness::{End, Harness, Mode};
use crate::program::outcome::{BatchFailure, Origin, Outcome};
use crate::program::report::Report;
use crate::text::counted;

/// After a batch failure each query gets a process of its own, if no more than this many are left.
const MOST_RUN_ALONE: usize = 2000;

pub(super) struct Run<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) queries: &'a [Query],
    pub(super) jobs: usize,
    pub(super) stop: StopRule<'a>,
    pub(super) progress: Progress,
    /// `None` if the run is not to be saved.
    pub(super) records: Option<Baseline>,
}

impl Run<'_> {
    /// Gives the records, if they are wanted.
    pub(super) fn judge(mut self, mode: Mode, report: &mut Report) -> Result<Option<Baseline>> {
        match self.judge_rest(mode, &mut None, report)? {
            End::Plain => {}
            End::BatchFailure(failure) => self.go_on_after(failure, report)?,
            End::Unexplained(BatchFailure { input, cause, .. }) => {
                let (queries, seen) = (counted(input.len() as u64, "query"), cause.in_one_line());
                let remark =
                    format!("Interrupted while looking into a process of {queries}: {seen}.");
                report.remarks.push(remark);
            }
        }
        if self.stop.has_had_enough_timeouts() && report.total() < self.queries.len() as u64 {
            report.remarks.push(format!(
                "It stopped after {TIMEOUTS_ALLOWED} timeouts. Raise --timeout if the solver is only \
                 slow, or add --keep-going."
            ));
        }
        Ok(self.records)
    }

    /// Counts a batch failure against its last query. The queries' own verdicts follow in a small
    /// run, so that it still shows every bug.
    fn go_on_after(&mut self, failure: BatchFailure, report: &mut Report) -> Result<()> {
        let may_take_one = !self.harness.problem.statement().requires_batches();
        ensure!(
            !(may_take_one && self.harness.answers_only_its_first(&failure)?),
            "the solver answers only its first query; batches need one that reads until the end of \
             its input, so use --no-batch"
        );
        (self.records, self.stop.save) = (None, Save::Never);
        let (done, last) = (report.total() as usize, failure.last_query());
        let at = self.queries[done..].iter().position(|&query| query == last);
        let index = done + at.expect("a batch holds only queries that are still to be judged");
        let outcome =
            Outcome::unfinished(failure.verdict, failure.cause.clone(), Origin::BatchFailure);
        self.progress.see(|| format!("{} on {last}, in a batch", failure.verdict));
        self.progress.advance(0, 0);
        report.batch_failure = Some(failure);

        let mut uncounted = Some((index, outcome));
        let is_small = self.queries.len() - done <= MOST_RUN_ALONE;
        if !self.stop.fails_fast && is_small {
            self.judge_rest(Mode::Alone, &mut uncounted, report)?;
        }
        if let Some((_, outcome)) = uncounted {
            report.add(last, outcome);
        }
        Ok(())
    }

    /// Judges the queries that `report` does not have yet. An `uncounted` batch failure takes the
    /// place of its query's outcome, unless that is a failure too.
    fn judge_rest(
        &mut self,
        mode: Mode,
        uncounted: &mut Option<(usize, Outcome)>,
        report: &mut Report,
    ) -> Result<End> {
        let (done, mut rule) = (report.total() as usize, self.stop);
        let queries = &self.queries[done..];
        let (bar, before) = (&mut self.progress, self.stop);
        let progress = |start, outcomes: &[Outcome]| {
            let failures = || queries[start..].iter().zip(outcomes).filter(|(_, it)| it.failed());
            if let Some((query, it)) =
                failures().find(|(query, it)| before.is_news(**query, &it.record))
            {
                bar.see(|| format!("{} on {query}", it.verdict()));
            }
            bar.advance(outcomes.len(), failures().count());
        };
        let accept = |at: usize, mut outcome: Outcome| {
            let (index, query) = (done + at, queries[at]);
            self.records.iter_mut().for_each(|records| records.push(query, &outcome.record));
            let stops = self.stop.is_met_by(query, &outcome.record);
            if let Some((_, failure)) = uncounted.take_if(|it| it.0 == index)
                && !outcome.failed()
            {
                outcome = failure;
            }
            report.add(query, outcome);
            if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let ends_run = move |query, record: &_| rule.is_met_by(query, record);
        self.harness.run(queries, (mode, self.jobs), ends_run, progress, accept)
    }
}
