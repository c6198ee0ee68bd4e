//! `pots report`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use super::report_flags::ReportFlags;
use super::{cases, tell};
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::words::{Cause, saved};
use crate::program::baseline::{Baseline, Change, DEFAULT_TIMEOUT};
use crate::program::files::{self, stdout_failed};
use crate::program::outcome::{Mode, Origin, Outcome};
use crate::program::report::{Conclusion, Report, RunKind};

/// Report on a saved run, or on what changed between two
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A run saved by pots test --save-baseline (- is stdin)
    file: PathBuf,
    /// Print only the queries that failed, or have this verdict or change, ready for --input
    #[arg(long, value_name = "WHICH", conflicts_with_all = ["format", "max_failures"])]
    #[arg(value_parser = PossibleValuesParser::new(listable()))]
    list: Option<String>,
    /// Print a line for each query: the query, its verdict and its answer in short
    #[arg(long, conflicts_with_all = ["list", "baseline", "format", "max_failures"])]
    each: bool,
    #[command(flatten)]
    reporting: ReportFlags,
}

const EXAMPLES: &str = "\
Examples:
  pots report new.pots --baseline old.pots
  git show HEAD:./solver.pots | pots report solver.pots --baseline -
  pots report new.pots --list failed | pots test --input - ./solver";

const FAILED: &str = "failed";

fn listable() -> impl Iterator<Item = &'static str> {
    [FAILED].into_iter().chain(Verdict::ALL.map(Verdict::name)).chain(Change::ALL.map(Change::name))
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let old = self.reporting.load_baseline(Some(&self.file))?;
        let run = Baseline::load(&self.file)?;
        if self.each {
            print_each(&run).map_err(stdout_failed)?;
            return Ok(ExitCode::SUCCESS);
        }

        let old = self.reporting.index(old.as_ref(), run.problem)?;
        let other_timeout = old.as_ref().map(|old| old.timeout).filter(|&it| it != run.timeout);
        let comparison = self.reporting.comparison(old, RunKind::Saved(run.mode), Some(&self.file));
        let mut report = self.reporting.report(run.problem, comparison, run.queries().len());
        if let Some(old) = other_timeout {
            let [old, new] = [old, run.timeout].map(|it| it.as_secs_f64());
            report.remarks.push(format!("The timeout is now {new} s, and was {old} s."));
        }
        if let Some(wanted) = &self.list {
            self.print_list(wanted, &run, &mut report)?;
            return Ok(ExitCode::SUCCESS);
        }
        for (query, record) in run.entries() {
            report.add(query, outcome_of(record));
        }
        self.reporting.print(&report)?;
        let conclusion = if report.fails() { Conclusion::Failed } else { Conclusion::Passed };
        self.reporting.conclude(&report, conclusion)
    }

    /// `wanted` is one of the [`listable`] names.
    fn print_list(&self, wanted: &str, run: &Baseline, report: &mut Report) -> Result<()> {
        let is_change = Change::ALL.iter().any(|change| change.name() == wanted);
        ensure!(
            !is_change || self.reporting.baseline().is_some(),
            "to list a change, name the older run with --baseline"
        );
        let mut listed = Vec::new();
        for (query, record) in run.entries() {
            let verdict = record.verdict();
            let change = report.add(query, outcome_of(record));
            let is_wanted_failure = wanted == FAILED && verdict != Verdict::Accepted;
            if is_wanted_failure || wanted == verdict.name() || wanted == change.name() {
                listed.push(query);
            }
        }
        if let Some(warning) = report.nothing_shared() {
            tell(&format!("note: {warning}"));
        }
        // This is a query a line, which --input reads for any problem.
        cases::print(Problem::default(), &listed)
    }
}

fn outcome_of(record: Record) -> Outcome {
    Outcome::new(record, Cause::default(), Origin::Baseline)
}

fn print_each(run: &Baseline) -> io::Result<()> {
    // On stderr these leave stdout a line for each query, and git's textconv can still show them.
    if run.mode == Mode::Batch {
        tell("note: this run was in batches");
    }
    if run.timeout != DEFAULT_TIMEOUT {
        tell(&format!("note: this run had --timeout {}", run.timeout.as_secs_f64()));
    }
    let mut out = files::stdout();
    for (query, record) in run.entries() {
        saved::write_line(&mut out, run.problem, query, &record)?;
    }
    out.flush()
}
