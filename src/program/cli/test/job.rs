//! What a run is to do, from its flags and its baseline.

use std::sync::Arc;

use anyhow::Result;

use super::Args;
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::baseline::{Baseline, Destination, Index};
use crate::program::cli::selection_flags::DEFAULT_SELECTION;
use crate::program::cli::tell;
use crate::program::files;
use crate::program::harness::Mode;
use crate::program::queries::Selection;

pub(super) struct Job {
    pub(super) problem: Problem,
    pub(super) mode: Mode,
    pub(super) queries: Vec<Query>,
    /// Whether those are a sample, so that a smaller query may fail too.
    pub(super) is_sparse: bool,
    pub(super) baseline: Option<Arc<Index>>,
}

impl Args {
    /// What the flags leave open is as in the baseline.
    pub(super) fn select(&mut self) -> Result<Job> {
        let old = self.load_baseline()?;
        let problem_of_baseline = old.as_ref().map(|old| old.problem);
        let problem = self.problem.named.or(problem_of_baseline).unwrap_or_default();
        let baseline = self.reporting.index(old.as_ref(), problem)?;
        let mode = self.mode(problem, old.as_ref());
        self.tell_what_is_inherited(problem, mode);

        let saved = || Some(Selection::Saved(old?.queries().into()));
        let selection = self.selection.named(problem)?.or_else(saved).unwrap_or(DEFAULT_SELECTION);
        let is_sparse = selection.is_sparse();
        let queries = selection.select(problem, &self.selection.filter())?;
        Ok(Job { problem, mode, queries, is_sparse, baseline })
    }

    /// Without `--baseline`, a file that the run will be saved to is the baseline.
    fn load_baseline(&mut self) -> Result<Option<Baseline>> {
        let existing = self.save_baseline.clone().filter(|path| files::can_be_read_again(path));
        let (None, Some(path)) = (self.reporting.baseline(), existing) else {
            let input = self.selection.input();
            return self.reporting.load_baseline(input);
        };
        let old = Destination::read(&path, self.problem.named)?;
        self.reporting.compare_with(path);
        Ok(Some(old))
    }

    fn mode(&self, problem: Problem, old: Option<&Baseline>) -> Mode {
        let usually = old.map_or(problem.statement().requires_batches(), |old| old.is_batched);
        if self.batch || (usually && !self.no_batch) { Mode::Batch } else { Mode::Alone }
    }

    fn tell_what_is_inherited(&self, problem: Problem, mode: Mode) {
        let asked = self.problem.or_default();
        let (own, mut inherited) =
            (settings(asked, self.mode(asked, None)), settings(problem, mode));
        inherited.retain(|&word| !(own.contains(&word) || self.no_batch && word == "--no-batch"));
        let overriding = match inherited.last() {
            None => return,
            Some(&"--batch") => "; --no-batch overrides",
            Some(&"--no-batch") => "; --batch overrides",
            Some(_) => "",
        };
        let name = self.reporting.baseline().map(files::name).unwrap_or_default();
        tell(&format!("note: using {}, as {name} did{overriding}", inherited.join(" ")));
    }
}

/// The flags that ask for this problem and this batching.
fn settings(problem: Problem, mode: Mode) -> Vec<&'static str> {
    let named = (problem != Problem::default()).then_some(["--problem", problem.name()]);
    let batching = match mode {
        Mode::Alone => problem.statement().requires_batches().then_some("--no-batch"),
        _ => Some("--batch"),
    };
    named.into_iter().flatten().chain(batching).collect()
}
