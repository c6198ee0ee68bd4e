//! `pots report`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use super::cases;
use super::report_flags::ReportFlags;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::words::{Cause, saved};
use crate::program::baseline::{Baseline, Change};
use crate::program::files::{self, stdout_failed};
use crate::program::outcome::{Origin, Outcome};
use crate::program::report::RunKind;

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
  git show HEAD:solver.pots | pots report solver.pots --baseline -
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
            // On stderr this leaves stdout a line for each query, and git's textconv can still show it.
            if run.is_batched {
                super::tell("note: this run was in batches");
            }
            let mut out = files::stdout();
            let written = run
                .entries()
                .try_for_each(|(query, it)| saved::write_line(&mut out, run.problem, query, &it));
            return written
                .and_then(|()| out.flush())
                .map_err(stdout_failed)
                .map(|()| ExitCode::SUCCESS);
        }
        let wanted = self.list.as_deref();
        let is_change = Change::ALL.iter().any(|change| Some(change.name()) == wanted);
        ensure!(
            !is_change || old.is_some(),
            "to list a change, name the older run with --baseline"
        );

        let old = self.reporting.index(old.as_ref(), run.problem)?;
        let kind = RunKind::Saved { is_batched: run.is_batched };
        let comparison = self.reporting.comparison(old, kind, Some(&self.file));
        let mut report = self.reporting.report(run.problem, comparison, run.queries().len());
        let mut listed = Vec::new();
        for (query, record) in run.entries() {
            let verdict = record.verdict();
            let change =
                report.add(query, Outcome::new(record, Cause::default(), Origin::Baseline));
            let failed = (verdict != Verdict::Accepted).then_some(FAILED);
            if wanted.is_some()
                && [Some(verdict.name()), Some(change.name()), failed].contains(&wanted)
            {
                listed.push(query);
            }
        }
        if wanted.is_some() {
            report.nothing_shared().inspect(|warning| super::tell(&format!("note: {warning}")));
            // A query a line, which --input reads for any problem.
            return cases::print(Problem::default(), &listed).map(|()| ExitCode::SUCCESS);
        }
        self.reporting.print(&report).map(|()| u8::from(report.fails()).into())
    }
}
