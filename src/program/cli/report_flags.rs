//! The flags that shape a report, shared by `pots test` and `pots report`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::judge::problem::Problem;
use crate::program::baseline::{Baseline, Index, Strictness};
use crate::program::report::{Comparison, Conclusion, Format, Options, Report, RunKind};
use crate::program::{command_line, files};

const OUT_OF_DATE: u8 = 3;

/// The group of flags that name a baseline to compare with.
pub(super) const COMPARED: &str = "compared";

#[derive(clap::Args)]
#[command(next_help_heading = "Reporting")]
#[command(group = clap::ArgGroup::new(COMPARED).multiple(true))]
pub(super) struct ReportFlags {
    /// Compare with a saved run (- is stdin), and fail only on a regression or a new query that fails
    #[arg(long, value_name = "FILE", group = COMPARED)]
    baseline: Option<PathBuf>,
    /// Also fail when a right answer has changed, or a known failure has another answer or verdict
    #[arg(long, requires = COMPARED)]
    strict: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: FormatName,
    /// How many of the smallest failures to list [default: 10 in JSON, none in text]
    #[arg(long, value_name = "N")]
    max_failures: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum FormatName {
    #[default]
    Text,
    Json,
}

impl ReportFlags {
    pub(super) fn baseline(&self) -> Option<&Path> {
        self.baseline.as_deref()
    }

    pub(super) fn compare_with(&mut self, baseline: PathBuf) {
        self.baseline = Some(baseline);
    }

    pub(super) fn strictness(&self) -> Strictness {
        if self.strict { Strictness::Strict } else { Strictness::Lenient }
    }

    pub(super) fn is_json(&self) -> bool {
        self.format == FormatName::Json
    }

    /// `other` is the file that the command reads besides.
    pub(super) fn load_baseline(&self, other: Option<&Path>) -> Result<Option<Baseline>> {
        let is_clash =
            other.is_some_and(files::is_stdin) && self.baseline().is_some_and(files::is_stdin);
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
        old.check_problem(problem)
            .with_context(|| format!("cannot compare with {}", files::name(path)))?;
        Ok(Some(Arc::new(Index::new(old))))
    }

    /// `old` is the baseline's index. The report will point to `known_failures` for those in full.
    pub(super) fn comparison(
        &self,
        old: Option<Arc<Index>>,
        run: RunKind,
        known_failures: Option<&Path>,
    ) -> Option<Comparison> {
        let readable = known_failures.filter(|path| files::can_be_read_again(path));
        let details =
            readable.map(|path| format!("pots report {}", command_line::word(path.as_ref())));
        Some(Comparison { name: files::name(self.baseline()?), old: old?, run, details })
    }

    pub(super) fn report(
        &self,
        problem: Problem,
        comparison: Option<Comparison>,
        selected: usize,
    ) -> Report {
        let max_failures = self.max_failures.unwrap_or(if self.is_json() { 10 } else { 0 });
        let format = match self.format {
            FormatName::Text => Format::Text,
            FormatName::Json => Format::Json,
        };
        let options = Options { problem, strictness: self.strictness(), format, max_failures };
        Report::new(options, comparison, selected)
    }

    pub(super) fn print(&self, report: &Report) -> Result<()> {
        if let Some(warning) = report.nothing_shared().filter(|_| self.is_json()) {
            super::tell(&format!("note: {warning}"));
        }
        files::print_styled(&report.write())
    }

    /// Call it last. A file or a pipe gets nothing, since it keeps the report's first line.
    pub(super) fn conclude(&self, report: &Report, conclusion: Conclusion) -> Result<ExitCode> {
        if io::stdout().is_terminal() && !self.is_json() {
            files::print_styled(&report.last_line(conclusion))?;
        }
        Ok(match conclusion {
            Conclusion::Passed => ExitCode::SUCCESS,
            Conclusion::Failed => ExitCode::FAILURE,
            Conclusion::OutOfDate => OUT_OF_DATE.into(),
            Conclusion::Interrupted => super::INTERRUPTED.into(),
        })
    }
}
