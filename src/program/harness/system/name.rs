//! A bare name that could mean two programs.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::program::command_line;

/// The system looks for a bare name on `PATH` alone. So after `cc -o pots solver.c`, the name `pots`
/// would test this tool in place of the solver, and pass.
pub(super) fn check_unambiguous(name: &OsStr) -> Result<()> {
    let folders = env::var_os("PATH").unwrap_or_default();
    if Path::new(name).file_name() == Some(name)
        && let Some(here) = program_in(".".as_ref(), name)
        && let Some(on_path) = env::split_paths(&folders).find_map(|it| program_in(&it, name))
        && here.canonicalize()? != on_path.canonicalize()?
    {
        let [name, here, on_path] = [name, here.as_ref(), on_path.as_ref()].map(command_line::word);
        bail!("{name} names two programs: write {here} for the one in this folder, or {on_path}");
    }
    Ok(())
}

fn program_in(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let mut path = folder.join(name);
    if path.extension().is_none() {
        path.set_extension(EXE_EXTENSION);
    }
    #[cfg(unix)]
    rustix::fs::access(&path, rustix::fs::Access::EXEC_OK).ok()?;
    path.is_file().then_some(path)
}
