//! Saves a run and says what that did to the file, or says why it should be saved.

use std::path::Path;

use anyhow::Result;

use crate::program::baseline::{Baseline, Destination, Saved};
use crate::program::cli::tell;
use crate::program::report::Report;
use crate::program::{command_line, files};
use crate::text::counted;

/// `run` is `None` if it was cut short. Returns whether the file now holds the run.
pub(super) fn save(
    destination: &Destination,
    run: Option<Baseline>,
    report: &Report,
) -> Result<bool> {
    let name = files::name(destination.path);
    let Some(run) = run.filter(|_| report.batch_failure.is_none()) else {
        let why =
            if report.batch_failure.is_some() { "has a batch failure" } else { "was cut short" };
        tell(&format!("The run {why}, so {name} was not saved."));
        return Ok(false);
    };
    let saved = destination.save(&run)?;
    tell(&match saved {
        Saved::Written => format!("Saved the baseline {name}."),
        Saved::Unchanged => format!("The baseline {name} is up to date."),
        Saved::Refused { count, first } => format!(
            "{name} was not saved, since the run fails against it on {}, first on {first}. \
             To accept that, add --force.",
            counted(count, "query")
        ),
    });
    Ok(!matches!(saved, Saved::Refused { .. }))
}

/// For a run that does not save, though `baseline` lists a failure that is gone.
pub(super) fn reminder(baseline: &Path) -> String {
    let how = if files::can_be_read_again(baseline) {
        let mut words = Vec::from_iter(std::env::args_os());
        words.splice(2..2, ["--save-baseline".into(), baseline.into()]);
        command_line::of(&words)
    } else {
        "add --save-baseline FILE".into()
    };
    format!("The baseline is out of date. To save this run: {how}")
}
