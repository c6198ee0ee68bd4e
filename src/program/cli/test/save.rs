//! Saves a run and says what that did to the file, or says why it should be saved.

use std::path::Path;

use anyhow::Result;

use crate::program::baseline::{Baseline, Destination, OldEntries, Saved};
use crate::program::cli::tell;
use crate::program::{command_line, files};
use crate::text::counted;

/// `run` is `None` if it was cut short. `reported` is how many regressions its report showed.
pub(super) fn save(destination: &Destination, run: Option<Baseline>, reported: u64) -> Result<()> {
    let name = files::name(destination.path());
    let Some(run) = run else {
        tell(&format!("The run was cut short, so {name} was not saved."));
        return Ok(());
    };
    let Saved { old, regressed } = destination.save(run)?;
    let old = match old {
        OldEntries::Kept(0) | OldEntries::Dropped(0) => String::new(),
        OldEntries::Kept(count) => {
            format!(" It keeps {} that this run left out.", counted(count, "query"))
        }
        OldEntries::Dropped(count) => format!(
            " This drops {} that it had; with --baseline {name} as well, a run is merged in.",
            counted(count, "query")
        ),
        OldEntries::Damaged => " The file there was damaged, and is replaced.".into(),
        OldEntries::OfAnotherProblem => {
            " The file there was for another problem, and is replaced.".into()
        }
    };
    let excused = match regressed.max(reported) {
        0 => String::new(),
        count => format!(
            " It records {}, which will count as known from now on.",
            counted(count, "regression")
        ),
    };
    tell(&format!("Saved the baseline {name}.{old}{excused}"));
    Ok(())
}

/// For a run that does not save, though `fixed` of the failures in `baseline` are gone.
pub(super) fn reminder(baseline: &Path, fixed: u64) -> String {
    let how = if files::can_be_read_again(baseline) {
        let mut words = Vec::from_iter(std::env::args_os());
        words.splice(2..2, ["--save-baseline".into(), baseline.into()]);
        command_line::of(&words)
    } else {
        "add --save-baseline FILE".into()
    };
    let fixed = counted(fixed, "fixed query");
    format!("{fixed} can break again unnoticed until a run that passes is saved: {how}")
}
