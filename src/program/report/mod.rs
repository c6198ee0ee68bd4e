//! What `pots test` and `pots report` say about a run. It is a pipeline:
//!
//! 1. A [`Summary`] counts the outcomes as they go by.
//! 2. It chooses the failures to show: the [`Chosen`].
//! 3. The caller finds out more about those, as by running them again: the [`Details`].
//! 4. A `Report` joins the three, and is written as `text` or as `json`.

mod changes;
mod content;
mod groups;
mod json;
mod observations;
mod pattern;
mod resources;
mod slips;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use self::changes::{Changes, Section};
use self::content::Report;
pub(crate) use self::content::{Detail, Details};
pub(crate) use self::groups::Key;
use self::groups::{Group, Groups, Taken};
use self::observations::Observations;
use self::resources::Resources;
use self::slips::Slips;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::report::size;
use crate::program::baseline::{Baseline, Change};
use crate::program::outcome::{BatchFailure, Origin, Outcome};

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub(crate) problem: Problem,
    pub(crate) strict: bool,
    pub(crate) is_json: bool,
    pub(crate) max_failures: Option<usize>,
}

/// One query of a run.
#[derive(Clone)]
pub(crate) struct Case {
    /// Its place in the run.
    pub(crate) index: usize,
    pub(crate) query: Query,
    pub(crate) outcome: Outcome,
    old: Option<Record>,
    change: Option<Change>,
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
    slips: Slips,
    observations: Observations,
    pub(crate) resources: Resources,
    pub(crate) batch_failure: Option<BatchFailure>,
    /// Sentences on the run as a whole.
    pub(crate) remarks: Vec<String>,
}

/// The failures that a report shows. One case can be in several places.
pub(crate) struct Chosen<'a> {
    /// Those of outputs as they are printed, and then those that slips hide.
    pub(crate) groups: Vec<(&'a Key, &'a Case)>,
    /// The smallest of each change against a baseline.
    pub(crate) changed: Vec<&'a Case>,
    /// For `--max-failures`.
    pub(crate) listed: Vec<&'a Case>,
}

impl Chosen<'_> {
    /// Those that get a paragraph, and not only a line.
    pub(crate) fn explained(&self) -> impl Iterator<Item = &Case> {
        self.groups.iter().map(|(_, case)| case).chain(&self.changed).copied()
    }
}

impl Summary {
    /// `old` is the baseline to compare with, after its name.
    pub(crate) fn new(options: Options, old: Option<(String, &Baseline)>, selected: usize) -> Self {
        Self {
            options,
            selected,
            counts: Default::default(),
            fails: false,
            groups: Groups::new(selected),
            listed: BTreeMap::new(),
            changes: old.map(|(name, old)| Changes::new(name, old)),
            slips: Slips::default(),
            observations: Observations::new(options.problem),
            resources: Resources::new(options.problem),
            batch_failure: None,
            remarks: Vec::new(),
        }
    }

    /// Counts an outcome, and says how it has changed.
    pub(crate) fn add(&mut self, index: usize, query: Query, outcome: Outcome) -> Option<Change> {
        let old = self.changes.as_ref().and_then(|changes| changes.old.get(query));
        let change = self.changes.is_some().then(|| Change::between(old.as_ref(), &outcome.record));
        let case = Case { index, query, outcome, old, change };
        self.changes.iter_mut().for_each(|changes| changes.add(&case));
        self.counts[case.outcome.verdict() as usize] += 1;
        self.slips.add(query, &case.outcome);
        if !matches!(case.outcome.origin, Origin::BatchFailure) {
            self.groups.add(self.options.problem, &case);
            self.observations.add(query, &case.outcome);
            self.resources.add(query, &case.outcome);
        }
        self.fails |=
            change.unwrap_or(Change::New).fails(&case.outcome.record, self.options.strict);
        if case.outcome.failed() {
            self.list(case);
        }
        change
    }

    /// Takes an outcome from outside the run into account, for what is said but not what is counted.
    pub(crate) fn observe(&mut self, query: Query, outcome: &Outcome) {
        self.groups.observe(query, outcome);
        self.observations.add(query, outcome);
    }

    fn list(&mut self, case: Case) {
        let room = self.options.max_failures.unwrap_or(if self.options.is_json { 10 } else { 0 });
        let rank = (case.change != Some(Change::Regressed), size(case.query), case.index);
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

    fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// Whether the baseline lists a failure that is gone, or now has another verdict.
    pub(crate) fn outdates_baseline(&self) -> bool {
        self.changes.as_ref().is_some_and(|changes| {
            changes.count(Change::Fixed) + changes.sections.count(Section::OtherKind) > 0
        })
    }

    /// Whether the run so far calls for exit status 1.
    pub(crate) fn fails(&self) -> bool {
        self.fails || self.batch_failure.is_some()
    }

    pub(crate) fn nothing_shared(&self) -> Option<String> {
        self.changes.as_ref()?.nothing_shared()
    }

    /// The ways to take an output that the report believes.
    fn believed(&self) -> &'static [Taken] {
        &[Taken::AsPrinted, Taken::Mended]
    }

    fn shown_groups(&self) -> impl Iterator<Item = (&Key, &Group)> {
        self.believed().iter().flat_map(|&taken| self.groups.shown(taken))
    }

    pub(crate) fn choose(&self) -> Chosen<'_> {
        let changed = self.changes.iter().flat_map(Changes::shown).map(|(_, it)| &it.detail);
        Chosen {
            groups: self.shown_groups().map(|(key, group)| (key, &group.smallest)).collect(),
            changed: changed.filter(|case| case.outcome.failed()).collect(),
            listed: self.listed.values().collect(),
        }
    }

    pub(crate) fn write(&self, details: &Details) -> String {
        let report = Report::new(self, details);
        if self.options.is_json {
            format!("{}\n", json::write(&report))
        } else {
            text::write(&report)
        }
    }
}
