//! What `pots test` and `pots report` say about a run, in three steps:
//!
//! 1. A [`Report`] tallies the outcomes as they go by. Each group of failures keeps an example.
//! 2. The caller may improve the examples, as by running them again.
//! 3. The report is written as `text` or as `json`.

mod case;
mod changes;
mod groups;
mod json;
mod observations;
mod pattern;
mod resources;
mod rows;
mod slips;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

pub(crate) use self::case::Case;
use self::changes::Changes;
pub(crate) use self::changes::{Comparison, RunKind};
pub(crate) use self::groups::Group;
use self::groups::Groups;
use self::observations::Observations;
use self::resources::Resources;
pub(crate) use self::rows::Reading;
use self::slips::Slips;
pub(crate) use self::text::Conclusion;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::report::{Size, size};
use crate::program::baseline::{Change, Strictness};
use crate::program::outcome::{BatchFailure, Origin, Outcome};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub(crate) problem: Problem,
    pub(crate) strictness: Strictness,
    pub(crate) format: Format,
    /// How many failures to list.
    pub(crate) max_failures: usize,
}

/// The place of a failure in the list. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_no_regression: bool,
    size: Size,
    position_in_run: u64,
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
    listed: BTreeMap<Rank, Case>,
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
    pub(crate) fn new(options: Options, comparison: Option<Comparison>, selected: usize) -> Self {
        Self {
            options,
            selected,
            counts: Default::default(),
            has_news: false,
            is_from_baseline: false,
            groups: Groups::new(options.problem, selected),
            listed: BTreeMap::new(),
            changes: comparison.map(Changes::new),
            slips: Slips::default(),
            observations: Observations::new(options.problem),
            resources: Resources::new(options.problem),
            batch_failure: None,
            is_cut_short: false,
            remarks: Vec::new(),
        }
    }

    /// Whether the failures that the baseline knows get one line, and no groups. A person wants to
    /// know what their change did, while JSON describes the whole run.
    pub(crate) fn is_about_change(&self) -> bool {
        self.changes.is_some() && self.options.format == Format::Text
    }

    /// Counts an outcome, and says how it has changed.
    pub(crate) fn add(&mut self, query: Query, outcome: Outcome) -> Change {
        let mut case = Case::new(query, outcome);
        if let Some(changes) = &mut self.changes {
            case.old = changes.visit(query);
            changes.add(&case);
        }
        let change = case.change();
        let outcome = &case.outcome;
        let is_news = self.options.strictness.rejects(case.old.as_ref(), &outcome.record);
        self.counts[outcome.verdict() as usize] += 1;
        self.has_news |= is_news;
        self.is_from_baseline |= matches!(outcome.origin, Origin::Baseline);

        // A batch failure is shown in a place of its own, and not with the query that it counts against.
        let is_by_itself = !matches!(outcome.origin, Origin::BatchFailure);
        let is_explained = !self.is_about_change() || (is_news && is_by_itself);
        if is_explained {
            self.slips.add(query, outcome);
        }
        if is_by_itself {
            self.groups.note_if_right(query, outcome);
            self.observations.add(query, outcome);
            self.resources.add(query, outcome);
        }
        if is_by_itself && is_explained && outcome.failed() {
            self.groups.add(&case, self.is_about_change().then_some(change));
            self.observations.habits.add_evidence(query, &outcome.record, &outcome.cause);
        }
        if outcome.failed() {
            self.list(case);
        }
        change
    }

    /// Takes an outcome from outside the run into account, for what is said but not what is counted.
    pub(crate) fn observe(&mut self, query: Query, outcome: &Outcome) {
        self.groups.note_if_right(query, outcome);
        self.observations.add(query, outcome);
        if outcome.failed() {
            self.groups.add_from_outside(query, outcome);
            self.observations.habits.add_evidence(query, &outcome.record, &outcome.cause);
        }
    }

    fn list(&mut self, case: Case) {
        let rank = Rank {
            is_no_regression: case.change() != Change::Regressed,
            size: size(case.query),
            position_in_run: self.total(),
        };
        if self.listed.len() < self.options.max_failures {
            self.listed.insert(rank, case);
        } else if let Some(last) = self.listed.last_entry().filter(|last| rank < *last.key()) {
            last.remove();
            self.listed.insert(rank, case);
        }
    }

    /// The failures that get a paragraph. One query can be among them several times.
    pub(crate) fn examples(&mut self) -> impl Iterator<Item = &mut Case> {
        self.groups.shown_mut().map(|group| &mut group.example)
    }

    pub(crate) fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// Whether the run so far calls for exit status 1.
    pub(crate) fn fails(&self) -> bool {
        self.has_news || self.batch_failure.is_some() || self.is_cut_short
    }

    /// Whether the baseline lists a failure that is gone.
    pub(crate) fn outdates_baseline(&self) -> bool {
        self.changes.as_ref().is_some_and(|changes| changes.count(Change::Fixed) > 0)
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
        let passing = self.groups.passing(group.key.heading.reading);
        pattern::find(&group.members, passing.map(|pass| pass.query))
    }

    pub(crate) fn last_line(&self, conclusion: Conclusion) -> String {
        text::last_line(self, conclusion)
    }

    pub(crate) fn write(&self) -> String {
        match self.options.format {
            Format::Text => text::write(self),
            Format::Json => format!("{}\n", json::write(self)),
        }
    }
}
