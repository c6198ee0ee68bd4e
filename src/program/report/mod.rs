//! What `pots test` and `pots report` say about a run, gathered as its outcomes go by.

mod case;
mod changes;
mod findings;
mod groups;
mod json;
mod pattern;
mod resources;
mod sameness;
mod slips;
mod text;

use std::cell::OnceCell;
use std::collections::BTreeMap;

pub(crate) use self::case::Case;
use self::changes::Changes;
use self::findings::Findings;
use self::groups::{Group, Groups, Key, Taken};
use self::pattern::Background;
use self::resources::Resources;
use self::sameness::Sameness;
use self::slips::Slips;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::habits::Habits;
use crate::judge::problem::Problem;
use crate::judge::tally::size;
use crate::program::baseline::{Baseline, Change};
use crate::program::outcome::{Origin, Outcome};

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) problem: Problem,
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
    slips: Slips,
    /// A baseline keeps too little of an output to find its slips.
    is_from_baseline: bool,
    habits: Habits,
    sameness: Sameness,
    findings: Findings,
    /// What further runs showed of the run as a whole.
    pub(crate) remarks: Vec<String>,
    /// For patterns, once they are asked for: as printed, and mended.
    backgrounds: [OnceCell<Background>; 2],
    pub(crate) resources: Resources,
}

impl Summary {
    /// `old` is the baseline to compare with, after its name.
    pub(crate) fn new(options: Options, old: Option<(String, &Baseline)>, selected: usize) -> Self {
        Self {
            options,
            selected,
            counts: Default::default(),
            fails: false,
            groups: Groups::new(),
            listed: BTreeMap::new(),
            changes: old.map(|(name, old)| Changes::new(name, old)),
            slips: Slips::new(),
            is_from_baseline: false,
            habits: Habits::new(options.problem),
            sameness: Sameness::default(),
            findings: Findings::new(),
            remarks: Vec::new(),
            backgrounds: Default::default(),
            resources: Resources::new(options.problem),
        }
    }

    /// Counts an outcome, and says how it has changed.
    pub(crate) fn add(&mut self, index: usize, query: Query, outcome: Outcome) -> Option<Change> {
        let mut case = Case::new(Some(index), query, outcome);
        if let Some(changes) = &mut self.changes {
            changes.add(&mut case);
        }
        self.counts[case.outcome.verdict() as usize] += 1;
        self.is_from_baseline = matches!(case.outcome.origin, Origin::Baseline);
        self.groups.add(&case);
        self.slips.add(&case);
        self.habits.add(query, &case.outcome.record, &case.outcome.cause);
        self.sameness.add(query, &case.outcome);
        self.findings.add(&case);
        self.resources.add(query, &case.outcome);
        let change = case.change;
        self.fails |= match change {
            Some(Change::StillFailing) => false,
            Some(Change::Changed) => self.options.strict,
            _ => case.outcome.failed(),
        };
        if case.outcome.failed() {
            self.list(index, case);
        }
        change
    }

    /// Takes an outcome from outside the run into account, for what is said but not what is counted.
    pub(crate) fn observe(&mut self, query: Query, outcome: &Outcome) {
        self.groups.observe(query, outcome);
        self.sameness.add(query, outcome);
        self.habits.add(query, &outcome.record, &outcome.cause);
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

    pub(crate) fn count_of_change(&self, change: Change) -> u64 {
        self.changes.as_ref().map_or(0, |changes| changes.count(change))
    }

    /// The groups that get a paragraph: first as printed, and then those that slips hide.
    fn shown_groups(&self) -> [Vec<Group<'_>>; 2] {
        let ways = self.ways_to_mend();
        let mut hidden = Vec::from_iter(ways.iter().flat_map(|&taken| self.groups.shown(taken)));
        hidden.sort_by_key(|group| size(group.example.query));
        [self.groups.shown(Taken::AsPrinted), hidden]
    }

    fn ways_to_mend(&self) -> &'static [Taken] {
        if self.slips.trusts_guesses() {
            &[Taken::Mended, Taken::Guessed]
        } else {
            &[Taken::Mended]
        }
    }

    /// The failures worth shrinking, each with the key under which to add what is found.
    pub(crate) fn to_shrink(&self) -> impl Iterator<Item = (Key, &Case)> {
        let groups = self.shown_groups().into_iter().flatten();
        groups.filter(|it| it.smallest.fails_alone).map(|it| (it.key.clone(), it.smallest))
    }

    pub(crate) fn add_shrunk(&mut self, key: Key, query: Query, outcome: Outcome) {
        self.groups.shrunk.insert(key, Case::new(None, query, outcome));
    }

    /// The failures that the report may explain in full, and those that it lists. Some come twice.
    pub(crate) fn shown(&mut self) -> [Vec<&mut Case>; 2] {
        let keys = self.shown_groups().iter().flatten().map(|it| it.key.clone()).collect();
        let sections = self.changes.iter_mut().flat_map(|it| it.sections.0.values_mut());
        let changed = sections.map(|class| &mut class.detail).filter(|it| it.outcome.failed());
        [self.groups.cases(keys).chain(changed).collect(), self.listed.values_mut().collect()]
    }

    /// None for failures that need other queries, whose likeness is an accident of the order.
    fn pattern(&self, group: &Group) -> Option<String> {
        if !group.smallest.fails_alone || self.sameness.sentence().is_some() {
            return None;
        }
        let is_mended = group.key.mended().is_some();
        let ways = if is_mended { self.ways_to_mend() } else { &[] };
        let background = self.backgrounds[usize::from(is_mended)]
            .get_or_init(|| Background::new(&self.groups.accepted(ways)));
        background.pattern(self.groups.members(group.key))
    }

    /// What is true of the run as a whole, beyond its counts.
    fn observations(&self) -> Vec<String> {
        let of_failures = match self.sameness.sentence() {
            _ if self.count(Verdict::Accepted) == self.total() => Vec::new(),
            Some(sentence) => vec![sentence.into()],
            None => self.habits.sentences(),
        };
        self.remarks.iter().cloned().chain(of_failures).chain(self.findings.sentences()).collect()
    }

    pub(crate) fn nothing_shared(&self) -> Option<String> {
        self.changes.as_ref()?.nothing_shared()
    }

    pub(crate) fn render(&self) -> String {
        if self.options.is_json { format!("{}\n", json::render(self)) } else { text::render(self) }
    }
}
