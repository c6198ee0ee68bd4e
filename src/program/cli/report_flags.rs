//! The flags that shape a report, shared by `pots test` and `pots report`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::judge::problem::Problem;
use crate::program::baseline::Baseline;
use crate::program::files;
use crate::program::report::{Details, Options, Summary};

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

    pub(super) fn summary(
        &self,
        problem: Problem,
        old: Option<&Baseline>,
        selected: usize,
    ) -> Result<Summary> {
        let old = self.baseline().map(files::name).zip(old);
        if let Some((name, old)) = &old {
            old.check_problem(problem).with_context(|| format!("cannot compare with {name}"))?;
        }
        let options = Options {
            problem,
            strict: self.strict,
            is_json: self.is_json(),
            max_failures: self.max_failures,
        };
        Ok(Summary::new(options, old, selected))
    }

    pub(super) fn print(&self, summary: &Summary, details: &Details) -> Result<ExitCode> {
        if let Some(warning) = summary.nothing_shared().filter(|_| self.is_json()) {
            super::tell(&format!("note: {warning}"));
        }
        match files::print_styled(&summary.write(details)) {
            // A reader that leaves early must not turn a failure into success.
            Err(error) if !files::is_closed_pipe(&error) => Err(error),
            _ => Ok(ExitCode::from(u8::from(summary.fails()))),
        }
    }
}
