//! A run's differences from a baseline, counted.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Case;
use super::rows::{Reading, Row, Sample};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::judge::report::size;
use crate::program::baseline::{Change, Index};
use crate::program::outcome::Mode;

/// The baseline that a run is held against.
pub(crate) struct Comparison {
    /// Its name, as messages show it.
    pub(crate) name: String,
    pub(crate) old: Arc<Index>,
    pub(crate) run: RunKind,
    /// A command that shows the known failures in full, if there is one. After a live run it shows the
    /// baseline's records, and not the run's.
    pub(crate) details: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum RunKind {
    /// The solver is being run, on the queries that the user chose.
    Live,
    /// The run is a file, which may be meant to replace the baseline.
    Saved(Mode),
}

pub(super) struct Changes {
    pub(super) comparison: Comparison,
    /// For each query of the baseline, whether the run has had it.
    was_run: Vec<bool>,
    counts: [u64; Change::ALL.len()],
    /// How many of the `new` queries fail.
    pub(super) new_failures: u64,
    /// How many of the `still-failing` queries have another verdict.
    pub(super) other_verdicts: u64,
    pub(super) smallest_with_other_verdict: Option<Case>,
    /// Every `still-failing` query that has another verdict or another answer.
    pub(super) failing_otherwise: Vec<Query>,
    /// The `fixed` queries, by the verdict that they had.
    pub(super) fixed: BTreeMap<Verdict, u64>,
    /// The `still-failing` queries, by the verdict that they have.
    pub(super) known: BTreeMap<Verdict, u64>,
    /// Every query that is accepted with another sequence.
    pub(super) changed: Vec<Query>,
    pub(super) smallest_changed: Option<Case>,
    pub(super) sample_of_changed: Sample,
}

impl Changes {
    pub(super) fn new(comparison: Comparison) -> Self {
        Self {
            was_run: vec![false; comparison.old.len()],
            comparison,
            counts: Default::default(),
            new_failures: 0,
            other_verdicts: 0,
            smallest_with_other_verdict: None,
            failing_otherwise: Vec::new(),
            fixed: BTreeMap::new(),
            known: BTreeMap::new(),
            changed: Vec::new(),
            smallest_changed: None,
            sample_of_changed: Sample::default(),
        }
    }

    /// Marks `query` as run, and gives its record in the baseline.
    pub(super) fn visit(&mut self, query: Query) -> Option<Record> {
        let position = self.comparison.old.position(query)?;
        self.was_run[position] = true;
        Some(self.comparison.old.record_at(position))
    }

    pub(super) fn add(&mut self, case: &Case) {
        let change = case.change();
        self.counts[change as usize] += 1;
        match (change, &case.old) {
            (Change::New, _) => self.new_failures += u64::from(case.outcome.failed()),
            (Change::Fixed, Some(old)) => *self.fixed.entry(old.verdict()).or_default() += 1,
            (Change::StillFailing, Some(old)) => self.add_known(case, old),
            (Change::Changed, _) => self.add_changed(case),
            _ => {}
        }
    }

    fn add_known(&mut self, case: &Case, old: &Record) {
        let verdict = case.outcome.verdict();
        *self.known.entry(verdict).or_default() += 1;
        if *old != case.outcome.record {
            self.failing_otherwise.push(case.query);
        }
        if old.verdict() != verdict {
            self.other_verdicts += 1;
            keep_smaller(&mut self.smallest_with_other_verdict, case);
        }
    }

    fn add_changed(&mut self, case: &Case) {
        self.changed.push(case.query);
        self.sample_of_changed
            .offer(|| Row::new(self.comparison.old.problem, case, Reading::AsPrinted));
        keep_smaller(&mut self.smallest_changed, case);
    }

    pub(super) fn count(&self, change: Change) -> u64 {
        self.counts[change as usize]
    }

    pub(super) fn count_not_run(&self) -> u64 {
        self.was_run.iter().filter(|was_run| !**was_run).count() as u64
    }

    /// Whether a saved run is without the batching that the baseline has.
    pub(super) fn has_lost_batching(&self) -> bool {
        matches!(self.comparison.run, RunKind::Saved(Mode::Alone))
            && self.comparison.old.mode == Mode::Batch
    }

    /// A warning that "0 regressed" means nothing.
    pub(super) fn nothing_shared(&self) -> Option<String> {
        let total: u64 = self.counts.iter().sum();
        let name = &self.comparison.name;
        (total > 0 && total == self.count(Change::New))
            .then(|| format!("the run shares no query with {name}, so nothing was compared"))
    }
}

fn keep_smaller(smallest: &mut Option<Case>, case: &Case) {
    if smallest.as_ref().is_none_or(|smallest| size(case.query) < size(smallest.query)) {
        *smallest = Some(case.clone());
    }
}
