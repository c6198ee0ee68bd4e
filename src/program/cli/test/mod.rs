//! `pots test`.

mod follow_up;
mod progress;
mod reproduce;
mod run;
mod save;
mod stop;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use self::follow_up::FollowUp;
use self::progress::Progress;
use self::run::Run;
use self::stop::{Save, StopRule};
use super::report_flags::ReportFlags;
use super::selection_flags::{DEFAULT_SELECTION, SelectionFlags};
use super::{INTERRUPTED, ProblemFlag, tell};
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::baseline::{Baseline, Destination, Index, Terms};
use crate::program::harness::{Executable, Harness, Mode};
use crate::program::queries::Selection;
use crate::program::report::Details;
use crate::program::{files, interrupt};

const OUT_OF_DATE: u8 = 3;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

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
    /// The time allowed for a query [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    #[arg(allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Stop at the first failure in the order of the queries
    #[arg(long)]
    fail_fast: bool,
    /// Go on after 10 timeouts
    #[arg(long)]
    keep_going: bool,
    /// Save the run, to compare a later one with. It is merged into a file that it does not fail against
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    /// Merge the run in even if it fails against that file; with --no-batch, drop the file's batching
    #[arg(long, requires = "save_baseline")]
    force: bool,
    /// The solver and its arguments; the flags of pots go before it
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
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        self.tell_of_stray_flag();
        let old =
            self.reporting.load_baseline(self.selection.input().is_some_and(files::is_stdin))?;
        let problem =
            self.problem.named.or(old.as_ref().map(|old| old.problem)).unwrap_or_default();
        let named = self.selection.named(problem)?;
        let saved_queries = || Some(Selection::Saved(old.as_ref()?.queries().into()));
        let selection = named.or_else(saved_queries).unwrap_or(DEFAULT_SELECTION);
        let is_sparse = selection.is_sparse();
        let queries = selection.select(problem, &self.selection.filter())?;
        let saves = self.save_baseline.is_some();
        let mut summary = self.reporting.summary(problem, old.as_ref(), queries.len())?;
        let destination = self.destination(problem, &queries)?;
        let mode = self.mode(problem, old.as_ref());
        self.tell_what_is_inherited(problem, mode);

        let executable = Executable::new(self.solver.clone())?;
        let harness = Harness::new(&executable, problem, self.timeout.unwrap_or(DEFAULT_TIMEOUT));
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let baseline = old.as_ref().map(Index::new);
        drop(old);
        let stop = StopRule {
            baseline: baseline.as_ref(),
            is_strict: self.reporting.is_strict(),
            fails_fast: self.fail_fast,
            keeps_going: self.keep_going || self.reporting.is_json(),
            save: match &destination {
                Some(it) => it.condition().map_or(Save::Always, Save::IfItPasses),
                None => Save::Never,
            },
            timeouts: 0,
        };
        let run = Run {
            harness: &harness,
            queries: &queries,
            jobs: self.jobs.map_or_else(cores, usize::from),
            stop,
            progress: Progress::new(queries.len()),
            records: saves.then(|| Baseline::new(problem, mode == Mode::Batch)),
        };
        let mut details = Details::default();
        let records = run.judge(mode, &mut summary)?;
        summary.resources.peak_bytes = executable.peak_memory();
        let follow_up = FollowUp {
            harness: &harness,
            solver: &self.solver,
            shrinks: is_sparse && summary.fails(),
        };
        let followed = follow_up.run(&mut summary, &mut details);
        drop(executable);
        let is_out_of_date = !saves && !summary.fails() && summary.outdates_baseline();
        let out_of_date = self.reporting.baseline().filter(|_| is_out_of_date);
        summary.remarks.extend(out_of_date.map(save::reminder));

        let mut status = self.reporting.print(&summary, &details)?;
        if is_out_of_date {
            status = ExitCode::from(OUT_OF_DATE);
        }
        tell(&summary.resources.to_string());
        let is_interrupted = interrupt::has_come();
        if let (Err(error), false) = (followed, is_interrupted) {
            tell(&format!("note: the failures could not be run again or shrunk: {error:#}"));
        }
        if let Some(destination) = destination {
            let is_whole = summary.total() == queries.len() as u64 && !is_interrupted;
            let run = match records {
                _ if summary.batch_failure.is_some() => Err("The run has a batch failure"),
                Some(records) if is_whole => Ok(records),
                _ => Err("The run was cut short"),
            };
            if !save::save(&destination, run)? {
                status = ExitCode::FAILURE;
            }
        }
        Ok(if is_interrupted { ExitCode::from(INTERRUPTED) } else { status })
    }

    /// One of our flags after the solver was probably not meant for it.
    fn tell_of_stray_flag(&self) {
        let ours = <Self as clap::Args>::augment_args(clap::Command::new("test"));
        let is_ours = |flag: &&str| ours.get_arguments().any(|arg| arg.get_long() == Some(flag));
        let flags = self.solver.iter().filter_map(|word| word.to_str()?.strip_prefix("--"));
        if let Some(flag) = flags.filter_map(|flag| flag.split('=').next()).find(is_ours) {
            tell(&format!(
                "note: --{flag} is passed to the solver; if it is meant for pots, put it before the solver"
            ));
        }
    }

    fn mode(&self, problem: Problem, old: Option<&Baseline>) -> Mode {
        let requires_batches = problem.statement().requires_batches();
        match self.batch || old.map_or(requires_batches, |old| old.is_batched) {
            _ if self.no_batch => Mode::Alone,
            false => Mode::Alone,
            true => Mode::Batch,
        }
    }

    fn tell_what_is_inherited(&self, problem: Problem, mode: Mode) {
        let asked = self.problem.or_default();
        let (own, mut inherited) =
            (settings(asked, self.mode(asked, None)), settings(problem, mode));
        inherited.retain(|&word| !(own.contains(&word) || self.no_batch && word == "--no-batch"));
        let overriding = match inherited.last() {
            None => return,
            Some(&"--batch") => "; --no-batch overrides",
            Some(&"--no-batch") => "; --batch overrides",
            Some(_) => "",
        };
        let name = self.reporting.baseline().map(files::name).unwrap_or_default();
        tell(&format!("note: using {}, as {name} did{overriding}", inherited.join(" ")));
    }

    fn destination(&self, problem: Problem, queries: &[Query]) -> Result<Option<Destination<'_>>> {
        let Some(path) = &self.save_baseline else { return Ok(None) };
        let terms = match self.force {
            true => Terms::Force { drops_batching: self.no_batch },
            false => Terms::Tighten { is_strict: self.reporting.is_strict() },
        };
        Destination::new(path, terms, problem, queries).map(Some)
    }
}

/// The flags that ask for this problem and this batching.
fn settings(problem: Problem, mode: Mode) -> Vec<&'static str> {
    let named = (problem != Problem::default()).then_some(["--problem", problem.name()]);
    let batching = match mode {
        Mode::Alone => problem.statement().requires_batches().then_some("--no-batch"),
        _ => Some("--batch"),
    };
    named.into_iter().flatten().chain(batching).collect()
}
