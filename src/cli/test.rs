//! `pots test`.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::progress::Progress;
use super::reporting::Reporting;
use super::selection::Selection;
use super::{reproduce, tell};
use crate::Query;
use crate::baseline::Destination;
use crate::files;
use crate::harness::{Mode, Runner, Solver, is_interrupted};
use crate::report::{Case, Summary};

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
    /// How many processes to run at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The time allowed for a query; with --batch, for a wait without output
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_timeout)]
    #[arg(allow_negative_numbers = true)]
    timeout: Duration,
    /// Stop at the first failure in the order of the queries
    #[arg(long)]
    fail_fast: bool,
    /// Save the verdicts and answers, to compare a later run with
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    /// The solver and its arguments
    #[arg(last = true, required = true)]
    solver: Vec<OsString>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reporting: Reporting,
}

const EXAMPLES: &str = "\
Examples:
  pots test -- ./solver
  pots test --batch --suite all --save-baseline solver.pots -- python3 solver.py
  pots test --batch --baseline solver.pots -- python3 solver.py";

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let old = self.reporting.load_baseline()?;
        let queries = match &old {
            Some(old) if !self.selection.is_given() => old.queries.clone(),
            _ => self.selection.queries()?,
        };
        ensure!(!queries.is_empty(), "the input holds no query, so there is nothing to test");
        let mut destination = self.save_baseline.as_deref().map(Destination::new).transpose()?;
        let mut summary = Summary::new(self.reporting.options(), old, queries.len());

        let judged = self.judge(&queries, &mut summary, destination.as_mut());
        let is_whole = !is_interrupted() && judged?.is_continue();
        let saved = destination.filter(|_| is_whole).map(|it| it.save(&queries)).transpose();
        let status = super::reporting::print(&summary);
        if let Some(path) = &self.save_baseline {
            tell(&match saved? {
                Some(()) => format!("Saved the baseline {}.", files::name(path)),
                None => format!("The run was cut short, so {} was not saved.", files::name(path)),
            });
        }
        if is_interrupted() && !is_whole { Ok(ExitCode::from(130)) } else { status }
    }

    fn judge(
        &self,
        queries: &[Query],
        summary: &mut Summary,
        mut destination: Option<&mut Destination>,
    ) -> Result<ControlFlow<()>> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let solver = Solver::new(self.solver.clone(), self.timeout);
        let runner = Runner::new(solver, self.jobs.map_or_else(cores, usize::from))?;
        if let (true, &[first, second, ..]) = (self.batch, queries) {
            runner.solver.check_reads_many(first, second)?;
        }
        let mode = if self.batch { Mode::Batch } else { Mode::Alone };
        let mut bar = Progress::new(queries.len());
        let flow = runner.run(
            queries,
            mode,
            |done| bar.advance(done),
            |position, outcome| {
                if let Some(destination) = &mut destination {
                    destination.push(&outcome.record);
                }
                let mut case = Case::new(position, queries[position], outcome.record);
                (case.cause, case.shared_process) = (outcome.cause, outcome.shared_process);
                summary.add(case);
                if self.fail_fast && summary.fails() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        reproduce::annotate(summary, queries, &runner)?;
        Ok(flow)
    }
}
