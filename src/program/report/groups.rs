//! Failures by verdict and by the kind of their cause, so that one bug does not hide another.

use std::collections::BTreeMap;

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

/// What an output is taken for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Taken {
    AsPrinted,
    /// The answer behind its slips.
    Mended,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(super) taken: Taken,
    pub(super) verdict: Verdict,
    pub(super) kind: Kind,
}

impl Key {
    /// The verdict, if it is that of the answer behind some slips.
    pub(crate) fn mended(&self) -> Option<Verdict> {
        (self.taken != Taken::AsPrinted).then_some(self.verdict)
    }
}

pub(super) struct Group {
    pub(super) count: u64,
    pub(super) smallest: Case,
    /// Also those from outside the run.
    pub(super) members: Vec<Query>,
    pub(super) sample: Sample,
}

/// An output with slips is in two places: as it is printed, and as it is meant.
pub(super) struct Groups {
    failing: BTreeMap<Key, Group>,
    /// For each way to take an output: the right answers, each with the pot that it fills first.
    passing: [Vec<(Query, Pot)>; 3],
}

impl Groups {
    pub(super) fn new(selected: usize) -> Self {
        Self {
            failing: BTreeMap::new(),
            passing: [Vec::with_capacity(selected), Vec::new(), Vec::new()],
        }
    }

    pub(super) fn add(&mut self, problem: Problem, case: &Case) {
        for key in self.keys_of(case.query, &case.outcome).into_iter().flatten() {
            let is_mended = key.mended().is_some();
            let group = self.failing.entry(key).or_insert_with(|| {
                let (members, sample) = Default::default();
                Group { count: 0, smallest: case.clone(), members, sample }
            });
            group.count += 1;
            group.members.push(case.query);
            group.sample.offer(|| Row::new(problem, case.query, &case.outcome, is_mended));
            if size(case.query) < size(group.smallest.query) {
                group.smallest = case.clone();
            }
        }
    }

    /// Notes an outcome from outside the run, which is not counted.
    pub(super) fn observe(&mut self, query: Query, outcome: &Outcome) {
        for key in self.keys_of(query, outcome).into_iter().flatten() {
            self.failing.entry(key).and_modify(|group| group.members.push(query));
        }
    }

    /// Keeps an answer that is right, as printed or as meant, and gives the groups of a wrong one.
    fn keys_of(&mut self, query: Query, outcome: &Outcome) -> [Option<Key>; 2] {
        let mut pass = |taken: Taken, plan: Option<Plan>| {
            self.passing[taken as usize].push((query, plan.map_or(Pot::One, Plan::source)));
            None
        };
        if let Record::Accepted(plan) = outcome.record {
            return [pass(Taken::AsPrinted, plan), None];
        }
        let meant = outcome.cause.mending().and_then(|mending| {
            let taken = Taken::Mended;
            match &mending.meant {
                Ok(plan) => pass(taken, *plan),
                Err(flaw) => Some(Key { taken, verdict: flaw.verdict(), kind: Kind::Plain }),
            }
        });
        let (taken, verdict) = (Taken::AsPrinted, outcome.verdict());
        let mut printed = Key { taken, verdict, kind: outcome.cause.kind.clone() };
        let kinds = self.failing.keys().filter(|it| (it.taken, it.verdict) == (taken, verdict));
        if !self.failing.contains_key(&printed) && kinds.count() >= KINDS_KEPT {
            printed.kind = Kind::Other;
        }
        [Some(printed), meant]
    }

    /// The groups that get a paragraph, by verdict and then by their smallest query in the run.
    pub(super) fn shown(&self, taken: Taken) -> Vec<(&Key, &Group)> {
        let mut groups = Vec::from_iter(self.failing.iter().filter(|(key, _)| key.taken == taken));
        groups.sort_by_key(|(key, group)| (key.verdict, size(group.smallest.query)));
        let by_verdict = groups.chunk_by(|x, y| x.0.verdict == y.0.verdict);
        by_verdict.flat_map(|kinds| kinds.iter().take(KINDS_SHOWN)).copied().collect()
    }

    /// How many outputs, as they are printed, are in the groups of `verdict`.
    pub(super) fn count(&self, verdict: Verdict) -> u64 {
        let is_own = |key: &Key| (key.taken, key.verdict) == (Taken::AsPrinted, verdict);
        self.failing.iter().filter(|(key, _)| is_own(key)).map(|(_, group)| group.count).sum()
    }

    /// What to hold a group against. For one that slips hide, those are mended in the others too.
    pub(super) fn passing(
        &self,
        key: &Key,
        believed: &[Taken],
    ) -> impl Iterator<Item = (Query, Pot)> {
        let ways = if key.taken == Taken::AsPrinted { &[Taken::AsPrinted] } else { believed };
        ways.iter().flat_map(|&taken| &self.passing[taken as usize]).copied()
    }
}
