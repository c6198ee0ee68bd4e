//! The lines that only a report with a baseline has.

use std::collections::BTreeMap;

use super::{first_line, section};
use crate::judge::Verdict;
use crate::judge::record::Record;
use crate::program::baseline::{Change, Strictness};
use crate::program::report::changes::{Changes, RunKind};
use crate::program::report::rows::{Reading, Row, answer_in_short};
use crate::program::report::{Report, table};
use crate::text::counted;

/// What the change did, with the worst news first. It always has a count of `regressed`, which
/// scripts look for.
pub(super) fn headline(report: &Report, changes: &Changes) -> String {
    let mut parts = Vec::new();
    let not_run = changes.count_not_run();
    if not_run > 0 && matches!(changes.comparison.run, RunKind::Saved(_)) {
        parts.push(format!("lost {}", counted(not_run, "query")));
    }
    if changes.has_lost_batching() {
        parts.push("lost the batching".into());
    }
    if report.batch_failure.is_some() {
        parts.push("a batch failure".into());
    }
    let so_far = if report.is_cut_short { " so far" } else { "" };
    parts.push(format!("{} regressed{so_far}", changes.count(Change::Regressed)));

    let named = |change: Change| (changes.count(change), change.name());
    let failing_otherwise = match report.options.strictness {
        Strictness::Strict => changes.failing_otherwise.len() as u64,
        Strictness::Lenient => 0,
    };
    let others = [
        (changes.new_failures, "new and failing"),
        (failing_otherwise, "failing in another way"),
        (changes.count(Change::Changed), "changed to another shortest answer"),
        named(Change::Fixed),
        (changes.count(Change::StillFailing) - failing_otherwise, Change::StillFailing.name()),
        named(Change::Unchanged),
        (changes.count(Change::New) - changes.new_failures, "new and accepted"),
    ];
    let others = others.into_iter().filter(|&(count, _)| count > 0);
    parts.extend(others.map(|(count, name)| format!("{count} {name}")));
    format!("Against {}: {}", changes.comparison.name, parts.join(", "))
}

/// The section on answers with another sequence, if they make the run fail.
pub(super) fn changed(report: &Report, changes: &Changes) -> Vec<String> {
    let (Strictness::Strict, Some(smallest)) =
        (report.options.strictness, &changes.smallest_changed)
    else {
        return Vec::new();
    };
    let problem = report.options.problem;
    let row = Row::new(problem, smallest, Reading::AsPrinted);
    let mut body = table::of_changed(problem, changes, &row);
    body.push("Both sequences are shortest, but --strict fails on any change".into());
    let how_many = format!("{} changed", changes.changed.len());
    section(first_line("another sequence", &how_many, smallest.query), body)
}

/// A line for each part of the comparison that does not make the run fail.
pub(super) fn closing_lines(report: &Report, changes: &Changes) -> Vec<String> {
    let mut lines = Vec::new();
    if !changes.fixed.is_empty() {
        lines.push(format!("Fixed: {}.", by_verdict(&changes.fixed)));
    }
    if !changes.known.is_empty() {
        lines.push(known_failures(changes));
        lines.extend(old_beside_new(changes));
    }
    // The report has said already that some queries were not run.
    if report.is_cut_short {
        return lines;
    }
    let not_run = changes.count_not_run();
    if let Some(warning) = changes.nothing_shared() {
        lines.push(format!("Note that {warning}."));
    } else if not_run > 0 && matches!(changes.comparison.run, RunKind::Live) {
        lines.push(format!("Not run: {} of the baseline.", counted(not_run, "query")));
    }
    lines
}

fn known_failures(changes: &Changes) -> String {
    let mut line = format!("Known failures: {}", by_verdict(&changes.known));
    if changes.other_verdicts > 0 {
        line += &format!(" ({} had another verdict before)", changes.other_verdicts);
    }
    line.push('.');
    if let Some(command) = &changes.comparison.details {
        let is_live = matches!(changes.comparison.run, RunKind::Live);
        let shows_the_past = is_live && !changes.failing_otherwise.is_empty();
        let what = if shows_the_past { "what the baseline has for them" } else { "them" };
        line += &format!(" To see {what}: {command}");
    }
    line
}

/// The smallest known failure that has another verdict.
fn old_beside_new(changes: &Changes) -> Option<String> {
    let case = changes.smallest_with_other_verdict.as_ref()?;
    let in_short = |record: &Record| match answer_in_short(changes.comparison.old.problem, record) {
        Some(answer) => format!("{} ({answer})", record.verdict()),
        None => record.verdict().to_string(),
    };
    let old = in_short(case.old.as_ref()?);
    let new = in_short(&case.outcome.record);
    Some(format!("  {} was {old}, and is now {new}", case.query))
}

/// As in `20 false-impossible, 3 not-shortest`.
fn by_verdict(counts: &BTreeMap<Verdict, u64>) -> String {
    let parts = counts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
    Vec::from_iter(parts).join(", ")
}
