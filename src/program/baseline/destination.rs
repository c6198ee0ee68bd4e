//! Saving a run, so that the file only gets stronger.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::merge::Keep;
use super::{Baseline, Index, Strictness};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::program::files::{self, Lock};
use crate::program::outcome::Mode;
use crate::text::printable;

const LEFT_AS_IT_IS: &str =
    "the file there is left as it is (name another, or delete it to start anew)";

/// What a save may do to a file that exists.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Terms {
    /// Merge, unless the run would exit 1 against the file.
    Tighten(Strictness),
    /// Merge all the same.
    Force,
    /// Merge all the same, and give the file a process for each query.
    ForceWithoutBatches,
}

pub(crate) enum Saved {
    Written,
    /// The file had it all already, and is untouched.
    Unchanged,
    /// There was no file, and there is none now. It would pass any program.
    NothingAccepted,
    /// So many queries fail against the file, which is untouched.
    Refused {
        count: u64,
        first: Query,
    },
}

/// A path that a baseline may be saved to.
pub(crate) struct Destination<'a> {
    pub(crate) path: &'a Path,
    terms: Terms,
    /// What the file held before the run. It is `None` if there was no file.
    before: Option<Index>,
}

impl<'a> Destination<'a> {
    /// Fails now, before a long run of `queries`, if saving would.
    pub(crate) fn new(
        path: &'a Path,
        terms: Terms,
        problem: Problem,
        queries: &[Query],
    ) -> Result<Self> {
        ensure!(
            !files::names_stdout(path),
            "a baseline cannot be saved to {}, since the report goes to stdout; name a file",
            printable(path.as_os_str().as_encoded_bytes())
        );
        let before = in_turn(path, problem, queries, |old| Ok(old.map(|(_, index)| index)))?;
        Ok(Self { path, terms, before })
    }

    /// The baseline at `path`. Fails, as saving would, if it is damaged or is not of `problem`.
    pub(crate) fn read(path: &Path, problem: Option<Problem>) -> Result<Baseline> {
        let read = || {
            let old = Baseline::read(files::open(path)?)?;
            old.check_problem(problem.unwrap_or(old.problem))?;
            anyhow::Ok(old)
        };
        read().context(LEFT_AS_IT_IS).with_context(|| cannot_save_to(path))
    }

    /// What the file held before the run, if it was there.
    pub(crate) fn before(&self) -> Option<&Index> {
        self.before.as_ref()
    }

    pub(crate) fn save(&self, run: &Baseline) -> Result<Saved> {
        let write = |new: &Baseline| {
            files::replace(self.path, |out| new.write(out)).map(|()| Saved::Written)
        };
        let is_forced = !matches!(self.terms, Terms::Tighten(_));
        // The file is read again, since another run may have saved to it while this one went on.
        in_turn(self.path, run.problem, &run.queries, |old| {
            let Some((old, index)) = old else {
                let is_any_accepted =
                    run.entries().any(|(_, record)| record.verdict() == Verdict::Accepted);
                return if is_any_accepted || is_forced {
                    write(run)
                } else {
                    Ok(Saved::NothingAccepted)
                };
            };
            let keep = if is_forced { Keep::Newer } else { Keep::Worse };
            let mut merged = old.merged_with(&index, run, keep);
            match self.terms {
                Terms::Force => {}
                Terms::ForceWithoutBatches => merged.mode = Mode::Alone,
                Terms::Tighten(strictness) => {
                    let mut rejected =
                        run.entries().filter(|(query, new)| index.rejects(*query, new, strictness));
                    if let Some((first, _)) = rejected.next() {
                        return Ok(Saved::Refused { count: 1 + rejected.count() as u64, first });
                    }
                }
            }
            if merged == old { Ok(Saved::Unchanged) } else { write(&merged) }
        })
    }
}

/// Calls `action` with the baseline at `path`, if there is one, while no other run can save there.
/// Fails unless a run of `queries` could be merged into that.
fn in_turn<T>(
    path: &Path,
    problem: Problem,
    queries: &[Query],
    action: impl FnOnce(Option<(Baseline, Index)>) -> Result<T>,
) -> Result<T> {
    let load = || {
        let old = Baseline::read(files::open(path)?)?;
        let index = Index::new(&old);
        old.check_merge(&index, problem, queries)?;
        anyhow::Ok((old, index))
    };
    let take_turn = || {
        files::check_replaceable(path)?;
        let _turn = Lock::wait_for(path)?;
        let old = path.exists().then(load).transpose().context(LEFT_AS_IT_IS)?;
        action(old)
    };
    take_turn().with_context(|| cannot_save_to(path))
}

fn cannot_save_to(path: &Path) -> String {
    format!("cannot save a baseline to {}", files::name(path))
}
