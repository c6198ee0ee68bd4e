//! Which program a name means.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail};

use crate::program::command_line;

/// The system looks for a bare name on `PATH` alone. So after `cc -o pots solver.c`, the name `pots`
/// would test this tool in place of the solver, and pass.
pub(super) fn check_unambiguous(name: &OsStr) -> Result<()> {
    if is_bare(name)
        && let Some(here) = program_in(".".as_ref(), name)
        && let Some(on_path) = find(name)
        && here.canonicalize()? != on_path.canonicalize()?
    {
        let [name, here, on_path] = [name, here.as_ref(), on_path.as_ref()].map(command_line::word);
        bail!("{name} names two programs: write {here} for the one in this folder, or {on_path}");
    }
    Ok(())
}

/// Whether the file `path` is a program, and lies beside the one that `name` would start.
pub(crate) fn are_programs_of_one_folder(name: &OsStr, path: &OsStr) -> bool {
    let folder = |path: &Path| path::absolute(path).ok()?.parent()?.canonicalize().ok();
    let Some(own_folder) = find(name).and_then(|program| folder(&program)) else { return false };
    let path = Path::new(path);
    // Windows has no mode that marks a program.
    let has_extension =
        cfg!(unix) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXE_EXTENSION));
    has_extension && is_program(path) && folder(path) == Some(own_folder)
}

/// The program that the system would start for `name`.
pub(super) fn find(name: &OsStr) -> Option<PathBuf> {
    if !is_bare(name) {
        return program_in("".as_ref(), name);
    }
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).find_map(|folder| program_in(&folder, name))
}

/// Whether `name` has no folder in it.
fn is_bare(name: &OsStr) -> bool {
    Path::new(name).file_name() == Some(name)
}

fn program_in(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let mut path = folder.join(name);
    if path.extension().is_none() {
        path.set_extension(EXE_EXTENSION);
    }
    is_program(&path).then_some(path)
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}
