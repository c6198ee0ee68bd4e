//! Writes files so that a failure leaves the old ones as they were, and no new ones.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{access, descriptor, folder, name};

/// Replaces the file at `path` with what `write` writes. If that fails, the old file stays.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    let target = resolve(path)?;
    let mut staging = Staging::inside(folder(&target))?;
    let file = staging.stage(path, write)?;
    file.sync_all()?;
    Ok(fs::rename(staging.staged(0), target)?)
}

/// Tries each step of [`replace`] that comes before writing, so that a long run can fail first.
pub(crate) fn check_replaceable(path: &Path) -> Result<()> {
    let target = resolve(path)?;
    let mut trial = Staging::inside(folder(&target))?;
    trial.stage(path, |_| Ok(())).map(drop)
}

/// Many files for one directory, none of which appears until all have been written.
pub(crate) struct Staging {
    dir: TempDir,
    /// Where each file will go. While a file waits in `dir`, it is named after its index here.
    targets: Vec<PathBuf>,
}

impl Staging {
    pub(crate) fn new(dir: &Path) -> Result<Self> {
        let staging = fs::create_dir_all(dir).map_err(Into::into).and_then(|()| Self::inside(dir));
        staging.with_context(|| format!("cannot create files in {}", name(dir)))
    }

    fn inside(dir: &Path) -> Result<Self> {
        survive_size_limit()?;
        // tempfile's own error would show `dir` unescaped, so only its kind is kept. Asking for the
        // metadata first gives the system's words for a folder that is missing.
        dir.metadata()?;
        let dir =
            TempDir::with_prefix_in(".pots-", dir).map_err(|it| io::Error::from(it.kind()))?;
        Ok(Self { dir, targets: Vec::new() })
    }

    pub(crate) fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        self.stage(path, write).map(drop).with_context(|| format!("cannot write {}", name(path)))
    }

    fn stage(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<File> {
        let target = resolve(path)?;
        let file = File::create_new(self.staged(self.targets.len()))?;
        if target.exists() {
            access::copy(&target, &file)?;
        }
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())?;
        self.targets.push(target);
        Ok(out.into_parts().0)
    }

    pub(crate) fn commit(self) -> Result<()> {
        self.targets.iter().enumerate().try_for_each(|(index, target)| {
            fs::rename(self.staged(index), target).with_context(|| {
                format!("cannot write {}; the files before it were written", name(target))
            })
        })
    }

    fn staged(&self, index: usize) -> PathBuf {
        self.dir.path().join(index.to_string())
    }
}

/// The name to rename onto, so that the effect is that of writing to `path`.
pub(super) fn resolve(path: &Path) -> Result<PathBuf> {
    if path.symlink_metadata().is_err() {
        ensure!(!path.to_string_lossy().ends_with(is_separator), "it names a directory");
        return Ok(path.into());
    }
    ensure!(descriptor(path).is_none(), "it names an open stream, which cannot be replaced");
    // Renaming would replace a link, a device or a read-only file, where writing would not.
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    File::options().write(true).open(path)?;
    Ok(path.canonicalize()?)
}

/// Makes a write past `ulimit -f` an error, since its signal would end the process
/// before it could clean up.
pub(crate) fn survive_size_limit() -> Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
