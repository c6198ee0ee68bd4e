//! What `pots test` and `pots report` say about a run, gathered in bounded memory.

mod case;
mod json;
mod text;

use std::collections::BTreeMap;

pub(crate) use self::case::Case;
use crate::Query;
use crate::baseline::{Baseline, Change, Comparison};
use crate::judge::Verdict;
use crate::judge::tally::{self, Tally};

/// What to report.
pub(crate) struct Options {
    /// The name of the baseline to compare with.
    pub(crate) against: Option<String>,
    pub(crate) strict: bool,
    pub(crate) is_json: bool,
    pub(crate) max_failures: Option<usize>,
}

pub(crate) struct Summary {
    options: Options,
    comparison: Option<Comparison>,
    selected: usize,
    verdicts: Tally<Verdict, Case>,
    /// By change and by whether the query failed, which tells the two kinds of `new` apart.
    changes: Tally<(Change, bool), Case>,
    /// Regressions first, then by size, then by position.
    listed: BTreeMap<(bool, (u32, Query), usize), Case>,
    fails: bool,
}

impl Summary {
    pub(crate) fn new(options: Options, old: Option<Baseline>, selected: usize) -> Self {
        let (verdicts, changes, listed) = (Tally::new(), Tally::new(), BTreeMap::new());
        let comparison = old.map(Comparison::new);
        Self { options, comparison, selected, verdicts, changes, listed, fails: false }
    }

    /// Counts the case, and says how it has changed.
    pub(crate) fn add(&mut self, mut case: Case) -> Option<Change> {
        if let Some(comparison) = &mut self.comparison {
            case.old = comparison.pair(case.query);
            let change = Change::between(case.old.as_ref(), &case.record);
            case.change = Some(change);
            self.changes.add((change, case.failed()), case.query, &case);
        }
        self.verdicts.add(case.record.verdict(), case.query, &case);
        self.fails |= match case.change {
            Some(Change::StillFailing) => false,
            Some(Change::Changed) => self.options.strict,
            _ => case.failed(),
        };
        let change = case.change;
        if case.failed() {
            self.list(case);
        }
        change
    }

    fn list(&mut self, case: Case) {
        let default = if self.options.is_json { 10 } else { 0 };
        let rank = (case.change != Some(Change::Regressed), tally::size(case.query), case.position);
        self.listed.insert(rank, case);
        if self.listed.len() > self.options.max_failures.unwrap_or(default) {
            self.listed.pop_last();
        }
    }

    /// Whether the run so far calls for exit status 1.
    pub(crate) fn fails(&self) -> bool {
        self.fails
    }

    /// The failures that the report will show, some more than once.
    pub(crate) fn shown(&mut self) -> impl Iterator<Item = &mut Case> {
        self.cases(usize::MAX)
    }

    /// Those of them that get a paragraph, not just a line or an object.
    pub(crate) fn explained(&mut self) -> impl Iterator<Item = &mut Case> {
        self.cases(0)
    }

    fn cases(&mut self, of_listed: usize) -> impl Iterator<Item = &mut Case> {
        let is_text = !self.options.is_json;
        let classes = self.verdicts.0.values_mut().chain(self.changes.0.values_mut());
        let smallest =
            classes.map(|class| &mut class.detail).filter(move |it| is_text && it.failed());
        smallest.chain(self.listed.values_mut().take(of_listed))
    }

    fn change_count(&self, change: Change) -> u64 {
        self.changes.count((change, false)) + self.changes.count((change, true))
    }

    pub(crate) fn render(&self) -> String {
        if self.options.is_json { format!("{}\n", json::render(self)) } else { text::render(self) }
    }
}
