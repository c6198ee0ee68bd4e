//! Saving a run without losing what the file held, or not without saying so.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::file::read_label;
use super::{Baseline, Change, Comparison};
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::files::{self, Lock};
use crate::text::printable;

/// What becomes of the queries that the file has and the run has not.
#[derive(Clone, Copy)]
pub(crate) enum Update {
    Merge,
    Replace,
}

/// What became of them.
pub(crate) enum OldEntries {
    Kept(u64),
    Dropped(u64),
    /// So they could not be counted.
    Damaged,
    OfAnotherProblem,
}

pub(crate) struct Saved {
    pub(crate) old: OldEntries,
    /// The queries that the file had as accepted, and now has as failed.
    pub(crate) regressed: u64,
}

/// A path that a baseline may be saved to.
pub(crate) struct Destination<'a> {
    path: &'a Path,
    update: Update,
}

impl<'a> Destination<'a> {
    /// Fails now, before a long run of `queries`, if saving would.
    pub(crate) fn new(
        path: &'a Path,
        update: Update,
        problem: Problem,
        queries: &[Query],
    ) -> Result<Self> {
        ensure!(
            !files::names_stdout(path),
            "a baseline cannot be saved to {}, since the report goes to stdout; name a file",
            printable(path.as_os_str().as_encoded_bytes())
        );
        let destination = Self { path, update };
        destination.in_turn(|| match update {
            Update::Merge => Baseline::load(path)?.check_merge(problem, queries),
            Update::Replace => Ok(()),
        })?;
        Ok(destination)
    }

    pub(crate) fn path(&self) -> &Path {
        self.path
    }

    pub(crate) fn save(&self, run: Baseline) -> Result<Saved> {
        self.in_turn(|| {
            // Read again now, since another run may have saved to it while this one went on.
            let old = match self.path.exists() {
                true => Baseline::load(self.path),
                false => Ok(Baseline::new(run.problem, false)),
            };
            let replaced = |old| Saved { old, regressed: 0 };
            let (saved, baseline) = match (old, self.update) {
                (Err(_), Update::Replace) => (replaced(OldEntries::Damaged), run),
                (Ok(old), Update::Replace) if old.problem != run.problem => {
                    (replaced(OldEntries::OfAnotherProblem), run)
                }
                (old, _) => self.update(&old?, run)?,
            };
            files::replace(self.path, |out| baseline.write(out))?;
            Ok(saved)
        })
    }

    fn update(&self, old: &Baseline, run: Baseline) -> Result<(Saved, Baseline)> {
        let mut comparison = Comparison::new(old);
        let changes = run
            .entries()
            .map(|(query, new)| Change::between(comparison.pair(query).as_ref(), &new));
        let regressed = changes.filter(|&change| change == Change::Regressed).count() as u64;
        let absent = comparison.count_absent();
        Ok(match self.update {
            Update::Replace => (Saved { old: OldEntries::Dropped(absent), regressed }, run),
            Update::Merge => {
                old.check_merge(run.problem, &run.queries)?;
                let merged = old.merged_with(run, &comparison);
                (Saved { old: OldEntries::Kept(absent), regressed }, merged)
            }
        })
    }

    /// Does `action` while no other run can save here, unless the file there is no baseline.
    fn in_turn<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let done = files::check_replaceable(self.path).and_then(|()| {
            let _turn = Lock::wait_for(self.path)?;
            if self.path.exists() {
                read_label(&mut File::open(self.path)?)
                    .context("the file there is left as it is")?;
            }
            action()
        });
        done.with_context(|| format!("cannot save a baseline to {}", files::name(self.path)))
    }
}
