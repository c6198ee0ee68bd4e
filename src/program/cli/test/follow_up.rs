//! Further processes for the failures that a report shows. They change no count.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ffi::OsString;

use anyhow::Result;

use super::reproduce;
use crate::Query;
use crate::program::harness::{Harness, Lead};
use crate::program::outcome::Outcome;
use crate::program::report::{Case, Group, Reading, Report};

const ERRATIC: &str =
    "Run again by itself, it passes. If its processes disturb each other, try --jobs 1";

pub(super) struct FollowUp<'a> {
    harness: &'a Harness<'a>,
    solver: &'a [OsString],
    /// What each example did when it was run again.
    reruns: BTreeMap<Query, Outcome>,
}

impl<'a> FollowUp<'a> {
    pub(super) fn new(harness: &'a Harness<'a>, solver: &'a [OsString]) -> Self {
        Self { harness, solver, reruns: BTreeMap::new() }
    }

    /// After an error the report is still whole, but says less.
    pub(super) fn run(mut self, report: &mut Report, shrinks: bool) -> Result<()> {
        let mut result = self.rerun(report);
        if shrinks && result.is_ok() {
            result = self.shrink(report);
        }
        if let Some(failure) = &mut report.batch_failure {
            failure.reproduce = Some(self.command(&failure.input)?);
        }
        for example in report.examples() {
            example.reproduce = Some(self.command(&[example.query])?);
        }
        result
    }

    fn rerun(&mut self, report: &mut Report) -> Result<()> {
        let mut disagreement = None;
        for Case { query, outcome, .. } in report.examples() {
            let again = match self.reruns.entry(*query) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.harness.alone(*query, self.harness.timeout)?),
            };
            disagreement = disagreement.or(Harness::disagreement(*query, outcome, again));
            if !again.failed() {
                outcome.cause.add(ERRATIC);
            } else if again.record == outcome.record && outcome.time().is_none() {
                // Only a process of its own has its own stderr.
                outcome.cause = again.cause.clone();
            }
        }
        for group in report.groups.shown_mut() {
            group.is_erratic = self.has_passed(group.example.query);
        }
        report.batch_failure = report.batch_failure.take().or(disagreement);
        Ok(())
    }

    fn shrink(&self, report: &mut Report) -> Result<()> {
        let groups = Vec::from_iter(report.groups.shown_mut().filter(|group| !group.is_erratic));
        let lead = |Group { key, example: Case { query, outcome, .. }, .. }: &Group| Lead {
            query: *query,
            verdict: outcome.verdict(),
            kind: outcome.cause.kind.clone(),
            mended: (key.heading.reading == Reading::Mended).then_some(key.heading.verdict),
        };
        let (leads, mut probes) = (Vec::from_iter(groups.iter().map(|it| lead(it))), Vec::new());
        let found =
            self.harness.shrink(&leads, &mut |query, it| probes.push((query, it.clone())))?;
        for (group, smaller) in groups.into_iter().zip(found) {
            if let Some((query, outcome)) = smaller {
                group.example = Case::new(query, outcome);
            }
        }
        probes.iter().for_each(|(query, outcome)| report.observe(*query, outcome));
        Ok(())
    }

    fn has_passed(&self, query: Query) -> bool {
        self.reruns.get(&query).is_some_and(|again| !again.failed())
    }

    fn command(&self, input: &[Query]) -> Result<String> {
        reproduce::command(self.harness.problem, self.solver, input)
    }
}
