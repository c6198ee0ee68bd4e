//! A run's differences from a baseline, counted.

use super::Case;
use crate::Query;
use crate::judge::report::{Class, Tally};
use crate::program::baseline::{Baseline, Change, Index};

/// A paragraph of the comparison. Two changes have a part that deserves its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Plain(Change),
    /// Still failing, but with another verdict.
    OtherKind,
    NewAndFailing,
}

pub(super) struct Changes {
    /// The baseline's, as messages show it.
    pub(super) name: String,
    pub(super) old: Index,
    /// For each query of the baseline, whether the run has had it.
    was_run: Vec<bool>,
    pub(super) sections: Tally<Section, Case>,
    /// Every query that is accepted with another sequence.
    pub(super) changed: Vec<Query>,
}

impl Changes {
    pub(super) fn new(name: String, old: &Baseline) -> Self {
        let old = Index::new(old);
        let was_run = vec![false; old.len()];
        Self { name, old, was_run, sections: Tally::default(), changed: Vec::new() }
    }

    pub(super) fn add(&mut self, case: &Case) {
        let Some(change) = case.change else { return };
        if let Some(position) = self.old.position(case.query) {
            self.was_run[position] = true;
        }
        let section = match (change, &case.old) {
            (Change::StillFailing, Some(old)) if old.verdict() != case.outcome.verdict() => {
                Section::OtherKind
            }
            (Change::New, _) if case.outcome.failed() => Section::NewAndFailing,
            _ => Section::Plain(change),
        };
        self.sections.add(section, case.query, case);
        self.changed.extend((change == Change::Changed).then_some(case.query));
    }

    pub(super) fn count(&self, change: Change) -> u64 {
        let set_apart = match change {
            Change::StillFailing => self.sections.count(Section::OtherKind),
            Change::New => self.sections.count(Section::NewAndFailing),
            _ => 0,
        };
        self.sections.count(Section::Plain(change)) + set_apart
    }

    pub(super) fn count_not_run(&self) -> u64 {
        self.was_run.iter().filter(|was_run| !**was_run).count() as u64
    }

    /// The sections that get a paragraph. The others would repeat what the report has said.
    pub(super) fn shown(&self) -> impl Iterator<Item = (&Section, &Class<Case>)> {
        use Change::{New, StillFailing, Unchanged};
        let sections = self.sections.0.iter();
        sections.filter(|(it, _)| !matches!(it, Section::Plain(Unchanged | New | StillFailing)))
    }

    /// A warning that "0 regressed" means nothing.
    pub(super) fn nothing_shared(&self) -> Option<String> {
        let total = self.sections.total();
        (total > 0 && total == self.count(Change::New))
            .then(|| format!("the run shares no query with {}, so nothing was compared", self.name))
    }
}
