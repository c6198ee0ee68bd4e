//! Why a solver could not be run: the system's error, with one hint.

use std::env::temp_dir;
use std::ffi::OsStr;
use std::io;

use anyhow::{Error, anyhow};

use super::name;
use crate::program::files;
use crate::text::printable;

pub(super) fn of_temporary_file(error: io::Error) -> Error {
    let failure = format!("cannot write to the temporary folder {}", files::name(&temp_dir()));
    let hint = if cfg!(windows) { "TMP can name another" } else { "TMPDIR can name another" };
    with_hint(&failure, &error, hint)
}

#[cfg(unix)]
pub(super) fn of_script(program: &OsStr, explanation: &str) -> Error {
    anyhow!("cannot start {}: {explanation}", printable(program.as_encoded_bytes()))
}

pub(super) fn of_program(program: &OsStr, error: &io::Error) -> Error {
    #[cfg(unix)]
    if error.kind() == io::ErrorKind::NotFound
        && let Some(line) = super::script::Line::of(program)
        && let Some(explanation) = line.explain_missing_file()
    {
        return of_script(program, &explanation);
    }
    let failure = format!("cannot start {}", printable(program.as_encoded_bytes()));
    let hint = if error.kind() == io::ErrorKind::NotFound && name::find(program).is_some() {
        "the file is there, so it needs one that is missing: the interpreter on its #! line, or \
         the loader of the system that it was built for"
    } else {
        "name a compiled program, as in `pots test ./solver`, or an interpreter and its script, \
         as in `pots test python3 solver.py`"
    };
    with_hint(&failure, error, hint)
}

/// Gives `usual_hint`, unless the system has run out of memory, file descriptors or processes.
fn with_hint(failure: &str, error: &io::Error, usual_hint: &str) -> Error {
    // ENOMEM, ENFILE and EMFILE have these numbers on every Unix.
    let has_run_out = cfg!(unix) && matches!(error.raw_os_error(), Some(12 | 23 | 24));
    let is_at_process_limit = error.kind() == io::ErrorKind::WouldBlock;
    let hint = if has_run_out || is_at_process_limit { "lower --jobs" } else { usual_hint };
    anyhow!("{failure}: {error}; {hint}")
}
