//! What `pots test` and `pots report` say about a run, in three steps:
//!
//! 1. A [`Report`] tallies the outcomes as they go by. Each group of failures keeps an example.
//! 2. The caller may improve the examples, as by running them again.
//! 3. The report is written as `text` or as `json`.

mod changes;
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
use std::sync::Arc;

use self::changes::{Changes, Section};
pub(crate) use self::groups::Group;
use self::groups::Groups;
use self::observations::Observations;
use self::resources::Resources;
use self::slips::Slips;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::report::size;
use crate::judge::words::{Cause, saved};
use crate::program::baseline::{Change, Index};
use crate::program::outcome::{BatchFailure, Origin, Outcome};

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub(crate) problem: Problem,
    pub(crate) is_strict: bool,
    pub(crate) is_json: bool,
    /// How many failures to list.
    pub(crate) max_failures: usize,
}

/// One query, as a report shows it.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) query: Query,
    pub(crate) outcome: Outcome,
    /// Its record in the baseline.
    old: Option<Record>,
    /// A command that shows its failure again.
    pub(crate) reproduce: Option<String>,
}

impl Case {
    pub(crate) fn new(query: Query, outcome: Outcome) -> Self {
        Self { query, outcome, old: None, reproduce: None }
    }

    fn change(&self) -> Change {
        Change::between(self.old.as_ref(), &self.outcome.record)
    }

    /// Whether the query fails by itself. A batch failure is shown in one place, and not with it.
    fn has_own_failure(&self) -> bool {
        self.outcome.failed() && !matches!(self.outcome.origin, Origin::BatchFailure)
    }

    fn cause(&self, problem: Problem) -> Cause {
        match self.outcome.origin {
            Origin::Baseline => saved::cause(problem, self.query, &self.outcome.record),
            _ => self.outcome.cause.clone(),
        }
    }
}

pub(crate) struct Report {
    options: Options,
    selected: usize,
    counts: [u64; Verdict::ALL.len()],
    /// Whether some query calls for exit status 1.
    has_news: bool,
    /// A baseline keeps too little of an output to find its slips.
    is_from_baseline: bool,
    pub(crate) groups: Groups,
    /// Regressions first, then by size, then in the order of the run.
    listed: BTreeMap<(bool, (u32, Query), u64), Case>,
    changes: Option<Changes>,
    slips: Slips,
    observations: Observations,
    pub(crate) resources: Resources,
    pub(crate) batch_failure: Option<BatchFailure>,
    /// Whether the run ended before each of its queries had a final verdict.
    pub(crate) is_cut_short: bool,
    /// The caller's sentences on the run as a whole.
    pub(crate) remarks: Vec<String>,
}

impl Report {
    /// `old` is the baseline to compare with, after its name.
    pub(crate) fn new(
        options: Options,
        old: Option<(String, Arc<Index>)>,
        selected: usize,
    ) -> Self {
        Self {
            options,
            selected,
            counts: Default::default(),
            has_news: false,
            is_from_baseline: false,
            groups: Groups::new(selected),
            listed: BTreeMap::new(),
            changes: old.map(|(name, old)| Changes::new(name, old)),
            slips: Slips::default(),
            observations: Observations::new(options.problem),
            resources: Resources::new(options.problem),
            batch_failure: None,
            is_cut_short: false,
            remarks: Vec::new(),
        }
    }

    /// Counts an outcome, and says how it has changed.
    pub(crate) fn add(&mut self, query: Query, outcome: Outcome) -> Change {
        let mut case = Case::new(query, outcome);
        self.changes.iter_mut().for_each(|changes| changes.add(&mut case));
        let (change, outcome) = (case.change(), &case.outcome);
        self.counts[outcome.verdict() as usize] += 1;
        self.has_news |= change.fails(&outcome.record, self.options.is_strict);
        self.is_from_baseline |= matches!(outcome.origin, Origin::Baseline);
        self.slips.add(query, outcome);
        if !matches!(outcome.origin, Origin::BatchFailure) {
            self.groups.add(self.options.problem, &case);
            self.observations.add(query, outcome);
            self.resources.add(query, outcome);
        }
        if outcome.failed() {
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
        let rank = (case.change() != Change::Regressed, size(case.query), self.total());
        if self.listed.len() < self.options.max_failures {
            self.listed.insert(rank, case);
        } else if let Some(last) = self.listed.last_entry().filter(|last| rank < *last.key()) {
            last.remove();
            self.listed.insert(rank, case);
        }
    }

    /// The failures that get a paragraph. One query can be among them several times.
    pub(crate) fn examples(&mut self) -> impl Iterator<Item = &mut Case> {
        let of_groups = self.groups.shown_mut().map(|group| &mut group.example);
        let of_changes = self.changes.iter_mut().flat_map(Changes::examples);
        of_groups.chain(of_changes).filter(|case| case.has_own_failure())
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// Whether the run so far calls for exit status 1.
    pub(crate) fn fails(&self) -> bool {
        self.has_news || self.batch_failure.is_some()
    }

    /// Whether the baseline lists a failure that is gone, or now has another verdict.
    pub(crate) fn outdates_baseline(&self) -> bool {
        self.changes.as_ref().is_some_and(|changes| {
            changes.count(Change::Fixed) + changes.sections.count(Section::OtherVerdict) > 0
        })
    }

    pub(crate) fn nothing_shared(&self) -> Option<String> {
        self.changes.as_ref()?.nothing_shared()
    }

    /// What is true of the run as a whole, beyond its counts.
    fn observations(&self) -> Vec<String> {
        let mut sentences = self.remarks.clone();
        if self.groups.shown().next().is_some() {
            sentences.extend(self.observations.of_failures());
        }
        sentences.extend(self.observations.warning());
        sentences
    }

    /// There is none where the output ignores the query, or the example does not fail every time.
    fn pattern(&self, group: &Group) -> Vec<String> {
        if self.observations.ignores_input() || group.is_erratic {
            return Vec::new();
        }
        pattern::find(&group.members, self.groups.passing(group).map(|(query, _)| query))
    }

    pub(crate) fn write(&self) -> String {
        if self.options.is_json { format!("{}\n", json::write(self)) } else { text::write(self) }
    }
}
