//! Further processes for the failures that a report shows. They change no count.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::Result;

use super::reproduce;
use crate::Query;
use crate::program::harness::{Harness, Lead};
use crate::program::outcome::{Origin, Outcome};
use crate::program::report::{Case, Chosen, Detail, Details, Summary};

pub(super) struct FollowUp<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) solver: &'a [OsString],
    pub(super) shrinks: bool,
}

impl FollowUp<'_> {
    /// Adds to `details` each chosen failure, what it takes to repeat it, and any smaller ones. After
    /// an error they are still complete, but say less.
    pub(super) fn run(&self, summary: &mut Summary, details: &mut Details) -> Result<()> {
        if let Some(failure) = &mut summary.batch_failure {
            match self.harness.shortened(failure).unwrap_or(Some(failure.clone())) {
                Some(shortest) => {
                    details.reproduce_batch = Some(reproduce::command(
                        self.harness.problem,
                        self.solver,
                        &shortest.input,
                    )?);
                    *failure = shortest;
                }
                None => failure.cause.add("It did not happen again"),
            }
        }
        let (chosen, mut probes, mut result) = (summary.choose(), Vec::new(), Ok(()));
        let mut batch_failure = summary.batch_failure.clone();
        for Case { index, query, outcome, .. } in chosen.explained().chain(chosen.listed.clone()) {
            details.cases.insert(
                *index,
                Detail {
                    query: *query,
                    outcome: outcome.clone(),
                    fails_alone: true,
                    reproduce: None,
                },
            );
        }
        let explained = BTreeMap::from_iter(chosen.explained().map(|case| (case.index, case)));
        for (index, case) in explained {
            if matches!(case.outcome.origin, Origin::BatchFailure) {
                continue;
            }
            let mut detail = self.detail(case.query, case.outcome.clone());
            match self.harness.alone(case.query, self.harness.timeout) {
                Ok(again) => {
                    let disagreement = self.harness.disagreement(case.query, &case.outcome, &again);
                    batch_failure = batch_failure.or(disagreement);
                    if !again.failed() {
                        detail.outcome.cause.add("Run again by itself, it passes. If its processes disturb each other, try --jobs 1");
                        (detail.fails_alone, detail.reproduce) = (false, None);
                    } else if again.record == case.outcome.record {
                        // Its own process has its own stderr.
                        detail.outcome.cause = again.cause;
                    }
                }
                Err(error) => result = Err(error),
            }
            details.cases.insert(index, detail);
        }
        if self.shrinks && result.is_ok() {
            result = self.shrink(&chosen, details, &mut probes);
        }
        probes.iter().for_each(|(query, outcome)| summary.observe(*query, outcome));
        summary.batch_failure = batch_failure;
        result
    }

    fn detail(&self, query: Query, outcome: Outcome) -> Detail {
        let reproduce = reproduce::command(self.harness.problem, self.solver, &[query]).ok();
        Detail { query, outcome, fails_alone: true, reproduce }
    }

    /// `probes` gets every outcome that shrinking saw.
    fn shrink(
        &self,
        chosen: &Chosen,
        details: &mut Details,
        probes: &mut Vec<(Query, Outcome)>,
    ) -> Result<()> {
        let groups =
            chosen.groups.iter().filter(|(_, case)| details.cases[&case.index].fails_alone);
        let (keys, leads): (Vec<_>, Vec<_>) = groups
            .map(|&(key, Case { query, outcome, .. })| {
                let (verdict, kind) = (outcome.verdict(), outcome.cause.kind.clone());
                (key, Lead { query: *query, verdict, kind, mended: key.mended() })
            })
            .unzip();
        let found =
            self.harness.shrink(&leads, &mut |query, it| probes.push((query, it.clone())))?;
        for (key, found) in keys.into_iter().zip(found) {
            let Some((query, outcome)) = found else { continue };
            details.shrunk.insert(key.clone(), self.detail(query, outcome));
        }
        Ok(())
    }
}
