//! Failures by verdict and by the kind of their cause, so that one bug does not hide another.

use std::collections::BTreeMap;

use super::Case;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::tally::size;

/// Garbage can have a new kind in each answer. Past this many, a verdict's share one group.
const KINDS_KEPT: usize = 16;
const KINDS_SHOWN: usize = 3;

pub(crate) struct Group {
    pub(super) count: u64,
    /// The smallest in the run.
    pub(crate) smallest: Case,
    /// A smaller one from outside it.
    pub(crate) shrunk: Option<Case>,
}

impl Group {
    pub(crate) fn example(&self) -> &Case {
        self.shrunk.as_ref().unwrap_or(&self.smallest)
    }
}

/// Each verdict's groups are sorted by their smallest query in the run.
#[derive(Default)]
pub(super) struct Groups(BTreeMap<Verdict, Vec<Group>>);

impl Groups {
    pub(super) fn add(&mut self, case: &Case) {
        let groups = self.0.entry(case.outcome.verdict()).or_default();
        let own =
            groups.iter().position(|it| it.smallest.outcome.cause.kind == case.outcome.cause.kind);
        match own.or((groups.len() == KINDS_KEPT).then_some(KINDS_KEPT - 1)) {
            None => groups.push(Group { count: 1, smallest: case.clone(), shrunk: None }),
            Some(at) => {
                groups[at].count += 1;
                if size(case.query) >= size(groups[at].smallest.query) {
                    return;
                }
                groups[at].smallest.clone_from(case);
            }
        }
        groups.sort_by_key(|group| size(group.smallest.query));
    }

    /// For each verdict, the groups that get a paragraph, and how many failures the others hold.
    pub(super) fn by_verdict(&self) -> impl Iterator<Item = (Verdict, &[Group], u64)> {
        self.0.iter().map(|(&verdict, groups)| {
            let (shown, others) = groups.split_at(groups.len().min(KINDS_SHOWN));
            (verdict, shown, others.iter().map(|group| group.count).sum())
        })
    }

    pub(super) fn shown_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        self.0.values_mut().flat_map(|groups| groups.iter_mut().take(KINDS_SHOWN))
    }

    pub(super) fn smallest(&self) -> impl Iterator<Item = (Verdict, Query)> {
        self.by_verdict().filter_map(|(verdict, shown, _)| {
            Some((verdict, shown.iter().map(|it| it.example().query).min_by_key(|&it| size(it))?))
        })
    }
}
