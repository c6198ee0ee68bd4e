//! `pots cases`.

mod folder;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use self::folder::{ANSWER_EXTENSIONS, Folder};
use super::selection_flags::{DEFAULT_SELECTION, SelectionFlags};
use super::{INTERRUPTED, ProblemFlag, tell};
use crate::judge::problem::Problem;
use crate::program::files::{self, Staging, stdout_failed};
use crate::program::interrupt;
use crate::text::counted;
use crate::{Plan, Query};

/// The most steps that the answers in one directory may have together. That is about 1.8 GB, or
/// eight times the steps of the suite `all`.
const MAX_STEPS_WRITTEN: u64 = 200_000_000;

/// Print test queries, or write them with their answers for a judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Write an .in file and an answer file for each input of the problem into this directory
    #[arg(long)]
    dir: Option<PathBuf>,
    /// The extension of the answer files: out for oj, ans for Kattis
    #[arg(long, value_name = "EXT", value_parser = ANSWER_EXTENSIONS, default_value = "out")]
    #[arg(requires = "dir")]
    answer_ext: String,
    /// Overwrite files that exist
    #[arg(long, requires = "dir")]
    force: bool,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    selection: SelectionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pots cases --random 20 --seed 7
  pots cases --suite small --steps 6..10 --distinct
  pots cases --dir test
  pots cases --suite small --dir data/secret --answer-ext ans";

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let problem = self.problem.or_default();
        let selection = self.selection.named(problem)?.unwrap_or(DEFAULT_SELECTION);
        let queries = selection.select(problem, &self.selection.filter())?;
        match &self.dir {
            Some(dir) => self.write_files(problem, dir, &queries),
            None => print(problem, &queries).map(|()| ExitCode::SUCCESS),
        }
    }

    fn write_files(&self, problem: Problem, dir: &Path, queries: &[Query]) -> Result<ExitCode> {
        let statement = problem.statement();
        let plans = queries.iter().filter_map(|&query| crate::solve(query));
        let steps: u64 = if statement.lists_operations { plans.map(Plan::len).sum() } else { 0 };
        ensure!(
            steps <= MAX_STEPS_WRITTEN,
            "the answers have {steps} steps in all, over the limit of {MAX_STEPS_WRITTEN} for \
             --dir, so nothing was written; choose fewer queries or smaller pots"
        );
        let inputs = queries.chunks(statement.queries_per_input).collect();
        let folder = Folder { path: dir, problem, inputs, answer_extension: &self.answer_ext };
        if !self.force {
            folder.check_nothing_is_overwritten()?;
        }
        folder.check_no_older_case_stays()?;

        interrupt::catch()?;
        let mut staging = Staging::new(dir)?;
        for (number, queries) in (1..).zip(&folder.inputs) {
            staging.add(&folder.input(number), |out| problem.write_input(out, queries))?;
            staging.add(&folder.answer(number), |out| {
                queries.iter().try_for_each(|&query| problem.write_answer(out, crate::solve(query)))
            })?;
            if interrupt::has_come() {
                tell("Interrupted, so nothing was written.");
                return Ok(ExitCode::from(INTERRUPTED));
            }
        }
        staging.commit()?;
        tell(&format!("Wrote {} to {}.", counted(queries.len() as u64, "case"), files::name(dir)));
        Ok(ExitCode::SUCCESS)
    }
}

/// Prints queries as one input of `problem`.
pub(super) fn print(problem: Problem, queries: &[Query]) -> Result<()> {
    let mut out = files::stdout();
    problem.write_input(&mut out, queries).and_then(|()| out.flush()).map_err(stdout_failed)
}
