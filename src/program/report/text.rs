//! The report for a person.

use anstyle::{AnsiColor, Style};

use super::changes::{Changes, Section};
use super::{Case, Group, Report, table};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::report::headline;
use crate::judge::words::Kind;
use crate::program::baseline::Change;
use crate::program::outcome::BatchFailure;
use crate::text::{counted, quote};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const PLAIN: Style = Style::new().bold();

pub(super) fn write(report: &Report) -> String {
    let (total, style) = (report.total(), if report.fails() { BAD } else { GOOD });
    let headline = headline(total, report.count(Verdict::Accepted));
    let mut lines = vec![format!("{style}{headline}{style:#}")];
    if report.is_cut_short {
        lines.push(format!("Stopped early: {} were selected.", report.selected));
    }
    lines.extend(report.observations());
    lines.extend(report.batch_failure.iter().flat_map(batch_failure));

    let (mended, printed): (Vec<_>, Vec<_>) =
        report.groups.shown().partition(|it| it.key.is_mended);
    for shown in printed.chunk_by(|x, y| x.key.verdict == y.key.verdict) {
        lines.extend(shown.iter().flat_map(|it| group(report, it)));
        let (key, verdict) = (&shown[0].key, shown[0].key.verdict);
        if let others @ 1.. =
            report.groups.under(key).skip(shown.len()).map(|it| it.count).sum::<u64>()
        {
            let heading = format!("{BAD}{verdict}{BAD:#}: {others} more, with other causes");
            lines.extend(section(heading, []));
        }
    }
    if let slips @ [_, ..] = &report.slips.sentences()[..] {
        lines.extend(section(format!("{PLAIN}Slips of format{PLAIN:#}"), slips.to_vec()));
    }
    lines.extend(mended.iter().flat_map(|it| group(report, it)));
    if !report.listed.is_empty() {
        let listed = report.listed.values().map(|case| in_one_line(report, case));
        lines.extend(section(format!("{PLAIN}The smallest failures{PLAIN:#}"), listed));
    }
    lines.extend(report.changes.iter().flat_map(|changes| comparison(report, changes)));
    lines.join("\n") + "\n"
}

fn section(heading: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let indented = body.into_iter().map(|line| format!("  {line}"));
    [String::new(), heading].into_iter().chain(indented).collect()
}

fn heading(style: Style, title: &str, count: u64, smallest: Query) -> String {
    format!("{style}{title}{style:#}: {count}, the smallest seen is {smallest}")
}

fn reproduce(command: &Option<String>) -> Option<String> {
    command.as_ref().map(|command| format!("Reproduce: {command}"))
}

fn batch_failure(failure: &BatchFailure) -> Vec<String> {
    let (verdict, last) = (failure.verdict, failure.last_query());
    let input = match failure.input[..] {
        [_] => format!("only {last}"),
        [first, _] => format!("{first} and then {last}"),
        _ => format!("{}, up to {last}", counted(failure.input.len() as u64, "query")),
    };
    let mut body = failure.cause.sentences();
    body.push("No baseline excuses a batch failure: fix it, or give --no-batch".into());
    body.extend(reproduce(&failure.reproduce));
    section(format!("{BAD}Batch failure{BAD:#}: {verdict}, when one process gets {input}"), body)
}

fn group(report: &Report, group: &Group) -> Vec<String> {
    let (problem, Group { key, example, .. }) = (report.options.problem, group);
    let (query, cause) = (example.query, example.cause(problem));
    let (title, cause) = match key.is_mended {
        true => (format!("{} once mended", key.verdict), cause.mended()),
        false => (key.verdict.to_string(), cause),
    };
    let mut heading = heading(BAD, &title, group.count, query);
    if query != group.smallest {
        heading += &format!(" (shrunk from {})", group.smallest);
    }

    // One sentence says it all for a slip, or for one output to every query.
    let needs_table = key.kind != Kind::Slips && !report.observations.ignores_input();
    let mut correction = problem.correction(query);
    let mut body = match needs_table.then(|| table::lines(problem, group, &report.groups)).flatten()
    {
        None => [cause.sentences(), report.pattern(group)].concat(),
        Some(table) => {
            let mut sentences = cause.sentences_beside_answers();
            if let Some(first) = sentences.first_mut() {
                *first = format!("On {query}: {first}");
            }
            // The table has the whole of a right answer that is one word.
            if crate::solve(query).is_none() || !problem.statement().lists_operations {
                correction = format!("To see why: pots {query} --explain");
            }
            [table, report.pattern(group), sentences].concat()
        }
    };
    if report.groups.under(key).count() > 1 {
        body.insert(0, format!("In this group {}", key.kind.distinction(key.verdict)));
    }
    body.push(correction);
    body.extend(reproduce(&example.reproduce));
    section(heading, body)
}

fn in_one_line(report: &Report, case: &Case) -> String {
    let change = report.changes.as_ref().map(|_| format!(", {}", case.change().name()));
    let (verdict, cause) = (case.outcome.verdict(), case.cause(report.options.problem));
    format!("{}: {verdict}{}: {}", case.query, change.unwrap_or_default(), cause.in_one_line())
}

fn comparison(report: &Report, changes: &Changes) -> Vec<String> {
    let count = |change: Change| format!("{} {}", changes.count(change), change.name());
    let mut counts = vec![Change::ALL.map(count).join(", ")];
    if let not_run @ 1.. = changes.count_not_run() {
        counts.push(format!("not run: {} of the baseline", counted(not_run, "query")));
    }
    counts.extend(changes.nothing_shared());
    let mut lines = section(format!("{PLAIN}Against {}{PLAIN:#}", changes.name), counts);
    for (&shown, class) in changes.shown() {
        let (style, title) = match shown {
            Section::Plain(change @ Change::Regressed) => (BAD, change.name()),
            Section::Plain(change @ Change::Fixed) => (GOOD, change.name()),
            Section::Plain(change) => (PLAIN, change.name()),
            Section::OtherVerdict => (PLAIN, "still-failing, but with another verdict"),
            Section::NewAndFailing => (BAD, "new and failing"),
        };
        let (problem, case) = (report.options.problem, &class.detail);
        let mut body = Vec::from_iter(side_by_side(problem, case));
        let is_explained = report.groups.shown().any(|group| group.example.query == case.query);
        if case.has_own_failure() && !is_explained {
            body.extend(case.cause(problem).sentences());
            body.push(problem.correction(case.query));
            body.extend(reproduce(&case.reproduce));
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
