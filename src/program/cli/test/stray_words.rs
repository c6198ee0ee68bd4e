//! Words after the solver that were probably not meant for it.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;

use crate::program::harness::script;
use crate::text::printable;

/// `command` is the solver and its arguments.
pub(super) fn notes(command: &[OsString]) -> Vec<String> {
    let ours = super::Args::augment_args(clap::Command::new("test"));
    let is_our_flag = |word: &OsString| {
        let word = word.to_string_lossy();
        let flag = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        ours.get_arguments().any(|arg| flag.is_some() && arg.get_long() == flag)
    };
    let note = |word: &OsString, advice| {
        format!("note: {} is passed to the solver; {advice}", printable(word.as_encoded_bytes()))
    };
    let flag = command[1..].iter().find(|word| is_our_flag(word));
    let flag = flag.map(|word| note(word, "if it is meant for pots, put it before the solver"));
    let second =
        second_solver(command).map(|word| note(word, "pots test runs one solver at a time"));
    flag.into_iter().chain(second).collect()
}

/// As in `./old ./new` or `python3 old.py new.py`, but not `valgrind ./solver`.
fn second_solver(command: &[OsString]) -> Option<&OsString> {
    let mut files = command.iter().filter(|word| Path::new(word).is_file());
    let (first, second) = (files.next()?, files.next()?);
    let [one, other] = [first, second].map(Path::new);
    let are_scripts = script::interpreter(one).is_some() && one.extension() == other.extension();
    let are_alike = one.parent() == other.parent()
        || (one.is_relative() && one.extension() == other.extension());
    (are_scripts || (*first == command[0] && are_alike && is_executable(other))).then_some(second)
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(windows)]
fn is_executable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}
