//! The report for a person.

use anstyle::{AnsiColor, Style};

use super::changes::{Changes, Section};
use super::{Case, Summary};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::{Printed, Record};
use crate::judge::rejection::{abridged, correction};
use crate::judge::report::headline;
use crate::judge::text::{counted, quote};
use crate::program::baseline::Change;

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
    let mut explained = Vec::new();
    for (verdict, groups, others) in summary.groups.by_verdict() {
        for group in groups {
            let shrunk =
                group.shrunk.as_ref().map(|_| format!(" (shrunk from {})", group.smallest.query));
            let heading = heading(BAD, verdict.name(), group.count, group.example().query);
            lines.push(heading + &shrunk.unwrap_or_default());
            lines.extend(explanation(group.example()));
            explained.push(group.example().index);
        }
        if others > 0 {
            lines.push(format!("\n{BAD}{verdict}{BAD:#}: {others} more, with other causes"));
        }
    }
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
    lines.extend(summary.changes.iter().flat_map(|changes| comparison(changes, &explained)));
    lines.join("\n") + "\n"
}

/// `explained` has the indices of the cases that the report has explained already.
fn comparison(changes: &Changes, explained: &[Option<usize>]) -> Vec<String> {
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
        lines.extend(side_by_side(&class.detail));
        if class.detail.outcome.failed() && !explained.contains(&class.detail.index) {
            lines.extend(explanation(&class.detail));
        }
    }
    lines
}

fn heading(style: Style, title: &str, count: u64, smallest: Query) -> String {
    format!("\n{style}{title}{style:#}: {count}, the smallest is {smallest}")
}

fn explanation(case: &Case) -> impl Iterator<Item = String> {
    let cause = case.outcome.cause.sentences();
    let reproduce = case.reproduce.as_ref().map(|command| format!("Reproduce: {command}"));
    cause.chain([correction(case.query)]).chain(reproduce).map(|line| format!("  {line}"))
}

fn side_by_side(case: &Case) -> impl Iterator<Item = String> {
    let old = case.old.as_ref().map_or(vec!["old: not run".into()], |old| column("old", old));
    let new = column("new", &case.outcome.record);
    let width = old.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    (0..old.len().max(new.len())).map(move |row| {
        let [old, new] = [&old, &new].map(|column| column.get(row).map_or("", String::as_str));
        format!("  {old:width$}    {new}").trim_end().into()
    })
}

fn column(title: &str, record: &Record) -> Vec<String> {
    let answer = match record {
        Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan)) => abridged(*plan),
        Record::Failed(_, Printed::Unfinished) => Vec::new(),
        Record::Failed(_, Printed::Other { hash, excerpt }) => {
            vec![format!("starts {}", quote(excerpt)), format!("hash {hash:08x}")]
        }
    };
    [vec![format!("{title}: {}", record.verdict())], answer].concat()
}
