//! Saves a run and says what that did to the file, or says why it should be saved.

use std::ffi::OsString;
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
        Saved::NothingAccepted => format!(
            "{name} was not saved, since no query was accepted and it would pass any program. \
             To save it all the same, add --force."
        ),
        Saved::Refused { count, first } => format!(
            "{name} was not saved, since the run fails against it on {}, first on {first}. \
             To accept that, add --force.",
            counted(count, "query")
        ),
    });
    Ok(matches!(saved, Saved::Written | Saved::Unchanged))
}

/// Whether the two paths lead to one file.
pub(super) fn is_same_file(baseline: &Path, destination: &Path) -> bool {
    let (Ok(real_baseline), Ok(real_destination)) =
        (baseline.canonicalize(), destination.canonicalize())
    else {
        return false;
    };
    files::can_be_read_again(baseline) && real_baseline == real_destination
}

/// For a run that is not saved to `baseline`, though that lists a failure which is gone.
pub(super) fn reminder(baseline: &Path, solver: &[OsString]) -> String {
    let how = if files::can_be_read_again(baseline) {
        command_line::of(&command_that_saves_to(baseline, solver))
    } else {
        "add --save-baseline FILE".into()
    };
    format!("The baseline is out of date. To save this run: {how}")
}

/// Our own command line, with `baseline` in the place of any other destination.
fn command_that_saves_to(baseline: &Path, solver: &[OsString]) -> Vec<OsString> {
    let mut own = Vec::from_iter(std::env::args_os());
    own.truncate(own.len() - solver.len());
    let mut own = own.into_iter();

    // These two are `pots test`.
    let mut command = Vec::from_iter(own.by_ref().take(2));
    command.extend(["--save-baseline".into(), baseline.into()]);
    while let Some(word) = own.next() {
        if word == "--save-baseline" {
            own.next();
        } else if word != "--force" && !word.as_encoded_bytes().starts_with(b"--save-baseline=") {
            command.push(word);
        }
    }
    command.extend_from_slice(solver);
    command
}
