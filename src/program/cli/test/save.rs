//! Saves a run and says what that did to the file, or says why it should be saved.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::solver_words::Words;
use crate::Query;
use crate::program::baseline::{Baseline, Destination, Saved};
use crate::program::cli::tell;
use crate::program::{command_line, files};
use crate::text::counted;

const FLAGS_FOR_FILES: [&str; 2] = ["--baseline", "--save-baseline"];

/// What a run leaves to be saved.
pub(super) enum ToSave {
    Whole(Baseline),
    CutShort,
    /// A run with one is never saved.
    BatchFailure,
    /// This new failure passed when it was run again, so it may have been chance.
    Erratic(Query),
}

/// Returns whether the file now holds the run.
pub(super) fn save(destination: &Destination, records: ToSave) -> Result<bool> {
    let name = files::name(destination.path);
    let refusal = match records {
        ToSave::CutShort => format!("{name} was not saved."),
        ToSave::BatchFailure => format!("The run has a batch failure, so {name} was not saved."),
        ToSave::Erratic(query) => format!(
            "{name} was not saved, since {query} failed but passed when it was run again. \
             Run the test again, or add --force to save that failure."
        ),
        ToSave::Whole(run) => match destination.save(&run)? {
            Saved::Written => {
                tell(&format!("Saved the baseline {name}."));
                if let Some(old) = destination.before().filter(|old| old.timeout != run.timeout) {
                    let [old, new] = [old.timeout, run.timeout].map(|it| it.as_secs_f64());
                    tell(&format!("Its timeout is now {new} s, and was {old} s."));
                }
                return Ok(true);
            }
            Saved::Unchanged => {
                tell(&format!("The baseline {name} is up to date."));
                return Ok(true);
            }
            Saved::NothingAccepted => format!(
                "{name} was not saved, since no query was accepted and it would pass any program. \
                 To save it all the same, add --force."
            ),
            Saved::Refused { count, first } => format!(
                "{name} was not saved, since the run fails against it on {}, first on {first}. \
                 To accept that, add --force.",
                counted(count, "query")
            ),
        },
    };
    tell(&refusal);
    Ok(false)
}

/// Whether saving to `destination` replaces `baseline`. Paths are compared, and not files, since a save
/// follows a symbolic link but leaves another hard link as it was.
pub(super) fn would_replace(destination: &Path, baseline: &Path) -> bool {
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

/// Our own command line, with `baseline` as its destination. That makes it the baseline too.
fn command_that_saves_to(baseline: &Path, solver: &[OsString]) -> Vec<OsString> {
    let mut ours = Words::new(solver).ours.into_iter();

    // These two are `pots test`.
    let mut command = Vec::from_iter(ours.by_ref().take(2));
    command.extend(["--save-baseline".into(), baseline.into()]);
    while let Some(word) = ours.next() {
        let text = word.to_string_lossy();
        match text.split_once('=') {
            None if text == "--force" => {}
            None if FLAGS_FOR_FILES.contains(&&*text) => _ = ours.next(),
            Some((flag, _)) if FLAGS_FOR_FILES.contains(&flag) => {}
            _ => command.push(word),
        }
    }
    command.extend_from_slice(solver);
    command
}
