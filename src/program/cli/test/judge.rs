//! All that launches the solver: the counted run, and what follows it up.

use std::thread;

use anyhow::Result;

use super::Args;
use super::follow_up::FollowUp;
use super::progress::Progress;
use super::run::Run;
use super::save::ToSave;
use super::stop::{Save, Signs, StopRule};
use super::task::Task;
use super::watch::Watch;
use crate::Query;
use crate::judge::Verdict;
use crate::program::baseline::{Baseline, Destination};
use crate::program::cli::tell;
use crate::program::harness::{Executable, Harness};
use crate::program::interrupt;
use crate::program::outcome::Mode;
use crate::program::report::{Report, RunKind};

impl Args {
    /// The records are whole only if there is a `destination` for them.
    pub(super) fn judge(
        &self,
        task: &Task,
        destination: Option<&Destination>,
    ) -> Result<(Report, ToSave)> {
        let executable = Executable::new(self.solver.clone())?;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.jobs.map_or_else(cores, usize::from);
        let harness = Harness::new(&executable, task.problem, task.timeout, jobs);

        let baseline = task.baseline.clone();
        let comparison =
            self.reporting.comparison(baseline, RunKind::Live, self.reporting.baseline());
        let mut report = self.reporting.report(task.problem, comparison, task.queries.len());
        let records = destination.map(|_| Baseline::new(task.problem, task.mode, task.timeout));
        let may_advise_batches = task.mode == Mode::Alone && !self.no_batch;
        let progress = Progress::new(task.queries.len(), may_advise_batches);
        let watch = Watch::new(
            self.signs(task, destination),
            progress,
            destination.and_then(Destination::before),
        );
        let run = Run::new(&harness, &task.queries, watch, &mut report, records);
        let records = run.judge(task.mode)?;
        report.resources.peak_bytes = executable.peak_memory();

        // A file that exists refuses every new failure, so only a first save can be in doubt.
        let is_first_save = destination.is_some_and(|destination| destination.before().is_none());
        let unconfirmed = records.as_ref().filter(|_| is_first_save && !self.force);
        let mut follow_up = FollowUp::new(&harness, &self.solver);
        let followed_up = look_into_failures(&mut follow_up, &mut report, task, unconfirmed);
        let commands_added = follow_up.add_commands(&mut report);
        // After an error the report is still whole, but says less.
        if let Err(error) = followed_up.and(commands_added)
            && !interrupt::has_come()
        {
            tell(&format!("note: the failures could not be looked into: {error:#}"));
        }

        let erratic = unconfirmed.and_then(|_| follow_up.erratic().next());
        let records = match (records, erratic) {
            _ if report.batch_failure.is_some() => ToSave::BatchFailure,
            (None, _) => ToSave::CutShort,
            _ if interrupt::has_come() => ToSave::CutShort,
            (_, Some(query)) => ToSave::Erratic(query),
            (Some(records), None) => ToSave::Whole(records),
        };
        Ok((report, records))
    }

    fn signs<'a>(&self, task: &'a Task, destination: Option<&'a Destination>) -> Signs<'a> {
        let rule = StopRule {
            baseline: task.baseline.as_deref(),
            strictness: self.reporting.strictness(),
            fails_fast: self.fail_fast,
            keeps_going: self.keep_going || self.reporting.is_json(),
        };
        let save = match destination.map(Destination::before) {
            None => Save::Never,
            Some(_) if self.force => Save::Always,
            Some(None) => Save::IfAnyIsAccepted,
            Some(Some(file)) => Save::IfItPasses(file),
        };
        Signs::new(rule, save, task.queries.len())
    }
}

/// `unconfirmed` has the records, if they are about to become a new baseline.
fn look_into_failures(
    follow_up: &mut FollowUp,
    report: &mut Report,
    task: &Task,
    unconfirmed: Option<&Baseline>,
) -> Result<()> {
    follow_up.confirm_examples(report)?;
    // A busy machine can make any query time out, so it is not enough to confirm one of them.
    follow_up.rerun(unconfirmed.into_iter().flat_map(timeouts))?;
    // With a baseline, a smaller query that fails alike may have failed before the change too.
    if task.is_sparse && report.fails() && !report.is_about_change() {
        follow_up.shrink_examples(report)?;
    }
    Ok(())
}

fn timeouts(records: &Baseline) -> impl Iterator<Item = Query> {
    let timed_out = records.entries().filter(|(_, record)| record.verdict() == Verdict::Timeout);
    timed_out.map(|(query, _)| query)
}
