//! `pots test`: select, run, report, save.

mod follow_up;
mod judge;
mod progress;
mod reproduce;
mod run;
mod save;
mod solver_words;
mod stop;
mod tally;
mod task;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use self::solver_words::Words;
use self::task::Task;
use super::report_flags::{COMPARED, ReportFlags};
use super::selection_flags::SelectionFlags;
use super::{ProblemFlag, tell};
use crate::program::baseline::{Destination, TIMEOUTS, Terms};
use crate::program::interrupt;
use crate::program::report::{Conclusion, Report};

/// Run a solver on many queries, judge its answers, and see what has changed
///
/// The solver is started directly, with no shell. It reads `A B C` from stdin and prints its answer
/// to stdout. It runs with your rights: this is no sandbox.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Give each process many queries, for a solver that reads until the end of its input
    #[arg(long)]
    batch: bool,
    /// Give each process one query, even if the baseline or the problem has batches
    #[arg(long, conflicts_with = "batch")]
    no_batch: bool,
    /// How many processes to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The time allowed for a query [default: the baseline's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    #[arg(allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Stop at the first failure in the order of the queries
    #[arg(long)]
    fail_fast: bool,
    /// Go on after 10 timeouts or floods, and for longer than 30 s after a failure
    #[arg(long)]
    keep_going: bool,
    /// Save the run, to compare a later one with. A file that exists is also the default --baseline,
    /// and the run is merged into it unless it fails against it
    #[arg(long, value_name = "FILE", group = COMPARED)]
    save_baseline: Option<PathBuf>,
    /// Save even if the run fails against that file, accepts nothing or fails only by chance; with
    /// --no-batch, drop the file's batching
    #[arg(long, requires = "save_baseline")]
    force: bool,
    /// The solver and its arguments. The flags of pots go before it; after -- any word is the solver's
    #[arg(trailing_var_arg = true, required = true)]
    solver: Vec<OsString>,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reporting: ReportFlags,
}

const EXAMPLES: &str = "\
Examples:
  pots test ./solver
  pots test --batch --suite all --save-baseline solver.pots python3 solver.py
  pots test --baseline solver.pots python3 solver.py";

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a number of seconds from 0.001 to 1000000";
    let seconds: f64 = text.parse().map_err(|_| EXPECTED)?;
    let timeout = Duration::from_millis((seconds * 1e3).round() as u64);
    if TIMEOUTS.contains(&timeout) { Ok(timeout) } else { Err(EXPECTED) }
}

impl Args {
    pub(super) fn run(mut self) -> Result<ExitCode> {
        Words::new(&self.solver).check()?;
        let task = self.select()?;
        let destination = self.destination(&task)?;

        let (mut report, records) = self.judge(&task, destination.as_ref())?;

        let out_of_date = self.baseline_left_out_of_date(&report);
        report.remarks.extend(out_of_date.map(|baseline| save::reminder(baseline, &self.solver)));
        self.reporting.print(&report)?;
        tell(&report.resources.to_string());

        if interrupt::has_come() && !report.is_cut_short {
            tell("Interrupted: the report has only what was seen by then.");
        }
        let is_refused = match &destination {
            Some(destination) => !save::save(destination, records)?,
            None => false,
        };

        let conclusion = if interrupt::has_come() {
            Conclusion::Interrupted
        } else if report.fails() || is_refused {
            Conclusion::Failed
        } else if out_of_date.is_some() {
            Conclusion::OutOfDate
        } else {
            Conclusion::Passed
        };
        self.reporting.conclude(&report, conclusion)
    }

    /// The baseline, if it lists a failure that is fixed and this run is not saved to it.
    fn baseline_left_out_of_date(&self, report: &Report) -> Option<&Path> {
        let baseline = self.reporting.baseline()?;
        let is_saved_to =
            self.save_baseline.as_ref().is_some_and(|path| save::would_replace(path, baseline));
        (report.outdates_baseline() && !report.fails() && !is_saved_to).then_some(baseline)
    }

    fn destination(&self, task: &Task) -> Result<Option<Destination<'_>>> {
        let Some(path) = &self.save_baseline else { return Ok(None) };
        let terms = match (self.force, self.no_batch) {
            (true, true) => Terms::ForceWithoutBatches,
            (true, false) => Terms::Force,
            (false, _) => Terms::Tighten(self.reporting.strictness()),
        };
        Destination::new(path, terms, task.problem, &task.queries).map(Some)
    }
}
