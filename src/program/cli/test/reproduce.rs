//! Commands that feed the solver itself the input of a failure, so that it can run under a debugger.
//!
//! The input is left in a file, since a solver that maps its stdin would fail otherwise on a pipe.

use std::ffi::OsString;
use std::fs::{self, DirBuilder};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::Query;
use crate::judge::problem::Problem;
use crate::program::{command_line, files};

/// Only this many of the newest files stay in the folder. One report names a handful.
const FILES_KEPT: usize = 200;

pub(super) fn command(problem: Problem, solver: &[OsString], queries: &[Query]) -> Result<String> {
    let mut input = Vec::new();
    problem.write_input(&mut input, queries)?;
    // One name always has the same contents, so no run spoils the file of another's report.
    let name = match queries {
        [query] => query.to_string().replace(' ', "-"),
        _ => format!("batch-{:08x}", crc32fast::hash(&input)),
    };
    let folder = own_folder().context("cannot keep an input in the temporary folder")?;
    let path = folder.join(format!("{}-{name}.in", problem.name()));
    files::replace(&path, |out| out.write_all(&input))
        .with_context(|| format!("cannot write {}", files::name(&path)))?;
    remove_oldest(&folder)?;
    Ok(command_line::reading(solver, &path))
}

/// Makes the folder for this user's inputs. The temporary folder is shared, so another user may have
/// made it first.
#[cfg(unix)]
fn own_folder() -> Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    let user = rustix::process::geteuid().as_raw();
    let folder = path::absolute(std::env::temp_dir())?.join(format!("pots-inputs-{user}"));
    DirBuilder::new().mode(0o700).recursive(true).create(&folder)?;
    let found = folder.symlink_metadata()?;
    anyhow::ensure!(found.is_dir() && found.uid() == user, "{} is not ours", files::name(&folder));
    Ok(folder)
}

#[cfg(windows)]
fn own_folder() -> Result<PathBuf> {
    let folder = path::absolute(std::env::temp_dir())?.join("pots-inputs");
    DirBuilder::new().recursive(true).create(&folder)?;
    Ok(folder)
}

fn remove_oldest(folder: &Path) -> Result<()> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut inputs = Vec::from_iter(paths.filter(|path| path.extension() == Some("in".as_ref())));
    inputs.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    for old in inputs.iter().rev().skip(FILES_KEPT) {
        // Another run may have removed it meanwhile.
        let _ = fs::remove_file(old);
    }
    Ok(())
}
