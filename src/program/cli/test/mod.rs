//! `pots test`.

mod follow_up;
mod progress;
mod stray_words;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use self::follow_up::follow_up;
use self::progress::Progress;
use super::report_flags::ReportFlags;
use super::selection_flags::{DEFAULT_SELECTION, SelectionFlags};
use super::{INTERRUPTED, tell};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::text::counted;
use crate::program::baseline::{Baseline, Destination, Saved, Update};
use crate::program::harness::{Executable, Harness, Mode};
use crate::program::queries::Selection;
use crate::program::report::Summary;
use crate::program::{files, interrupt};

/// A run that starts with this many timeouts is unlikely to have anything else.
const HOPELESS_TIMEOUTS: u64 = 8;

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
    /// The time allowed for a query
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_timeout)]
    #[arg(allow_negative_numbers = true)]
    timeout: Duration,
    /// Stop at the first failure in the order of the queries
    #[arg(long)]
    fail_fast: bool,
    /// Go on even if the first 8 queries all time out
    #[arg(long)]
    keep_going: bool,
    /// Save the verdicts and answers, to compare a later run with
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    /// The solver and its arguments; the flags of pots go before it
    #[arg(trailing_var_arg = true, required = true)]
    solver: Vec<OsString>,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reporting: ReportFlags,
}

const EXAMPLES: &str = "\
Examples:
  pots test ./solver
  pots test --batch --suite all --save-baseline solver.pots python3 solver.py
  pots test --batch --baseline solver.pots python3 solver.py";

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        stray_words::notes(&self.solver).iter().for_each(|note| tell(note));
        let old = self.reporting.load_baseline(self.selection.reads_stdin())?;
        let saved_queries = || Some(Selection::Saved(old.as_ref()?.queries().into()));
        let selection = self.selection.named().or_else(saved_queries).unwrap_or(DEFAULT_SELECTION);
        let is_sparse = selection.is_sparse();
        let queries = selection.select(&self.selection.filter())?;
        let destination =
            self.save_baseline.as_deref().map(|it| self.destination(it)).transpose()?;
        let mut summary = self.reporting.summary(old, queries.len());

        let executable = Executable::new(self.solver.clone())?;
        let harness = Harness::new(&executable, self.timeout);
        let run = self.judge(&harness, &queries, &mut summary)?;
        summary.resources.memory = executable.peak_memory();
        let gave_up = run.is_none() && self.is_hopeless(&summary);
        let shrinks = is_sparse && summary.fails() && !gave_up;
        let followed = follow_up(&mut summary, &harness, &queries, &self.solver, shrinks);
        drop(executable);

        let status = self.reporting.print(&summary)?;
        tell(&summary.resources.to_string());
        if gave_up {
            tell(&format!(
                "Stopped because the first {HOPELESS_TIMEOUTS} queries all timed out. If the \
                 solver is only slow, raise --timeout; --keep-going runs the rest."
            ));
        }
        let is_interrupted = interrupt::has_come();
        if !is_interrupted {
            followed?;
        }
        if let Some(destination) = destination {
            save(&destination, run.filter(|_| !is_interrupted))?;
        }
        Ok(if is_interrupted { ExitCode::from(INTERRUPTED) } else { status })
    }

    fn destination<'a>(&self, path: &'a Path) -> Result<Destination<'a>> {
        let is_compared = self.reporting.baseline().is_some_and(|old| files::is_same(old, path));
        Destination::new(path, if is_compared { Update::Merge } else { Update::Replace })
    }

    /// Gives `None` if the run is cut short, and otherwise its records if they are to be saved.
    fn judge(
        &self,
        harness: &Harness,
        queries: &[Query],
        summary: &mut Summary,
    ) -> Result<Option<Baseline>> {
        let mode = if self.batch { Mode::Batch } else { Mode::Alone };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.jobs.map_or_else(cores, usize::from);
        let (mut bar, mut run) = (Progress::new(queries.len()), Baseline::default());
        let flow = harness.run(
            queries,
            mode,
            jobs,
            |done| bar.advance(done),
            |index, outcome| {
                if self.save_baseline.is_some() {
                    run.push(queries[index], &outcome.record);
                }
                summary.add(index, queries[index], outcome);
                let gives_up = self.is_hopeless(summary) && index + 1 < queries.len();
                if gives_up || (self.fail_fast && summary.fails()) {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            },
        )?;
        Ok(flow.is_continue().then_some(run))
    }

    fn is_hopeless(&self, summary: &Summary) -> bool {
        let needs_all = self.keep_going
            || self.save_baseline.is_some()
            || self.reporting.baseline().is_some()
            || self.reporting.is_json();
        !needs_all
            && summary.count(Verdict::Timeout) == HOPELESS_TIMEOUTS
            && summary.total() == HOPELESS_TIMEOUTS
    }
}

fn save(destination: &Destination, run: Option<Baseline>) -> Result<()> {
    let name = files::name(destination.path());
    let Some(run) = run else {
        tell(&format!("The run was cut short, so {name} was not saved."));
        return Ok(());
    };
    let remark = match destination.save(run)? {
        Saved::Kept(0) | Saved::Dropped(0) => String::new(),
        Saved::Kept(count) => {
            format!(" It keeps {} that this run left out.", counted(count, "query"))
        }
        Saved::Dropped(count) => format!(
            " This drops {} that it had; with --baseline {name} as well, a run is merged in.",
            counted(count, "query")
        ),
        Saved::OverDamagedFile => " The file there was damaged, and is replaced.".into(),
    };
    tell(&format!("Saved the baseline {name}.{remark}"));
    Ok(())
}
