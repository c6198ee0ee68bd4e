//! The report for a person.

mod comparison;

use anstyle::{AnsiColor, Style};

use super::groups::Heading;
use super::{Case, Group, Reading, Report, table};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::report::headline;
use crate::judge::words::Kind;
use crate::program::baseline::Change;
use crate::program::outcome::BatchFailure;
use crate::text::counted;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const PLAIN: Style = Style::new().bold();

const SANITIZER_ADVICE: &str = "In C or C++ an overflow can cause a wrong answer. To check, build with \
                                -fsanitize=address,undefined -g and test again.";

/// How the command that prints a report ends.
#[derive(Clone, Copy)]
pub(crate) enum Conclusion {
    Passed,
    Failed,
    OutOfDate,
    Interrupted,
}

fn counts(report: &Report) -> String {
    match &report.changes {
        Some(changes) => comparison::headline(report, changes),
        None => headline(report.total(), report.count(Verdict::Accepted)),
    }
}

/// A long report scrolls its first line off a terminal, so this repeats it.
pub(super) fn last_line(report: &Report, conclusion: Conclusion) -> String {
    let (style, word) = match conclusion {
        Conclusion::Passed => (GOOD, "passed"),
        Conclusion::Failed => (BAD, "FAILED"),
        Conclusion::OutOfDate => (BAD, "out of date"),
        Conclusion::Interrupted => (BAD, "interrupted"),
    };
    format!("\nResult: {style}{word}{style:#}. {}\n", counts(report))
}

pub(super) fn write(report: &Report) -> String {
    let headline = counts(report);
    let style = if report.fails() { BAD } else { GOOD };
    let mut lines = vec![format!("{style}{headline}{style:#}")];
    lines.extend(report.observations());

    let sections = sections(report);
    let mut closing =
        Vec::from_iter(needs_sanitizer_advice(report).then(|| SANITIZER_ADVICE.into()));
    closing.extend(report.changes.iter().flat_map(|it| comparison::closing_lines(report, it)));
    let needs_gap = !sections.is_empty() && !closing.is_empty();
    lines.extend(sections);
    if needs_gap {
        lines.push(String::new());
    }
    lines.extend(closing);
    lines.join("\n") + "\n"
}

/// Whether the report shows a wrong answer, and no better lead. A crash brings its own advice.
fn needs_sanitizer_advice(report: &Report) -> bool {
    let is_wrong = |group: &Group| {
        let record = &group.example.outcome.record;
        group.key.kind != Kind::Slips && !record.is_unfinished() && !record.is_blank()
    };
    let has_wrong_answer = report.groups.shown().any(is_wrong);
    let in_groups = report.groups.shown().map(|group| group.key.heading.verdict);
    let in_batch = report.batch_failure.as_ref().map(|failure| failure.verdict);
    let has_crash = in_groups.chain(in_batch).any(|verdict| verdict == Verdict::Crash);
    let has_habit = !report.observations.of_failures().is_empty();
    let has_lead = has_crash || has_habit || report.observations.warning().is_some();
    has_wrong_answer && !has_lead && !report.is_from_baseline
}

fn sections(report: &Report) -> Vec<String> {
    let mut lines = Vec::from_iter(report.batch_failure.iter().flat_map(batch_failure));
    lines.extend(groups(report, Reading::AsPrinted));
    if report.groups.sums_up_slips() {
        let slips = report.slips.sentences();
        let scope = if report.is_about_change() { ", in the failures above" } else { "" };
        lines.extend(section(format!("{PLAIN}Slips of format{scope}{PLAIN:#}"), slips));
    }
    lines.extend(groups(report, Reading::Mended));
    lines.extend(report.changes.iter().flat_map(|changes| comparison::changed(report, changes)));
    if !report.listed.is_empty() {
        let listed = report.listed.values().map(|case| in_one_line(report, case));
        lines.extend(section(format!("{PLAIN}The smallest failures{PLAIN:#}"), listed));
    }
    lines
}

fn section(first_line: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let indented = body.into_iter().map(|line| format!("  {line}"));
    [String::new(), first_line].into_iter().chain(indented).collect()
}

fn reproduce(command: &Option<String>) -> Option<String> {
    command.as_ref().map(|command| format!("Reproduce: {command}"))
}

fn batch_failure(failure: &BatchFailure) -> Vec<String> {
    let last = failure.last_query();
    let input = match failure.input[..] {
        [_] => format!("only {last}"),
        [first, _] => format!("{first} and then {last}"),
        _ => format!("{}, up to {last}", counted(failure.input.len() as u64, "query")),
    };
    let mut body = failure.cause.sentences_with_slips();
    body.push("No baseline excuses a batch failure: fix it, or give --no-batch".into());
    body.extend(reproduce(&failure.reproduce));
    let verdict = failure.verdict;
    section(format!("{BAD}Batch failure{BAD:#}: {verdict}, when one process gets {input}"), body)
}

fn groups(report: &Report, reading: Reading) -> Vec<String> {
    let shown = report.groups.shown().filter(|group| group.key.heading.reading == reading);
    let shown = Vec::from_iter(shown);
    let mut lines = Vec::new();
    for alike in shown.chunk_by(|x, y| x.key.heading == y.key.heading) {
        lines.extend(alike.iter().flat_map(|shown| group(report, shown)));
        let heading = alike[0].key.heading;
        let hidden: u64 = report.groups.under(heading).skip(alike.len()).map(|it| it.count).sum();
        if hidden > 0 {
            let title = title(heading);
            let how_many = how_many(&format!("{hidden} more"), heading);
            lines.extend(section(format!("{BAD}{title}{BAD:#}: {how_many}, not shown"), []));
        }
    }
    lines
}

fn title(heading: Heading) -> String {
    match heading.reading {
        Reading::AsPrinted => heading.verdict.to_string(),
        Reading::Mended => format!("{} once mended", heading.verdict),
    }
}

fn how_many(count: &str, heading: Heading) -> String {
    let change = heading.change.map(|change| match change {
        Change::New => "new and failing",
        Change::StillFailing => "failing in another way",
        _ => change.name(),
    });
    match (heading.reading, change) {
        (Reading::AsPrinted, None) => count.into(),
        (Reading::AsPrinted, Some(change)) => format!("{count} {change}"),
        // These have been counted already, as they were printed.
        (Reading::Mended, _) => format!("{count} of the {} above", change.unwrap_or("failures")),
    }
}

fn first_line(title: &str, how_many: &str, smallest: Query) -> String {
    format!("{BAD}{title}{BAD:#}: {how_many}, the smallest seen is {smallest}")
}

fn group(report: &Report, group: &Group) -> Vec<String> {
    let Group { key, example, .. } = group;
    let how_many = how_many(&group.count.to_string(), key.heading);
    let mut first_line = first_line(&title(key.heading), &how_many, example.query);
    if example.query != group.smallest {
        first_line += &format!(" (shrunk from {})", group.smallest);
    }

    let mut body = Vec::new();
    if report.groups.under(key.heading).count() > 1 {
        body.push(format!("In this group {}", key.kind.distinction(key.heading.verdict)));
    }
    body.extend(evidence(report, group));
    if key.heading.change == Some(Change::StillFailing) {
        body.push("These failed before too, but --strict fails on any change".into());
    }
    body.extend(reproduce(&example.reproduce));
    section(first_line, body)
}

/// What the solver did, and what it should have done.
fn evidence(report: &Report, group: &Group) -> Vec<String> {
    let problem = report.options.problem;
    let query = group.example.query;
    let cause = match group.key.heading.reading {
        Reading::AsPrinted => group.example.cause(problem),
        Reading::Mended => group.example.cause(problem).mended(),
    };
    let names_slips = cause.mending().is_some() && !report.groups.sums_up_slips();
    let with_slips = names_slips.then(|| cause.sentences_with_slips());
    // One sentence says it all for a slip, or for one output to every query. An old answer still needs
    // the table.
    let is_told_in_a_sentence =
        group.key.kind == Kind::Slips || report.observations.ignores_input();
    let needs_table = !is_told_in_a_sentence || group.key.heading.has_old_answers();
    let Some(table) = needs_table.then(|| table::of_group(report, group)).flatten() else {
        let sentences = with_slips.unwrap_or_else(|| cause.sentences());
        return [sentences, report.pattern(group), vec![problem.correction(query)]].concat();
    };

    let mut sentences = with_slips.unwrap_or_else(|| cause.sentences_beside_answers());
    if let Some(first) = sentences.first_mut() {
        *first = format!("On {query}: {first}");
    }
    // The table has the whole of a right answer that is one word.
    let is_one_word = crate::solve(query).is_none() || !problem.statement().lists_operations;
    let correction = if is_one_word {
        format!("To see why: pots {query} --explain")
    } else {
        problem.correction(query)
    };
    [table, report.pattern(group), sentences, vec![correction]].concat()
}

fn in_one_line(report: &Report, case: &Case) -> String {
    let change = report.changes.as_ref().map(|_| format!(", {}", case.change().name()));
    let change = change.unwrap_or_default();
    let cause = case.cause(report.options.problem).in_one_line();
    format!("{}: {}{change}: {cause}", case.query, case.outcome.verdict())
}
