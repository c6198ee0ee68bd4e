//! Failures by verdict and by the kind of their cause, so that one bug does not hide another.

use super::Case;
use super::table::{Row, Sample};
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::report::size;
use crate::judge::words::Kind;
use crate::program::outcome::Outcome;
use crate::{Plan, Pot, Query};

/// Garbage can have a new kind in each answer. Past this many, a verdict's share one group.
const KINDS_KEPT: usize = 16;
const KINDS_SHOWN: usize = 3;

/// What the failures of a group have in common.
#[derive(Clone, PartialEq)]
pub(crate) struct Key {
    /// Whether the verdict is that of the answer behind some slips, and not of what was printed.
    pub(crate) is_mended: bool,
    pub(crate) verdict: Verdict,
    pub(super) kind: Kind,
}

impl Key {
    fn heading(&self) -> (bool, Verdict) {
        (self.is_mended, self.verdict)
    }
}

pub(crate) struct Group {
    pub(crate) key: Key,
    pub(super) count: u64,
    /// Of those in the run.
    pub(super) smallest: Query,
    /// That query, unless a smaller one has been found since.
    pub(crate) example: Case,
    /// Whether the example passed when it was run again.
    pub(crate) is_erratic: bool,
    /// Also those from outside the run.
    pub(super) members: Vec<Query>,
    pub(super) sample: Sample,
}

/// An output with slips is in two places: as it is printed, and as it is meant.
pub(crate) struct Groups {
    /// By heading, and then by their smallest query.
    failing: Vec<Group>,
    /// The right answers, each with the pot that it fills first.
    passing: Vec<(Query, Pot)>,
    passing_once_mended: Vec<(Query, Pot)>,
}

impl Groups {
    pub(super) fn new(selected: usize) -> Self {
        let passing = Vec::with_capacity(selected);
        Self { failing: Vec::new(), passing, passing_once_mended: Vec::new() }
    }

    pub(super) fn add(&mut self, problem: Problem, case: &Case) {
        for key in self.keys_of(case.query, &case.outcome).into_iter().flatten() {
            let known = self.failing.iter().position(|group| group.key == key);
            let at = known.unwrap_or_else(|| {
                let (smallest, example, (members, sample)) =
                    (case.query, case.clone(), Default::default());
                self.failing.push(Group {
                    key,
                    count: 0,
                    smallest,
                    example,
                    is_erratic: false,
                    members,
                    sample,
                });
                self.failing.len() - 1
            });
            let group = &mut self.failing[at];
            group.count += 1;
            group.members.push(case.query);
            group.sample.offer(|| Row::new(problem, case, group.key.is_mended));
            if known.is_none() || size(case.query) < size(group.smallest) {
                (group.smallest, group.example) = (case.query, case.clone());
                self.failing.sort_by_key(|group| (group.key.heading(), size(group.smallest)));
            }
        }
    }

    /// Notes an outcome from outside the run, which is not counted.
    pub(super) fn observe(&mut self, query: Query, outcome: &Outcome) {
        for key in self.keys_of(query, outcome).into_iter().flatten() {
            let own = self.failing.iter_mut().filter(|group| group.key == key);
            own.for_each(|group| group.members.push(query));
        }
    }

    /// Keeps an answer that is right, as printed or as meant, and gives the groups of a wrong one.
    fn keys_of(&mut self, query: Query, outcome: &Outcome) -> [Option<Key>; 2] {
        let right = |plan: Option<Plan>| (query, plan.map_or(Pot::One, Plan::source));
        if let Record::Accepted(plan) = outcome.record {
            self.passing.push(right(plan));
            return [None, None];
        }
        let mut mended = None;
        match outcome.cause.mending().map(|mending| &mending.meant) {
            Some(Ok(plan)) => self.passing_once_mended.push(right(*plan)),
            Some(Err(flaw)) => {
                mended = Some(Key { is_mended: true, verdict: flaw.verdict(), kind: Kind::Plain })
            }
            None => {}
        }
        let (verdict, kind) = (outcome.verdict(), outcome.cause.kind.clone());
        let mut printed = Key { is_mended: false, verdict, kind };
        if self.under(&printed).all(|it| it.key != printed)
            && self.under(&printed).count() >= KINDS_KEPT
        {
            printed.kind = Kind::Other;
        }
        [Some(printed), mended]
    }

    /// The groups with the same verdict as `key`.
    pub(super) fn under(&self, key: &Key) -> impl Iterator<Item = &Group> + use<'_> {
        let heading = key.heading();
        self.failing.iter().filter(move |group| group.key.heading() == heading)
    }

    /// The groups that get a paragraph.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Group> {
        let by_verdict = self.failing.chunk_by(|x, y| x.key.heading() == y.key.heading());
        by_verdict.flat_map(|groups| groups.iter().take(KINDS_SHOWN))
    }

    pub(crate) fn shown_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        let by_verdict = self.failing.chunk_by_mut(|x, y| x.key.heading() == y.key.heading());
        by_verdict.flat_map(|groups| groups.iter_mut().take(KINDS_SHOWN))
    }

    /// What to hold a group against. For one that slips hide, those are mended in the others too.
    pub(super) fn passing(&self, group: &Group) -> impl Iterator<Item = (Query, Pot)> {
        let once_mended = if group.key.is_mended { &self.passing_once_mended[..] } else { &[] };
        self.passing.iter().chain(once_mended).copied()
    }
}
