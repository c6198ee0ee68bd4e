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
    pub(super) fn judge(
        &self,
        task: &Task,
        destination: Option<&Destination>,
    ) -> Result<(Report, ToSave)> {
        let executable = Executable::new(self.solver.clone())?;
        let harness = Harness::new(&executable, task.problem, task.timeout, self.jobs());

        let mut report = self.empty_report(task);
        let empty_records =
            destination.map(|_| Baseline::new(task.problem, task.mode, task.timeout));
        let watch = self.watch(task, destination);
        let run = Run::new(&harness, &task.queries, watch, &mut report, empty_records);
        let records = run.judge(task.mode)?;
        report.resources.peak_bytes = executable.peak_memory();

        let mut follow_up = FollowUp::new(&harness, &self.solver);
        let needs_confirming = self.is_plain_first_save(destination);
        let to_confirm = match &records {
            Some(records) if needs_confirming => timeouts(records),
            _ => Vec::new(),
        };
        look_into_failures(&mut follow_up, &mut report, task, to_confirm);

        let erratic = if needs_confirming { follow_up.first_erratic() } else { None };
        let to_save = what_to_save(records, &report, erratic);
        Ok((report, to_save))
    }

    fn jobs(&self) -> usize {
        match self.jobs {
            Some(jobs) => jobs.into(),
            None => thread::available_parallelism().map_or(1, usize::from),
        }
    }

    fn empty_report(&self, task: &Task) -> Report {
        let known_failures = self.reporting.baseline();
        let comparison =
            self.reporting.comparison(task.baseline.clone(), RunKind::Live, known_failures);
        self.reporting.report(task.problem, comparison, task.queries.len())
    }

    fn watch<'a>(&self, task: &'a Task, destination: Option<&'a Destination>) -> Watch<'a> {
        let rule = StopRule {
            baseline: task.baseline.as_deref(),
            strictness: self.reporting.strictness(),
            fails_fast: self.fail_fast,
            keeps_going: self.keep_going || self.reporting.is_json(),
        };
        let saved_to = destination.and_then(Destination::before);
        let save = match saved_to {
            _ if destination.is_none() => Save::Never,
            _ if self.force => Save::Always,
            Some(file) => Save::IfItPasses(file),
            None => Save::IfAnyIsAccepted,
        };
        let may_advise_batches = task.mode == Mode::Alone && !self.no_batch;
        let run_len = task.queries.len();
        Watch::new(
            Signs::new(rule, save, run_len),
            Progress::new(run_len, may_advise_batches),
            saved_to,
        )
    }

    /// Only such a save could keep a failure that was chance: a file that exists refuses a new one.
    fn is_plain_first_save(&self, destination: Option<&Destination>) -> bool {
        !self.force && destination.is_some_and(|destination| destination.before().is_none())
    }
}

/// A busy machine can make any query time out, so it is not enough to confirm one of these.
fn timeouts(records: &Baseline) -> Vec<Query> {
    let timed_out = records.entries().filter(|(_, record)| record.verdict() == Verdict::Timeout);
    timed_out.map(|(query, _)| query).collect()
}

/// After an error here the report is still whole, but says less.
fn look_into_failures(
    follow_up: &mut FollowUp,
    report: &mut Report,
    task: &Task,
    to_confirm: Vec<Query>,
) {
    let rerun = run_failures_again(follow_up, report, task, to_confirm);
    let commands_added = follow_up.add_commands(report);
    if let Err(error) = rerun.and(commands_added)
        && !interrupt::has_come()
    {
        tell(&format!("note: the failures could not be looked into: {error:#}"));
    }
}

fn run_failures_again(
    follow_up: &mut FollowUp,
    report: &mut Report,
    task: &Task,
    to_confirm: Vec<Query>,
) -> Result<()> {
    follow_up.confirm_examples(report)?;
    follow_up.rerun(to_confirm)?;
    // With a baseline, a smaller query that fails alike may have failed before the change too.
    if task.is_sparse && report.fails() && !report.is_about_change() {
        follow_up.shrink_examples(report)?;
    }
    Ok(())
}

/// `erratic` is a failure that passed when it was run again.
fn what_to_save(records: Option<Baseline>, report: &Report, erratic: Option<Query>) -> ToSave {
    if report.batch_failure.is_some() {
        return ToSave::BatchFailure;
    }
    let Some(records) = records else { return ToSave::CutShort };
    if interrupt::has_come() {
        return ToSave::CutShort;
    }
    match erratic {
        Some(query) => ToSave::Erratic(query),
        None => ToSave::Whole(records),
    }
}
