//! Further processes for the failures that a report shows. They change no count.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::Result;

use crate::Query;
use crate::program::command_line;
use crate::program::harness::{Harness, Lead, Origin, Recurrence};
use crate::program::report::{Case, Group, Summary};

/// Gives each failure that is shown a command that repeats it, and says so if that takes other
/// queries. With `shrinks`, first looks for smaller ones.
pub(super) fn follow_up(
    summary: &mut Summary,
    harness: &Harness,
    queries: &[Query],
    solver: &[OsString],
    shrinks: bool,
) -> Result<()> {
    let mut recurrences = BTreeMap::new();
    for case in summary.shown() {
        if let Some(index) = case.index.filter(|it| !recurrences.contains_key(it)) {
            recurrences.insert(index, harness.recurrence(queries, index, &case.outcome)?);
        }
    }
    let recurrence = |case: &Case| case.index.map_or(Recurrence::Alone, |it| recurrences[&it]);
    let fails_alone = |group: &Group| recurrence(&group.smallest) == Recurrence::Alone;
    let shrunk = if shrinks { shrink(summary, harness, fails_alone) } else { Ok(()) };
    for case in summary.shown() {
        annotate(case, recurrence(case), solver);
    }
    shrunk
}

fn shrink(
    summary: &mut Summary,
    harness: &Harness,
    fails_alone: impl Fn(&Group) -> bool,
) -> Result<()> {
    let verdicts = Vec::from_iter(summary.groups().map(|group| group.smallest.outcome.verdict()));
    let lead = |group: &mut Group| {
        let Case { query, outcome, .. } = &group.smallest;
        let has_rivals = verdicts.iter().filter(|&&it| it == outcome.verdict()).count() > 1;
        let kind = has_rivals.then(|| outcome.cause.kind.clone());
        Lead { query: *query, verdict: outcome.verdict(), kind }
    };
    let leads = Vec::from_iter(summary.groups().filter(|group| fails_alone(group)).map(lead));
    let found = harness.shrink(&leads, &mut |query, verdict| summary.observe(query, verdict))?;
    for (group, smaller) in summary.groups().filter(|group| fails_alone(group)).zip(found) {
        group.shrunk = smaller.map(|(query, outcome)| Case::new(None, query, outcome));
    }
    Ok(())
}

fn annotate(case: &mut Case, recurrence: Recurrence, solver: &[OsString]) {
    case.reproduce = Some(match recurrence {
        Recurrence::Alone => command_line::fed(&[case.query], solver),
        Recurrence::AfterPrevious(previous, _) => {
            command_line::fed(&[previous, case.query], solver)
        }
        Recurrence::InItsBatch(_) | Recurrence::Never(_) => {
            command_line::of(&Vec::from_iter(std::env::args_os()))
        }
    });
    let Origin::Batch { before, len, .. } = case.outcome.origin else { return };
    let finding = match recurrence {
        Recurrence::Alone => return,
        Recurrence::AfterPrevious(_, alone) | Recurrence::InItsBatch(alone) => {
            format!("run alone it is {alone}, so state is carried between queries")
        }
        Recurrence::Never(alone) => format!("it did not repeat, and run alone it is {alone}"),
    };
    case.outcome
        .cause
        .add(format!("Seen at number {} of {len} queries in one process; {finding}", before + 1));
}
