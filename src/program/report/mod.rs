//! What `pots test` and `pots report` say about a run, gathered as its outcomes go by.

mod case;
mod changes;
mod groups;
mod json;
mod pattern;
mod resources;
mod sameness;
mod text;

use std::collections::BTreeMap;

pub(crate) use self::case::Case;
use self::changes::Changes;
pub(crate) use self::groups::Group;
use self::groups::Groups;
use self::pattern::Patterns;
use self::resources::Resources;
use self::sameness::Sameness;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::tally::size;
use crate::program::baseline::{Baseline, Change};
use crate::program::harness::Outcome;

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) strict: bool,
    pub(crate) is_json: bool,
    pub(crate) max_failures: Option<usize>,
}

pub(crate) struct Summary {
    options: Options,
    selected: usize,
    counts: [u64; Verdict::ALL.len()],
    fails: bool,
    groups: Groups,
    /// Regressions first, then by size, then by index.
    listed: BTreeMap<(bool, (u32, Query), usize), Case>,
    changes: Option<Changes>,
    patterns: Patterns,
    sameness: Sameness,
    pub(crate) resources: Resources,
}

impl Summary {
    /// `old` is the baseline to compare with, after its name.
    pub(crate) fn new(options: Options, old: Option<(String, Baseline)>, selected: usize) -> Self {
        Self {
            options,
            selected,
            counts: Default::default(),
            fails: false,
            groups: Groups::default(),
            listed: BTreeMap::new(),
            changes: old.map(|(name, old)| Changes::new(name, old)),
            patterns: Patterns::new(),
            sameness: Sameness::default(),
            resources: Resources::default(),
        }
    }

    /// Counts an outcome, and says how it has changed.
    pub(crate) fn add(&mut self, index: usize, query: Query, outcome: Outcome) -> Option<Change> {
        let mut case = Case::new(Some(index), query, outcome);
        if let Some(changes) = &mut self.changes {
            changes.add(&mut case);
        }
        self.counts[case.outcome.verdict() as usize] += 1;
        self.observe(query, case.outcome.verdict());
        self.sameness.add(&case);
        self.resources.add(&case);
        let change = case.change;
        self.fails |= match change {
            Some(Change::StillFailing) => false,
            Some(Change::Changed) => self.options.strict,
            _ => case.outcome.failed(),
        };
        if case.outcome.failed() {
            self.groups.add(&case);
            self.list(index, case);
        }
        change
    }

    /// Takes a verdict from outside the run into account for patterns, and for nothing else.
    pub(crate) fn observe(&mut self, query: Query, verdict: Verdict) {
        self.patterns.add(query, verdict);
    }

    fn list(&mut self, index: usize, case: Case) {
        let room = self.options.max_failures.unwrap_or(if self.options.is_json { 10 } else { 0 });
        let rank = (case.change != Some(Change::Regressed), size(case.query), index);
        if self.listed.len() < room {
            self.listed.insert(rank, case);
        } else if let Some(last) = self.listed.last_entry().filter(|last| rank < *last.key()) {
            last.remove();
            self.listed.insert(rank, case);
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub(crate) fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// Whether the run so far calls for exit status 1.
    pub(crate) fn fails(&self) -> bool {
        self.fails
    }

    /// The groups of failures that get a paragraph.
    pub(crate) fn groups(&mut self) -> impl Iterator<Item = &mut Group> {
        self.groups.shown_mut()
    }

    /// The failures that the report may explain, some more than once.
    pub(crate) fn shown(&mut self) -> impl Iterator<Item = &mut Case> {
        let examples =
            self.groups.shown_mut().flat_map(|it| it.shrunk.iter_mut().chain([&mut it.smallest]));
        let sections = self.changes.iter_mut().flat_map(|it| it.sections.0.values_mut());
        let changed = sections.map(|class| &mut class.detail).filter(|it| it.outcome.failed());
        examples.chain(changed).chain(self.listed.values_mut())
    }

    /// What is true of the run as a whole, beyond its counts.
    fn observations(&self) -> Vec<String> {
        match self.sameness.sentence() {
            _ if self.count(Verdict::Accepted) == self.total() => Vec::new(),
            Some(sentence) => vec![sentence.into()],
            None => self.patterns.sentences(),
        }
    }

    pub(crate) fn nothing_shared(&self) -> Option<String> {
        self.changes.as_ref()?.nothing_shared()
    }

    pub(crate) fn render(&self) -> String {
        if self.options.is_json { format!("{}\n", json::render(self)) } else { text::render(self) }
    }
}
