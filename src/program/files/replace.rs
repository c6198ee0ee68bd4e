//! Writing files so that a failure leaves what was there, and nothing else.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use tempfile::TempDir;

use super::name;

/// A file that takes the place of `path` when it is committed, and leaves no trace otherwise.
pub(crate) fn replacement(path: &Path) -> Result<AtomicWriteFile> {
    survive_size_limit()?;
    Ok(AtomicWriteFile::open(resolve(path)?)?)
}

/// Writes the whole of `bytes` to `path`, or leaves what was there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = replacement(path)?;
    file.write_all(bytes)?;
    Ok(file.commit()?)
}

/// Many files for one directory, none of which appears until all have been written.
pub(crate) struct Staging {
    dir: TempDir,
    /// Where each file will go. Until then its name is its index here.
    targets: Vec<PathBuf>,
}

impl Staging {
    pub(crate) fn new(dir: &Path) -> Result<Self> {
        survive_size_limit()?;
        let dir = fs::create_dir_all(dir)
            .and_then(|()| TempDir::with_prefix_in(".pots-", dir))
            .with_context(|| format!("cannot create files in {}", name(dir)))?;
        Ok(Self { dir, targets: Vec::new() })
    }

    pub(crate) fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> std::io::Result<()>,
    ) -> Result<()> {
        let stage = || -> Result<PathBuf> {
            let (target, file) =
                (resolve(path)?, File::create_new(self.staged(self.targets.len()))?);
            if let Ok(old) = target.metadata() {
                file.set_permissions(old.permissions())?;
            }
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| out.flush())?;
            Ok(target)
        };
        let target = stage().with_context(|| format!("cannot write {}", name(path)))?;
        self.targets.push(target);
        Ok(())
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
fn resolve(path: &Path) -> Result<PathBuf> {
    if path.symlink_metadata().is_err() {
        ensure!(!path.to_string_lossy().ends_with(is_separator), "it names a directory");
        return Ok(path.into());
    }
    // Renaming would replace a link, a device or a read-only file, where writing would not.
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    File::options().write(true).open(path)?;
    Ok(path.canonicalize()?)
}

/// Makes a write past `ulimit -f` an error, where it would kill us before we could clean up.
fn survive_size_limit() -> Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}
