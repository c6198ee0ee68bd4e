//! The flags that shape a report, shared by `pots test` and `pots report`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::judge::problem::Problem;
use crate::program::baseline::{Baseline, Index};
use crate::program::files;
use crate::program::report::{Options, Report};

#[derive(clap::Args)]
#[command(next_help_heading = "Reporting")]
pub(super) struct ReportFlags {
    /// Compare with a saved run (- is stdin), and fail only on a regression or a new query that fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Also fail when an accepted answer has changed
    #[arg(long, requires = "baseline")]
    strict: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many of the smallest failures to list [default: 10 in JSON, none in text]
    #[arg(long, value_name = "N")]
    max_failures: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl ReportFlags {
    pub(super) fn baseline(&self) -> Option<&Path> {
        self.baseline.as_deref()
    }

    pub(super) fn is_strict(&self) -> bool {
        self.strict
    }

    pub(super) fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    pub(super) fn load_baseline(&self, is_stdin_taken: bool) -> Result<Option<Baseline>> {
        let is_clash = is_stdin_taken && self.baseline().is_some_and(files::is_stdin);
        ensure!(!is_clash, "only one file can be stdin, and - is given for two");
        self.baseline().map(Baseline::load).transpose()
    }

    /// The baseline, ready to be compared with a run of `problem`.
    pub(super) fn index(
        &self,
        old: Option<&Baseline>,
        problem: Problem,
    ) -> Result<Option<Arc<Index>>> {
        let Some((path, old)) = self.baseline().zip(old) else { return Ok(None) };
        let compared = old.check_problem(problem).map(|()| Some(Arc::new(Index::new(old))));
        compared.with_context(|| format!("cannot compare with {}", files::name(path)))
    }

    pub(super) fn report(
        &self,
        problem: Problem,
        old: Option<Arc<Index>>,
        selected: usize,
    ) -> Report {
        let (is_strict, is_json) = (self.strict, self.is_json());
        let max_failures = self.max_failures.unwrap_or(if is_json { 10 } else { 0 });
        let options = Options { problem, is_strict, is_json, max_failures };
        Report::new(options, self.baseline().map(files::name).zip(old), selected)
    }

    pub(super) fn print(&self, report: &Report) -> Result<()> {
        if let Some(warning) = report.nothing_shared().filter(|_| self.is_json()) {
            super::tell(&format!("note: {warning}"));
        }
        files::print_styled(&report.write())
    }
}
