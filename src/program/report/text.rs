//! The report for a person.

use anstyle::{AnsiColor, Style};

use super::Case;
use super::changes::{Changes, Section};
use super::content::{Detail, Paragraph, Report};
use super::table::{Row, Table};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::report::headline;
use crate::judge::words::Kind;
use crate::program::baseline::Change;
use crate::program::outcome::{BatchFailure, Origin};
use crate::text::{counted, quote};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const PLAIN: Style = Style::new().bold();
/// Of 24, the line on time and memory takes one, and the prompt another.
const SCREEN_LINES: usize = 22;

pub(super) fn write(report: &Report) -> String {
    let tables = Vec::from_iter(report.paragraphs.iter().map(|it| table(report, it)));
    // One bug can make two groups, and should still fit on a screen.
    let mut lines = all_lines(report, &tables, 5);
    if lines.len() > SCREEN_LINES {
        lines = all_lines(report, &tables, 3);
    }
    lines.join("\n") + "\n"
}

/// There is none where one sentence says it all: for a slip, or for one output to every query.
fn table(report: &Report, Paragraph { key, group, example, .. }: &Paragraph) -> Option<Table> {
    let (summary, problem) = (report.summary, report.summary.options.problem);
    if key.kind == Kind::Slips || summary.observations.ignores_input() {
        return None;
    }
    let smallest = Row::new(problem, example.query, &example.outcome, key.mended().is_some());
    Table::new(problem, smallest, &group.sample, summary.groups.passing(key, summary.believed()))
}

/// Each table has up to `rows` failures.
fn all_lines(report: &Report, tables: &[Option<Table>], rows: usize) -> Vec<String> {
    let summary = report.summary;
    let (total, style) = (summary.total(), if summary.fails() { BAD } else { GOOD });
    let headline = headline(total, summary.count(Verdict::Accepted));
    let mut lines = vec![format!("{style}{headline}{style:#}")];
    if total < summary.selected as u64 {
        lines.push(format!("Stopped early: {} were selected.", summary.selected));
    }
    lines.extend(report.observations());
    lines.extend(
        summary
            .batch_failure
            .iter()
            .flat_map(|it| batch_failure(it, &report.details.reproduce_batch)),
    );

    let (hidden, printed): (Vec<_>, Vec<_>) =
        report.paragraphs.iter().zip(tables).partition(|(it, _)| it.key.mended().is_some());
    let paragraph = |&(it, table): &(&Paragraph, &Option<Table>)| {
        let table = table.as_ref().map(|table| table.lines(rows, it.key.verdict.name()));
        group(summary.options.problem, it, table)
    };
    for groups in printed.chunk_by(|x, y| x.0.key.verdict == y.0.key.verdict) {
        lines.extend(groups.iter().flat_map(paragraph));
        let (verdict, shown) = (groups[0].0.key.verdict, groups.iter().map(|it| it.0.group.count));
        if let others @ 1.. = summary.groups.count(verdict) - shown.sum::<u64>() {
            lines.extend(section(
                format!("{BAD}{verdict}{BAD:#}: {others} more, with other causes"),
                [],
            ));
        }
    }
    if let slips @ [_, ..] = &report.slips()[..] {
        lines.extend(section(format!("{PLAIN}Slips of format{PLAIN:#}"), slips.to_vec()));
    }
    lines.extend(hidden.iter().flat_map(paragraph));
    if !summary.listed.is_empty() {
        let listed = summary.listed.values().map(|case| in_one_line(report, case));
        lines.extend(section(format!("{PLAIN}The smallest failures{PLAIN:#}"), listed));
    }
    lines.extend(summary.changes.iter().flat_map(|changes| comparison(report, changes)));
    lines
}

fn batch_failure(failure: &BatchFailure, reproduce: &Option<String>) -> Vec<String> {
    let input = match failure.input[..] {
        [first, last] => format!("{first} and then {last}"),
        _ => format!(
            "{}, up to {}",
            counted(failure.input.len() as u64, "query"),
            failure.last_query()
        ),
    };
    let heading =
        format!("{BAD}Batch failure{BAD:#}: {}, when one process gets {input}", failure.verdict);
    let advice = "No baseline excuses a batch failure: fix it, or give --no-batch".into();
    let reproduce = reproduce.iter().map(|command| format!("Reproduce: {command}"));
    section(heading, failure.cause.sentences().into_iter().chain([advice]).chain(reproduce))
}

fn section(heading: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    [String::new(), heading]
        .into_iter()
        .chain(body.into_iter().map(|it| format!("  {it}")))
        .collect()
}

fn heading(style: Style, title: &str, count: u64, smallest: Query) -> String {
    format!("{style}{title}{style:#}: {count}, the smallest is {smallest}")
}

fn group(problem: Problem, paragraph: &Paragraph, table: Option<Vec<String>>) -> Vec<String> {
    let Paragraph { key, group, example, pattern } = paragraph;
    let (title, cause) = match key.mended() {
        Some(verdict) => (format!("{verdict} once mended"), example.outcome.cause.mended()),
        None => (key.verdict.to_string(), example.outcome.cause.clone()),
    };
    let mut heading = heading(BAD, &title, group.count, example.query);
    if example.query != group.smallest.query {
        heading += &format!(" (shrunk from {})", group.smallest.query);
    }
    let pattern = pattern.iter().cloned();
    let Some(table) = table else {
        let sentences = cause.sentences().into_iter().chain(pattern).collect();
        return section(heading, explanation(problem, example, sentences));
    };
    let mut sentences = cause.sentences_beside_answers();
    if let Some(first) = sentences.first_mut() {
        *first = format!("On {}: {first}", example.query);
    }
    // The table has the whole of a right answer that is one word.
    let correction = match crate::solve(example.query) {
        Some(_) if problem.statement().lists_operations => problem.correction(example.query),
        _ => format!("To see why: pots {} --explain", example.query),
    };
    sentences.extend([correction].into_iter().chain(reproduce(example)));
    section(heading, table.into_iter().chain(pattern).chain(sentences))
}

fn explanation(problem: Problem, detail: &Detail, mut sentences: Vec<String>) -> Vec<String> {
    sentences.extend([problem.correction(detail.query)].into_iter().chain(reproduce(detail)));
    sentences
}

fn reproduce(detail: &Detail) -> Option<String> {
    detail.reproduce.as_ref().map(|command| format!("Reproduce: {command}"))
}

fn in_one_line(report: &Report, case: &Case) -> String {
    let change = case.change.map(|it| format!(", {}", it.name())).unwrap_or_default();
    let cause = report.detail(case).outcome.cause.in_one_line();
    format!("{}: {}{change}: {cause}", case.query, case.outcome.verdict())
}

fn comparison(report: &Report, changes: &Changes) -> Vec<String> {
    let count = |change: Change| format!("{} {}", changes.count(change), change.name());
    let mut counts = vec![Change::ALL.map(count).join(", ")];
    if let not_run @ 1.. = changes.count_not_run() {
        counts.push(format!("not run: {} of the baseline", counted(not_run, "query")));
    }
    counts.extend(changes.nothing_shared());
    let mut lines = section(format!("{PLAIN}Against {}{PLAIN:#}", changes.name), counts);
    for (&kind, class) in changes.shown() {
        let (style, title) = match kind {
            Section::Plain(change @ Change::Regressed) => (BAD, change.name()),
            Section::Plain(change @ Change::Fixed) => (GOOD, change.name()),
            Section::Plain(change) => (PLAIN, change.name()),
            Section::OtherKind => (PLAIN, "still-failing, but the failure changed its kind"),
            Section::NewAndFailing => (BAD, "new and failing"),
        };
        let (problem, case) = (report.summary.options.problem, &class.detail);
        let mut body = Vec::from_iter(side_by_side(problem, case));
        let is_explained = report.paragraphs.iter().any(|it| it.example.query == case.query);
        if case.outcome.failed()
            && !is_explained
            && !matches!(case.outcome.origin, Origin::BatchFailure)
        {
            let detail = report.detail(case);
            body.extend(explanation(problem, detail, detail.outcome.cause.sentences()));
        }
        lines.extend(section(heading(style, title, class.count, class.smallest), body));
    }
    lines
}

fn side_by_side(problem: Problem, case: &Case) -> impl Iterator<Item = String> {
    let old =
        case.old.as_ref().map_or(vec!["old: not run".into()], |old| column(problem, "old", old));
    let new = column(problem, "new", &case.outcome.record);
    let width = old.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    (0..old.len().max(new.len())).map(move |row| {
        let [old, new] = [&old, &new].map(|column| column.get(row).map_or("", String::as_str));
        format!("{old:width$}    {new}").trim_end().into()
    })
}

fn column(problem: Problem, title: &str, record: &Record) -> Vec<String> {
    let answer = match record {
        Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan)) => {
            problem.abridged(*plan)
        }
        Record::Failed(_, Printed::Unfinished) => Vec::new(),
        Record::Failed(_, Printed::Other { hash, excerpt }) => {
            vec![format!("starts {}", quote(whole_chars(excerpt))), format!("hash {hash:08x}")]
        }
    };
    [vec![format!("{title}: {}", record.verdict())], answer].concat()
}
