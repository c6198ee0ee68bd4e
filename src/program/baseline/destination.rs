//! Saving a run without losing what the file held, or not without saying so.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

use super::Baseline;
use super::file::read_label;
use crate::program::files;
use crate::program::queries::MAX_QUERIES;

/// What becomes of the queries that the file has and the run has not.
#[derive(Clone, Copy)]
pub(crate) enum Update {
    Merge,
    Replace,
}

/// What became of them.
pub(crate) enum Saved {
    Kept(u64),
    Dropped(u64),
    /// The file could not be read, so they could not be counted.
    OverDamagedFile,
}

/// A path that a baseline may be saved to.
pub(crate) struct Destination<'a> {
    path: &'a Path,
    update: Update,
}

impl<'a> Destination<'a> {
    /// Fails now, before a long run, if saving would.
    pub(crate) fn new(path: &'a Path, update: Update) -> Result<Self> {
        ensure!(
            !files::is_stdin(path),
            "a baseline cannot be saved to -, since the report goes to stdout; name a file"
        );
        let destination = Self { path, update };
        destination.with_file(|file| Ok(file.discard()?))?;
        Ok(destination)
    }

    pub(crate) fn path(&self) -> &Path {
        self.path
    }

    pub(crate) fn save(&self, run: Baseline) -> Result<Saved> {
        self.with_file(|mut file| {
            // Read again now, since another run may have saved to it while this one went on.
            let old = if self.path.exists() {
                Baseline::load(self.path)
            } else {
                Ok(Baseline::default())
            };
            let (saved, baseline) = match (old, self.update) {
                (Ok(old), _) if old.queries == run.queries => (Saved::Dropped(0), run),
                (Ok(old), Update::Replace) => (Saved::Dropped(old.count_absent_from(&run)), run),
                (Err(_), Update::Replace) => (Saved::OverDamagedFile, run),
                (old, Update::Merge) => {
                    let (merged, kept) = old?.merged_with(run);
                    let fits = merged.queries.len() <= MAX_QUERIES as usize;
                    ensure!(fits, "with the queries that it has, there are over {MAX_QUERIES}");
                    (Saved::Kept(kept), merged)
                }
            };
            baseline.write(&mut file)?;
            file.commit()?;
            Ok(saved)
        })
    }

    fn with_file<T>(&self, action: impl FnOnce(AtomicWriteFile) -> Result<T>) -> Result<T> {
        let done = files::replacement(self.path).and_then(|file| {
            if self.path.exists() {
                read_label(&mut File::open(self.path)?)
                    .context("the file there is left as it is")?;
            }
            action(file)
        });
        done.with_context(|| format!("cannot save a baseline to {}", files::name(self.path)))
    }
}
