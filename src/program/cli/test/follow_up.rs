//! Further processes for the failures that a report shows. They change no count.

use std::collections::{BTreeMap, BTreeSet};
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
    /// What each failure did when it was run again.
    reruns: BTreeMap<Query, Outcome>,
}

impl<'a> FollowUp<'a> {
    pub(super) fn new(harness: &'a Harness<'a>, solver: &'a [OsString]) -> Self {
        Self { harness, solver, reruns: BTreeMap::new() }
    }

    /// Gives a process of its own to each query that has not been run again yet.
    pub(super) fn rerun(&mut self, queries: impl IntoIterator<Item = Query>) -> Result<()> {
        let queries = BTreeSet::from_iter(queries);
        let new = Vec::from_iter(queries.into_iter().filter(|it| !self.reruns.contains_key(it)));
        let outcomes = self.harness.each_alone(&new)?;
        self.reruns.extend(new.into_iter().zip(outcomes));
        Ok(())
    }

    /// A failure that passed when it was run again.
    pub(super) fn first_erratic(&self) -> Option<Query> {
        self.reruns.iter().find(|(_, again)| !again.failed()).map(|(&query, _)| query)
    }

    /// Runs the examples again, and adds what that shows.
    pub(super) fn confirm_examples(&mut self, report: &mut Report) -> Result<()> {
        self.rerun(report.examples().map(|example| example.query))?;
        let mut disagreement = None;
        for group in report.groups.shown_mut() {
            let Case { query, outcome, .. } = &mut group.example;
            let again = &self.reruns[query];
            disagreement = disagreement.or(Harness::disagreement(*query, outcome, again));
            group.is_erratic = !again.failed();
            if group.is_erratic {
                outcome.cause.add(ERRATIC);
            } else if again.record == outcome.record && !outcome.had_own_process() {
                // Only a process of its own has its own stderr.
                outcome.cause = again.cause.clone();
            }
        }
        report.batch_failure = report.batch_failure.take().or(disagreement);
        Ok(())
    }

    pub(super) fn shrink_examples(&self, report: &mut Report) -> Result<()> {
        let groups = Vec::from_iter(report.groups.shown_mut().filter(|group| !group.is_erratic));
        let leads = Vec::from_iter(groups.iter().map(|group| lead(group)));
        let mut probes = Vec::new();
        let mut keep = |query, outcome: &Outcome| probes.push((query, outcome.clone()));
        let found = self.harness.shrink(&leads, &mut keep)?;
        for (group, smaller) in groups.into_iter().zip(found) {
            if let Some((query, outcome)) = smaller {
                group.example = Case::new(query, outcome);
            }
        }
        for (query, outcome) in &probes {
            report.observe(*query, outcome);
        }
        Ok(())
    }

    /// Gives each failure that is shown its `Reproduce:` line.
    pub(super) fn add_commands(&self, report: &mut Report) -> Result<()> {
        let command =
            |input: &[Query]| reproduce::command(self.harness.problem, self.solver, input);
        if let Some(failure) = &mut report.batch_failure {
            failure.reproduce = Some(command(&failure.input)?);
        }
        for example in report.examples() {
            example.reproduce = Some(command(&[example.query])?);
        }
        Ok(())
    }
}

fn lead(Group { key, example, .. }: &Group) -> Lead {
    Lead {
        query: example.query,
        verdict: example.outcome.verdict(),
        kind: example.outcome.cause.kind.clone(),
        mended: (key.heading.reading == Reading::Mended).then_some(key.heading.verdict),
    }
}
