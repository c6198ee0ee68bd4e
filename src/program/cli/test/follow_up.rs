//! Further processes for the failures that a report shows. They change no count.

use std::collections::BTreeMap;

use anyhow::Result;

use super::progress::Progress;
use super::reproduce::Reproducer;
use crate::judge::Verdict;
use crate::program::harness::{Harness, KILLED, Lead, Recurrence, Rerun, script};
use crate::program::report::{Case, Summary};

const DISTURBED: &str = "A failure below passes when nothing else runs. A guess: the solver's \
    processes disturb each other, as through a scratch file; try --jobs 1.";
const SANITIZE: &str = "If it is C or C++, a build with -fsanitize=address -g may name the line";

pub(super) struct FollowUp<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) reproducer: Reproducer<'a>,
    pub(super) jobs: usize,
    /// Whether the run had several processes at once.
    pub(super) has_overlapped: bool,
    pub(super) shrinks: bool,
}

impl FollowUp<'_> {
    /// Gives each failure that is shown a command that repeats it, and says so if that takes other
    /// queries. Looks for smaller ones too.
    pub(super) fn run(&self, summary: &mut Summary) -> Result<()> {
        let mut reruns = BTreeMap::new();
        let searched = self.rerun(summary, &mut reruns).and_then(|()| self.shrink(summary));
        let [explained, listed] = summary.shown();
        let mut is_disturbed = false;
        for case in explained {
            let recurrence = self.annotate(case, &reruns);
            is_disturbed |= recurrence == Recurrence::Never && self.has_overlapped;
            case.reproduce = Some(self.reproducer.command(case, recurrence));
        }
        listed.into_iter().for_each(|case| _ = self.annotate(case, &reruns));
        summary.remarks.extend(is_disturbed.then(|| DISTURBED.into()));
        searched
    }

    /// `reruns` gets each result under its query's index in the run.
    fn rerun(&self, summary: &mut Summary, reruns: &mut BTreeMap<usize, Rerun>) -> Result<()> {
        let [explained, listed] = summary.shown();
        // The few that are explained run one at a time, to see whether overlapping was the cause.
        for (cases, jobs, all) in [(explained, 1, self.has_overlapped), (listed, self.jobs, false)]
        {
            let wanted = cases.iter().filter(|it| all || it.outcome.time().is_none());
            let mut wanted = BTreeMap::from_iter(wanted.filter_map(|it| Some((it.index?, it))));
            wanted.retain(|index, _| !reruns.contains_key(index));
            let (indices, failures): (Vec<usize>, Vec<_>) =
                wanted.iter().map(|(&index, it)| (index, (it.query, it.outcome.clone()))).unzip();
            let mut bar = Progress::of_reruns(failures.len());
            self.harness.rerun(&failures, jobs, |at, rerun| {
                reruns.insert(indices[at], rerun);
                bar.advance(1);
            })?;
            for case in cases {
                if let Some((recurrence, _)) = case.index.and_then(|it| reruns.get(&it)) {
                    case.fails_alone = *recurrence == Recurrence::Alone;
                }
            }
        }
        Ok(())
    }

    fn shrink(&self, summary: &mut Summary) -> Result<()> {
        let leads = summary.to_shrink().filter(|_| self.shrinks).map(|(key, case)| {
            let (verdict, kind) = (case.outcome.verdict(), case.outcome.cause.kind.clone());
            (Lead { query: case.query, verdict, kind, mended: key.mended() }, key)
        });
        let (leads, keys): (Vec<_>, Vec<_>) = leads.unzip();
        let found = self.harness.shrink(&leads, &mut |query, it| summary.observe(query, it))?;
        for (key, (query, outcome)) in
            keys.into_iter().zip(found).filter_map(|it| Some((it.0, it.1?)))
        {
            summary.add_shrunk(key, query, outcome);
        }
        Ok(())
    }

    fn annotate(&self, case: &mut Case, reruns: &BTreeMap<usize, Rerun>) -> Recurrence {
        let (rerun, solver) = (case.index.and_then(|it| reruns.get(&it)), self.reproducer.solver);
        let presumed = if case.fails_alone { Recurrence::Alone } else { Recurrence::InItsBatch };
        let (recurrence, mut sentences) = rerun.cloned().unwrap_or((presumed, Vec::new()));
        if case.outcome.cause.kind.starts_with(KILLED) && script::is_native(solver) {
            sentences.push(SANITIZE.into());
        } else if case.outcome.verdict() == Verdict::Crash {
            let cause = script::carriage_return(solver[0].as_ref());
            sentences.extend(cause.map(|cause| format!("A guess at the cause: {cause}")));
        }
        sentences.into_iter().for_each(|sentence| case.outcome.cause.add(sentence));
        recurrence
    }
}
