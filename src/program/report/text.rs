//! The report for a person.

use anstyle::{AnsiColor, Style};

use super::changes::{Changes, Section};
use super::groups::Group;
use super::{Case, Summary};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record};
use crate::judge::report::headline;
use crate::program::baseline::Change;
use crate::text::{counted, quote};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const PLAIN: Style = Style::new().bold();

pub(super) fn render(summary: &Summary) -> String {
    let (total, style) = (summary.total(), if summary.fails { BAD } else { GOOD });
    let headline = headline(total, summary.count(Verdict::Accepted));
    let mut lines = vec![format!("{style}{headline}{style:#}")];
    if total < summary.selected as u64 {
        lines.push(format!("Stopped early: {} were selected.", summary.selected));
    }
    lines.extend(summary.observations());
    let (problem, [printed, hidden]) = (summary.options.problem, summary.shown_groups());
    for groups in printed.chunk_by(|x, y| x.key.verdict == y.key.verdict) {
        let verdict = groups[0].key.verdict;
        for group in groups {
            let heading = heading(BAD, verdict.name(), group.count, group.example.query);
            lines.push(heading + &shrunk_from(group));
            let mut sentences = group.example.outcome.cause.sentences_without_slips();
            sentences.extend(summary.pattern(group));
            lines.extend(explanation(problem, group.example, sentences));
        }
        let others = summary.count(verdict) - groups.iter().map(|it| it.count).sum::<u64>();
        if others > 0 {
            lines.push(format!("\n{BAD}{verdict}{BAD:#}: {others} more, with other causes"));
        }
    }
    lines.extend(slips(summary, &hidden));
    let explained = Vec::from_iter(printed.iter().map(|group| group.example.index));
    if !summary.listed.is_empty() {
        lines.push(format!("\n{PLAIN}The smallest failures{PLAIN:#}"));
    }
    for Case { query, outcome, change, .. } in summary.listed.values() {
        let change = change.map(|it| format!(", {}", it.name())).unwrap_or_default();
        lines.push(format!(
            "  {query}: {}{change}: {}",
            outcome.verdict(),
            outcome.cause.in_one_line()
        ));
    }
    lines.extend(
        summary.changes.iter().flat_map(|changes| comparison(problem, changes, &explained)),
    );
    lines.join("\n") + "\n"
}

/// Each sort of slip, and then the `hidden` groups, which would fail without them too.
fn slips(summary: &Summary, hidden: &[Group]) -> Vec<String> {
    let mut lines = Vec::from_iter(summary.slips.mended().sentences().iter().map(indented));
    if !lines.is_empty() {
        lines.insert(0, format!("\n{PLAIN}Slips of format{PLAIN:#}"));
    }
    let remains = |&&it: &&Verdict| summary.slips.mended().count(it) > 0;
    let is_only_bug = hidden.len() == 1 && Verdict::ALL[1..].iter().filter(remains).count() == 1;
    for group in hidden {
        let (verdict, example) = (group.key.verdict, group.example);
        let smallest = format!("{}{}", example.query, shrunk_from(group));
        match lines.last_mut() {
            Some(remains) if is_only_bug => *remains += &format!("; the smallest is {smallest}"),
            _ => lines.push(format!("  The smallest that is then {verdict} is {smallest}")),
        }
        let meant = example.outcome.cause.mending().map(|it| it.cause.sentences_without_slips());
        let sentences = meant.into_iter().flatten().chain(summary.pattern(group)).collect();
        lines.extend(explanation(summary.options.problem, example, sentences).map(indented));
    }
    lines
}

fn indented(line: impl std::fmt::Display) -> String {
    format!("  {line}")
}

fn shrunk_from(group: &Group) -> String {
    let is_shrunk = group.example.query != group.smallest.query;
    if is_shrunk { format!(" (shrunk from {})", group.smallest.query) } else { String::new() }
}

/// `explained` has the indices of the cases that the report has explained already.
fn comparison(problem: Problem, changes: &Changes, explained: &[Option<usize>]) -> Vec<String> {
    let count = |change: Change| format!("{} {}", changes.count(change), change.name());
    let mut lines = vec![
        format!("\n{PLAIN}Against {}{PLAIN:#}", changes.name),
        format!("  {}", Change::ALL.map(count).join(", ")),
    ];
    if let not_run @ 1.. = changes.not_run() {
        lines.push(format!("  not run: {} of the baseline", counted(not_run, "query")));
    }
    lines.extend(changes.nothing_shared().map(|warning| format!("  {warning}")));
    for (&section, class) in &changes.sections.0 {
        let (style, title) = match section {
            Section::Plain(Change::Unchanged | Change::New) => continue,
            Section::Plain(change @ Change::Regressed) => (BAD, change.name()),
            Section::Plain(change @ Change::Fixed) => (GOOD, change.name()),
            Section::Plain(change) => (PLAIN, change.name()),
            Section::OtherKind => (PLAIN, "still-failing, but the failure changed its kind"),
            Section::NewAndFailing => (BAD, "new and failing"),
        };
        lines.push(heading(style, title, class.count, class.smallest));
        lines.extend(side_by_side(problem, &class.detail));
        if class.detail.outcome.failed() && !explained.contains(&class.detail.index) {
            let sentences = class.detail.outcome.cause.sentences_without_slips();
            lines.extend(explanation(problem, &class.detail, sentences));
        }
    }
    lines
}

fn heading(style: Style, title: &str, count: u64, smallest: Query) -> String {
    format!("\n{style}{title}{style:#}: {count}, the smallest is {smallest}")
}

fn explanation(
    problem: Problem,
    case: &Case,
    sentences: Vec<String>,
) -> impl Iterator<Item = String> {
    let reproduce = case.reproduce.as_ref().map(|command| format!("Reproduce: {command}"));
    sentences.into_iter().chain([problem.correction(case.query)]).chain(reproduce).map(indented)
}

fn side_by_side(problem: Problem, case: &Case) -> impl Iterator<Item = String> {
    let old =
        case.old.as_ref().map_or(vec!["old: not run".into()], |old| column(problem, "old", old));
    let new = column(problem, "new", &case.outcome.record);
    let width = old.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    (0..old.len().max(new.len())).map(move |row| {
        let [old, new] = [&old, &new].map(|column| column.get(row).map_or("", String::as_str));
        format!("  {old:width$}    {new}").trim_end().into()
    })
}

fn column(problem: Problem, title: &str, record: &Record) -> Vec<String> {
    let answer = match record {
        Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan)) => {
            problem.abridged(*plan)
        }
        Record::Failed(_, Printed::Unfinished) => Vec::new(),
        Record::Failed(_, Printed::Other { hash, excerpt }) => {
            vec![format!("starts {}", quote(excerpt)), format!("hash {hash:08x}")]
        }
    };
    [vec![format!("{title}: {}", record.verdict())], answer].concat()
}
