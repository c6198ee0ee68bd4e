//! A run's differences from a baseline, counted.

use std::sync::Arc;

use super::Case;
use crate::Query;
use crate::judge::report::{Class, Tally};
use crate::program::baseline::{Change, Index};

/// A part of the comparison. Two changes have a part that deserves its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Plain(Change),
    /// Still failing, but with another verdict.
    OtherVerdict,
    NewAndFailing,
}

impl Section {
    /// The others would repeat what the report has said.
    fn is_shown(self) -> bool {
        !matches!(self, Self::Plain(Change::Unchanged | Change::New | Change::StillFailing))
    }
}

pub(super) struct Changes {
    /// The baseline's, as messages show it.
    pub(super) name: String,
    old: Arc<Index>,
    /// For each query of the baseline, whether the run has had it.
    was_run: Vec<bool>,
    pub(super) sections: Tally<Section, Case>,
    /// Every query that is accepted with another sequence.
    pub(super) changed: Vec<Query>,
}

impl Changes {
    pub(super) fn new(name: String, old: Arc<Index>) -> Self {
        let was_run = vec![false; old.len()];
        Self { name, old, was_run, sections: Tally::default(), changed: Vec::new() }
    }

    /// Also gives the case its old record.
    pub(super) fn add(&mut self, case: &mut Case) {
        case.old = self.old.get(case.query);
        let change = case.change();
        if let Some(position) = self.old.position(case.query) {
            self.was_run[position] = true;
        }
        let section = match (change, &case.old) {
            (Change::StillFailing, Some(old)) if old.verdict() != case.outcome.verdict() => {
                Section::OtherVerdict
            }
            (Change::New, _) if case.outcome.failed() => Section::NewAndFailing,
            _ => Section::Plain(change),
        };
        self.sections.add(section, case.query, case);
        self.changed.extend((change == Change::Changed).then_some(case.query));
    }

    pub(super) fn count(&self, change: Change) -> u64 {
        let set_apart = match change {
            Change::StillFailing => self.sections.count(Section::OtherVerdict),
            Change::New => self.sections.count(Section::NewAndFailing),
            _ => 0,
        };
        self.sections.count(Section::Plain(change)) + set_apart
    }

    pub(super) fn count_not_run(&self) -> u64 {
        self.was_run.iter().filter(|was_run| !**was_run).count() as u64
    }

    pub(super) fn shown(&self) -> impl Iterator<Item = (&Section, &Class<Case>)> {
        self.sections.0.iter().filter(|(section, _)| section.is_shown())
    }

    pub(super) fn examples(&mut self) -> impl Iterator<Item = &mut Case> {
        let shown = self.sections.0.iter_mut().filter(|(section, _)| section.is_shown());
        shown.map(|(_, class)| &mut class.detail)
    }

    /// A warning that "0 regressed" means nothing.
    pub(super) fn nothing_shared(&self) -> Option<String> {
        let total = self.sections.total();
        (total > 0 && total == self.count(Change::New))
            .then(|| format!("the run shares no query with {}, so nothing was compared", self.name))
    }
}
