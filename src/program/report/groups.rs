//! Failures by verdict and by the kind of their cause, so that one bug does not hide another.

use std::cmp::Reverse;

use super::Case;
use super::rows::{Reading, Row, Sample};
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::report::size;
use crate::judge::words::Kind;
use crate::program::baseline::Change;
use crate::program::outcome::Outcome;
use crate::{Plan, Pot, Query};

/// Garbage can have a new kind in each answer. Past this many kinds under one heading, the rest share
/// a group.
const KINDS_KEPT: usize = 16;
const KINDS_SHOWN: usize = 3;
/// Fewer outputs with slips need no summary. They may only be answers that a bug has garbled.
const LEAST_WITH_SLIPS: u64 = 3;

/// What the first line of a group names. Groups are shown in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading {
    pub(crate) reading: Reading,
    /// `None` unless the report is about a change.
    pub(super) change: Option<Change>,
    pub(crate) verdict: Verdict,
}

impl Heading {
    /// Whether the baseline has answers to show beside the run's.
    pub(super) fn has_old_answers(self) -> bool {
        matches!(self.change, Some(Change::Regressed | Change::StillFailing))
    }
}

/// What the failures of a group have in common.
#[derive(Clone, PartialEq)]
pub(crate) struct Key {
    pub(crate) heading: Heading,
    pub(super) kind: Kind,
}

pub(crate) struct Group {
    pub(crate) key: Key,
    pub(super) count: u64,
    /// The smallest of its queries in the run.
    pub(super) smallest: Query,
    /// It is for that query, unless a smaller one has been found since.
    pub(crate) example: Case,
    /// Whether the example passed when it was run again.
    pub(crate) is_erratic: bool,
    /// Its queries, with any that were run afterwards to shrink an example.
    pub(super) members: Vec<Query>,
    pub(super) sample: Sample,
}

impl Group {
    /// The `example` is not yet counted.
    fn new(key: Key, example: &Case) -> Self {
        Self {
            key,
            count: 0,
            smallest: example.query,
            example: example.clone(),
            is_erratic: false,
            members: Vec::new(),
            sample: Sample::default(),
        }
    }

    fn count(&mut self, problem: Problem, case: &Case) {
        if size(case.query) < size(self.smallest) {
            self.smallest = case.query;
            self.example = case.clone();
        }
        self.count += 1;
        self.members.push(case.query);
        self.sample.offer(|| Row::new(problem, case, self.key.heading.reading));
    }
}

/// A query with a right answer. That is known from the pot which it fills first.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) query: Query,
    pub(super) source: Pot,
    /// How its output has to be read to be right.
    pub(super) reading: Reading,
}

/// A failure with slips can be in two groups: one for its output as printed, and one for it mended.
pub(crate) struct Groups {
    problem: Problem,
    /// They are sorted by heading, and under each the largest comes first.
    failing: Vec<Group>,
    failures_with_slips: u64,
    passing: Vec<Pass>,
    passing_once_mended: Vec<Pass>,
}

impl Groups {
    pub(super) fn new(problem: Problem, selected: usize) -> Self {
        let passing = Vec::with_capacity(selected);
        Self {
            problem,
            failing: Vec::new(),
            failures_with_slips: 0,
            passing,
            passing_once_mended: Vec::new(),
        }
    }

    /// Keeps an answer that is right, as printed or once mended.
    pub(super) fn note_if_right(&mut self, query: Query, outcome: &Outcome) {
        let pass = |plan: Option<Plan>, reading| Pass {
            query,
            source: plan.map_or(Pot::One, Plan::source),
            reading,
        };
        let meant = outcome.cause.mending().map(|mending| &mending.meant);
        match (&outcome.record, meant) {
            (Record::Accepted(plan), _) => self.passing.push(pass(*plan, Reading::AsPrinted)),
            (_, Some(Ok(plan))) => self.passing_once_mended.push(pass(*plan, Reading::Mended)),
            _ => {}
        }
    }

    /// Counts a failure.
    pub(super) fn add(&mut self, case: &Case, change: Option<Change>) {
        self.failures_with_slips += u64::from(case.outcome.cause.mending().is_some());
        for key in self.keys_of(&case.outcome, change) {
            let known = self.failing.iter().position(|group| group.key == key);
            let index = known.unwrap_or_else(|| {
                self.failing.push(Group::new(key, case));
                self.failing.len() - 1
            });
            self.failing[index].count(self.problem, case);
        }
        self.failing.sort_by_key(|it| (it.key.heading, Reverse(it.count), size(it.smallest)));
    }

    /// Notes a failure from outside the run, which is not counted.
    pub(super) fn add_from_outside(&mut self, query: Query, outcome: &Outcome) {
        for key in self.keys_of(outcome, None) {
            if let Some(group) = self.failing.iter_mut().find(|group| group.key == key) {
                group.members.push(query);
            }
        }
    }

    /// The groups that a failure belongs in.
    fn keys_of(
        &self,
        outcome: &Outcome,
        change: Option<Change>,
    ) -> impl Iterator<Item = Key> + use<> {
        let heading = Heading { reading: Reading::AsPrinted, change, verdict: outcome.verdict() };
        let is_known_kind = self.under(heading).any(|group| group.key.kind == outcome.cause.kind);
        let has_room = is_known_kind || self.under(heading).count() < KINDS_KEPT;
        let kind = if has_room { outcome.cause.kind.clone() } else { Kind::Other };
        let as_printed = Key { heading, kind };

        let flaw_once_mended = outcome.cause.mending().and_then(|it| it.meant.as_ref().err());
        let mended = flaw_once_mended.map(|flaw| Key {
            heading: Heading { reading: Reading::Mended, change, verdict: flaw.verdict() },
            kind: Kind::Plain,
        });
        [as_printed].into_iter().chain(mended)
    }

    pub(super) fn under(&self, heading: Heading) -> impl Iterator<Item = &Group> {
        self.failing.iter().filter(move |group| group.key.heading == heading)
    }

    /// Whether slips get a section, and groups for what is left once they are mended. Otherwise an
    /// example names its own.
    pub(super) fn sums_up_slips(&self) -> bool {
        self.failures_with_slips >= LEAST_WITH_SLIPS
    }

    /// How many of the groups are under a heading that is shown. Those come first.
    fn len_of_shown_headings(&self) -> usize {
        self.failing.partition_point(|group| {
            group.key.heading.reading == Reading::AsPrinted || self.sums_up_slips()
        })
    }

    /// The groups that get a paragraph.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Group> {
        let len = self.len_of_shown_headings();
        let by_heading = self.failing[..len].chunk_by(|x, y| x.key.heading == y.key.heading);
        by_heading.flat_map(|groups| groups.iter().take(KINDS_SHOWN))
    }

    pub(crate) fn shown_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        let len = self.len_of_shown_headings();
        let by_heading = self.failing[..len].chunk_by_mut(|x, y| x.key.heading == y.key.heading);
        by_heading.flat_map(|groups| groups.iter_mut().take(KINDS_SHOWN))
    }

    /// The queries that pass when every output is given this `reading`.
    pub(super) fn passing(&self, reading: Reading) -> impl Iterator<Item = Pass> + Clone {
        let once_mended = match reading {
            Reading::AsPrinted => &[][..],
            Reading::Mended => &self.passing_once_mended,
        };
        self.passing.iter().chain(once_mended).copied()
    }
}
