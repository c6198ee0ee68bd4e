//! What a run is to do, from its flags and its baseline.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::Args;
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::baseline::{Baseline, DEFAULT_TIMEOUT, Destination, Index};
use crate::program::cli::selection_flags::DEFAULT_SELECTION;
use crate::program::cli::tell;
use crate::program::files;
use crate::program::outcome::Mode;
use crate::program::queries::Selection;

pub(super) struct Task {
    pub(super) problem: Problem,
    pub(super) mode: Mode,
    pub(super) timeout: Duration,
    pub(super) queries: Vec<Query>,
    /// Whether the queries are a sample, so that a smaller query may fail too.
    pub(super) is_sparse: bool,
    pub(super) baseline: Option<Arc<Index>>,
}

impl Args {
    /// The baseline decides whatever the flags leave open.
    pub(super) fn select(&mut self) -> Result<Task> {
        let old = self.load_baseline()?;
        let problem_of_baseline = old.as_ref().map(|old| old.problem);
        let problem = self.problem.named.or(problem_of_baseline).unwrap_or_default();
        let baseline = self.reporting.index(old.as_ref(), problem)?;
        let mode = self.mode(problem, old.as_ref());
        let timeout_of_baseline = old.as_ref().map(|old| old.timeout);
        let timeout = self.timeout.or(timeout_of_baseline).unwrap_or(DEFAULT_TIMEOUT);
        self.tell_what_is_inherited(problem, mode, timeout);

        let selection = match (self.selection.named(problem)?, old) {
            (Some(named), _) => named,
            (None, Some(old)) => Selection::Saved(old.queries().into()),
            (None, None) => DEFAULT_SELECTION,
        };
        let is_sparse = selection.is_sparse();
        let queries = selection.select(problem, &self.selection.filter())?;
        Ok(Task { problem, mode, timeout, queries, is_sparse, baseline })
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
        match old {
            _ if self.batch => Mode::Batch,
            _ if self.no_batch => Mode::Alone,
            Some(old) => old.mode,
            None => usual_mode(problem),
        }
    }

    /// Says which flags the baseline has supplied.
    fn tell_what_is_inherited(&self, problem: Problem, mode: Mode, timeout: Duration) {
        let asked_problem = self.problem.or_default();
        let mut asked = flags_for(asked_problem, self.mode(asked_problem, None));
        if self.no_batch {
            asked.push("--no-batch");
        }
        let mut inherited = flags_for(problem, mode);
        inherited.retain(|word| !asked.contains(word));

        let overriding = match inherited.last() {
            Some(&"--batch") => "; --no-batch overrides",
            Some(&"--no-batch") => "; --batch overrides",
            _ => "",
        };
        let seconds = timeout.as_secs_f64().to_string();
        if timeout != self.timeout.unwrap_or(DEFAULT_TIMEOUT) {
            inherited.extend(["--timeout", &seconds]);
        }
        if inherited.is_empty() {
            return;
        }
        let name = self.reporting.baseline().map(files::name).unwrap_or_default();
        tell(&format!("note: using {}, as {name} did{overriding}", inherited.join(" ")));
    }
}

fn usual_mode(problem: Problem) -> Mode {
    if problem.statement().requires_batches() { Mode::Batch } else { Mode::Alone }
}

/// The words that ask for this problem and this mode.
fn flags_for(problem: Problem, mode: Mode) -> Vec<&'static str> {
    let mut words = Vec::new();
    if problem != Problem::default() {
        words.extend(["--problem", problem.name()]);
    }
    if mode == Mode::Batch {
        words.push("--batch");
    } else if usual_mode(problem) == Mode::Batch {
        words.push("--no-batch");
    }
    words
}
