//! The flags that shape a report, shared by `pots test` and `pots report`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::baseline::Baseline;
use crate::files;
use crate::report::{Options, Summary};

#[derive(clap::Args)]
#[command(next_help_heading = "Reporting")]
pub(super) struct Reporting {
    /// Compare with a saved run, and fail only on a regression or a new query that fails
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

impl Reporting {
    pub(super) fn load_baseline(&self) -> Result<Option<Baseline>> {
        self.baseline.as_deref().map(Baseline::load).transpose()
    }

    pub(super) fn options(&self) -> Options {
        Options {
            against: self.baseline.as_deref().map(files::name),
            strict: self.strict,
            is_json: self.format == Format::Json,
            max_failures: self.max_failures,
        }
    }
}

pub(super) fn print(summary: &Summary) -> Result<ExitCode> {
    match files::print_styled(&summary.render()) {
        // A reader that leaves early must not turn a failure into success.
        Err(error) if !files::is_closed_pipe(&error) => Err(error),
        _ => Ok(ExitCode::from(u8::from(summary.fails()))),
    }
}
