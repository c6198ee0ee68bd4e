//! Further processes for the failures that a report shows. They change no count.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;

use anyhow::Result;

use super::progress::Progress;
use super::reproduce;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::words::Kind;
use crate::program::harness::{Harness, Lead, Recurrence, Rerun, script};
use crate::program::outcome::{Origin, Outcome};
use crate::program::report::{Case, Chosen, Detail, Details, Summary};

const DISTURBED: &str = "A failure below passes when nothing else runs. A guess: the solver's \
    processes disturb each other, as through a scratch file; try --jobs 1.";
const STARVED: &str =
    "A timeout below passes when nothing else runs: try --jobs 1, or a longer --timeout.";
const ENDLESS_LOOP: &str = "A guess: its loop does not stop at the end of the input";

pub(super) struct FollowUp<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) solver: &'a [OsString],
    pub(super) jobs: usize,
    /// Whether the run had several processes at once.
    pub(super) has_overlapped: bool,
    pub(super) shrinks: bool,
}

impl FollowUp<'_> {
    /// Adds to `details` each chosen failure, what it takes to repeat it, and any smaller ones. After
    /// an error they are still complete, but say less.
    pub(super) fn run(&self, summary: &mut Summary, details: &mut Details) -> Result<()> {
        let (chosen, mut reruns, mut probes) = (summary.choose(), BTreeMap::new(), Vec::new());
        let mut result = self.rerun(&chosen, &mut reruns);
        let explained = BTreeMap::from_iter(chosen.explained().map(|case| (case.index, case)));
        let mut remarks = BTreeSet::new();
        for (index, case) in explained {
            let (recurrence, detail) = self.detail(case.query, &case.outcome, reruns.get(&index));
            let reproduce = self.reproduce(case, recurrence);
            details.cases.insert(index, Detail { reproduce, ..detail });
            if recurrence == Recurrence::Never && self.has_overlapped {
                let is_timeout = case.outcome.verdict() == Verdict::Timeout;
                remarks.insert(if is_timeout { STARVED } else { DISTURBED });
            }
        }
        for Case { index, query, outcome, .. } in &chosen.listed {
            let detail = || self.detail(*query, outcome, reruns.get(index)).1;
            details.cases.entry(*index).or_insert_with(detail);
        }
        details.remarks.extend(remarks.into_iter().map(String::from));
        if self.shrinks && result.is_ok() {
            result = self.shrink(&chosen, details, &mut probes);
        }
        probes.iter().for_each(|(query, outcome)| summary.observe(*query, outcome));
        result
    }

    /// `reruns` gets each result under its query's index in the run.
    fn rerun(&self, chosen: &Chosen, reruns: &mut BTreeMap<usize, Rerun>) -> Result<()> {
        let has_shared = |case: &&Case| case.outcome.time().is_none();
        let explained = chosen.explained().filter(|case| self.has_overlapped || has_shared(case));
        let listed = chosen.listed.iter().copied().filter(has_shared);
        // The few that are explained run one at a time, to see whether overlapping was the cause.
        for (mut cases, jobs) in [(Vec::from_iter(explained), 1), (listed.collect(), self.jobs)] {
            let mut taken = BTreeSet::from_iter(reruns.keys().copied());
            cases.retain(|case| taken.insert(case.index));
            let failures = Vec::from_iter(cases.iter().map(|it| (it.index, it.query, &it.outcome)));
            let mut bar = Progress::of_reruns(failures.len());
            self.harness.rerun(&failures, jobs, |index, rerun| {
                reruns.insert(index, rerun);
                bar.advance(1);
            })?;
        }
        Ok(())
    }

    fn detail(
        &self,
        query: Query,
        failure: &Outcome,
        rerun: Option<&Rerun>,
    ) -> (Recurrence, Detail) {
        let presumed = failure.time().map_or(Recurrence::InItsBatch, |_| Recurrence::Alone);
        let (recurrence, mut cause) = rerun.cloned().unwrap_or((presumed, failure.cause.clone()));
        let (verdict, fails_alone) = (failure.verdict(), recurrence == Recurrence::Alone);
        let was_starved = verdict == Verdict::Timeout && failure.waited_much();
        if cause.kind == Kind::AfterAnswer && fails_alone && !was_starved {
            cause.add(ENDLESS_LOOP);
        }
        if verdict == Verdict::Crash
            && let Some(guess) = script::carriage_return(self.solver[0].as_ref())
        {
            cause.add(format!("A guess at the cause: {guess}"));
        }
        let outcome = Outcome { cause, ..failure.clone() };
        (recurrence, Detail { query, outcome, fails_alone, reproduce: None })
    }

    fn reproduce(&self, case: &Case, recurrence: Recurrence) -> Option<String> {
        let queries = match (&recurrence, &case.outcome.origin) {
            (Recurrence::Never, _) => return None,
            (Recurrence::InPair(pair), _) => &pair[..],
            (Recurrence::InItsBatch, Origin::Batch { batch, before }) => {
                // A solver that reads all its input first may need the later queries too.
                let start = &batch.queries[..=*before];
                let is_enough = case.outcome.is_fault_of_batch()
                    || self
                        .harness
                        .recurs_at_end_of(start, batch, case.outcome.verdict())
                        .is_ok_and(|it| it);
                if is_enough { start } else { &batch.queries }
            }
            _ => &[case.query],
        };
        reproduce::command(self.harness.problem, self.solver, queries).ok()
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
            let reproduce = reproduce::command(self.harness.problem, self.solver, &[query]).ok();
            details
                .shrunk
                .insert(key.clone(), Detail { reproduce, ..self.detail(query, &outcome, None).1 });
        }
        Ok(())
    }
}
