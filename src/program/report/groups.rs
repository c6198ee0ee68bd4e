//! Failures by verdict and by the kind of their cause, so that one bug does not hide another.

use std::collections::BTreeMap;

use super::Case;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::cause::Kind;
use crate::judge::tally::{Tally, size};
use crate::program::outcome::Outcome;

/// Garbage can have a new kind in each answer. Past this many, a verdict's share one group.
const KINDS_KEPT: usize = 16;
const KINDS_SHOWN: usize = 3;

/// What an output is taken for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Taken {
    AsPrinted,
    /// The answer behind its slips.
    Mended,
    /// The same, where that rests on a guess at a word.
    Guessed,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(super) taken: Taken,
    pub(super) verdict: Verdict,
    kind: Kind,
}

impl Key {
    /// The verdict, if it is that of the answer behind some slips.
    pub(crate) fn mended(&self) -> Option<Verdict> {
        (self.taken != Taken::AsPrinted).then_some(self.verdict)
    }
}

pub(super) struct Group<'a> {
    pub(super) key: &'a Key,
    pub(super) count: u64,
    /// The smallest in the run.
    pub(super) smallest: &'a Case,
    /// That, or a smaller one from outside the run.
    pub(super) example: &'a Case,
}

/// An output with slips is in two groups: as it is printed, and as it is meant.
pub(super) struct Groups {
    failures: Tally<Key, Case>,
    pub(super) shrunk: BTreeMap<Key, Case>,
    /// For patterns, every query seen, also from outside the run: those accepted as printed, and
    /// the others.
    accepted: Vec<Query>,
    members: BTreeMap<Key, Vec<Query>>,
}

impl Groups {
    pub(super) fn new() -> Self {
        Self {
            failures: Tally::new(),
            shrunk: BTreeMap::new(),
            accepted: Vec::new(),
            members: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, case: &Case) {
        self.note(case.query, &case.outcome, Some(case));
    }

    /// Notes an outcome from outside the run, which is not counted.
    pub(super) fn observe(&mut self, query: Query, outcome: &Outcome) {
        self.note(query, outcome, None);
    }

    fn note(&mut self, query: Query, outcome: &Outcome, counted: Option<&Case>) {
        if !outcome.failed() {
            return self.accepted.push(query);
        }
        for key in self.keys(outcome).into_iter().flatten() {
            if let Some(case) = counted.filter(|_| key.verdict != Verdict::Accepted) {
                self.failures.add(key.clone(), query, case);
            }
            self.members.entry(key).or_default().push(query);
        }
    }

    fn keys(&self, outcome: &Outcome) -> [Option<Key>; 2] {
        let mended = outcome.cause.mending().map(|mending| {
            let taken = if mending.guessed_word.is_some() { Taken::Guessed } else { Taken::Mended };
            Key { taken, verdict: mending.verdict, kind: Kind::default() }
        });
        let (taken, verdict) = (Taken::AsPrinted, outcome.verdict());
        let mut printed = Key { taken, verdict, kind: outcome.cause.kind.clone() };
        let kinds =
            || self.failures.0.keys().filter(|it| (it.taken, it.verdict) == (taken, verdict));
        if !self.members.contains_key(&printed) && kinds().count() >= KINDS_KEPT {
            printed.kind = "all other kinds".into();
        }
        [Some(printed), mended]
    }

    /// The groups that get a paragraph, by verdict and then by their smallest query in the run.
    pub(super) fn shown(&self, taken: Taken) -> Vec<Group<'_>> {
        let own = self.failures.0.iter().filter(|(key, _)| key.taken == taken);
        let mut groups = Vec::from_iter(own.map(|(key, class)| {
            let example = self.shrunk.get(key).unwrap_or(&class.detail);
            Group { key, count: class.count, smallest: &class.detail, example }
        }));
        groups.sort_by_key(|group| (group.key.verdict, size(group.smallest.query)));
        let mut place = BTreeMap::new();
        groups.retain(|it| {
            *place.entry(it.key.verdict).and_modify(|n| *n += 1).or_insert(0) < KINDS_SHOWN
        });
        groups
    }

    /// The cases of the groups with these keys, shrunk or not.
    pub(super) fn cases(&mut self, keys: Vec<Key>) -> impl Iterator<Item = &mut Case> {
        let smallest = self.failures.0.iter_mut().filter(move |(key, _)| keys.contains(key));
        smallest.map(|(_, class)| &mut class.detail).chain(self.shrunk.values_mut())
    }

    pub(super) fn members(&self, key: &Key) -> &[Query] {
        self.members.get(key).map_or(&[], Vec::as_slice)
    }

    /// The queries that are accepted as printed, or if their outputs are taken in one of these ways.
    pub(super) fn accepted(&self, ways: &[Taken]) -> Vec<&[Query]> {
        let key = |&taken| Key { taken, verdict: Verdict::Accepted, kind: Kind::default() };
        ways.iter().map(|taken| self.members(&key(taken))).chain([&self.accepted[..]]).collect()
    }
}
