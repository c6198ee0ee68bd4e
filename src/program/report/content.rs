//! All that a report says, ready to be written in either format.

use std::collections::BTreeMap;

use super::groups::{Group, Key};
use super::pattern;
use super::slips::Slips;
use super::{Case, Summary};
use crate::Query;
use crate::judge::Verdict;
use crate::program::outcome::Outcome;

/// What the caller found out about the chosen failures.
#[derive(Default)]
pub(crate) struct Details {
    /// One for each, by its index in the run.
    pub(crate) cases: BTreeMap<usize, Detail>,
    /// For a group, a smaller failure from outside the run.
    pub(crate) shrunk: BTreeMap<Key, Detail>,
    /// A command that shows the batch failure again.
    pub(crate) reproduce_batch: Option<String>,
    /// A baseline keeps too little of an output to find its slips.
    pub(crate) is_from_baseline: bool,
}

pub(crate) struct Detail {
    pub(crate) query: Query,
    /// With all that is known of its cause.
    pub(crate) outcome: Outcome,
    pub(crate) fails_alone: bool,
    /// A command that shows the failure again.
    pub(crate) reproduce: Option<String>,
}

pub(super) struct Report<'a> {
    pub(super) summary: &'a Summary,
    pub(super) details: &'a Details,
    pub(super) paragraphs: Vec<Paragraph<'a>>,
    pub(super) mended: &'a Slips,
}

/// One group of failures.
pub(super) struct Paragraph<'a> {
    pub(super) key: &'a Key,
    pub(super) group: &'a Group,
    /// Its smallest failure, after any shrinking.
    pub(super) example: &'a Detail,
    pub(super) pattern: Vec<String>,
}

impl<'a> Report<'a> {
    pub(super) fn new(summary: &'a Summary, details: &'a Details) -> Self {
        let paragraphs = summary.shown_groups().filter_map(|(key, group)| {
            let smallest = details.cases.get(&group.smallest.index)?;
            // Failures that need other queries are alike only by an accident of their order.
            let has_pattern = smallest.fails_alone && !summary.observations.ignores_input();
            let passing = summary.groups.passing(key, summary.believed()).map(|it| it.0);
            let pattern =
                has_pattern.then(|| pattern::find(&group.members, passing)).unwrap_or_default();
            Some(Paragraph {
                key,
                group,
                example: details.shrunk.get(key).unwrap_or(smallest),
                pattern,
            })
        });
        let mended = &summary.slips;
        Self { summary, details, paragraphs: paragraphs.collect(), mended }
    }

    pub(super) fn detail(&self, case: &Case) -> &Detail {
        &self.details.cases[&case.index]
    }

    /// What is true of the run as a whole, beyond its counts.
    pub(super) fn observations(&self) -> Vec<String> {
        let (observations, mut sentences) =
            (&self.summary.observations, self.summary.remarks.clone());
        if self.summary.count(Verdict::Accepted) < self.summary.total() {
            sentences.extend(observations.of_failures());
        }
        sentences.extend(observations.warning());
        sentences
    }

    pub(super) fn slips(&self) -> Vec<String> {
        self.mended.sentences()
    }
}
