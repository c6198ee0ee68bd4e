//! The report for a person.

use anstyle::{AnsiColor, Style};

use super::{Case, Summary};
use crate::baseline::{Answer, Change, Record};
use crate::judge::Verdict;
use crate::judge::rejection::{abridged, correction};
use crate::judge::report::headline;
use crate::judge::tally::Class;
use crate::text::{counted, quote};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const PLAIN: Style = Style::new().bold();

pub(super) fn render(summary: &Summary) -> String {
    let (total, style) = (summary.verdicts.total(), if summary.fails { BAD } else { GOOD });
    let headline = headline(total, summary.verdicts.count(Verdict::Accepted));
    let mut lines = vec![format!("{style}{headline}{style:#}")];
    if total < summary.selected as u64 {
        lines.push(format!("Stopped early: {} were selected.", summary.selected));
    }
    for (verdict, class) in summary.verdicts.0.iter().filter(|(_, class)| class.detail.failed()) {
        lines.push(heading(BAD, verdict.name(), class));
        lines.extend(explanation(&class.detail));
    }
    if !summary.listed.is_empty() {
        lines.push(format!("\n{PLAIN}The smallest failures{PLAIN:#}"));
    }
    for case in summary.listed.values() {
        let change = case.change.map(|it| format!(", {}", it.name())).unwrap_or_default();
        lines.push(format!("  {}: {}{change}: {}", case.query, case.record.verdict(), case.cause));
    }
    lines.extend(comparison(summary).unwrap_or_default());
    lines.join("\n") + "\n"
}

fn comparison(summary: &Summary) -> Option<Vec<String>> {
    let name = summary.options.against.as_ref()?;
    let count = |change: Change| format!("{} {}", summary.change_count(change), change.name());
    let mut lines = vec![
        format!("\n{PLAIN}Against {name}{PLAIN:#}"),
        format!("  {}", Change::ALL.map(count).join(", ")),
    ];
    if let not_run @ 1.. = summary.comparison.as_ref()?.not_run() {
        lines.push(format!("  not run: {} of the baseline", counted(not_run, "query")));
    }
    for (&key, class) in &summary.changes.0 {
        let (style, title) = match key {
            (Change::Unchanged | Change::New, false) => continue,
            (Change::New, true) => (BAD, "new and failing"),
            (change @ Change::Regressed, _) => (BAD, change.name()),
            (change @ Change::Fixed, _) => (GOOD, change.name()),
            (change, _) => (PLAIN, change.name()),
        };
        lines.push(heading(style, title, class));
        lines.extend(side_by_side(&class.detail));
        let explained = &summary.verdicts.0[&class.detail.record.verdict()].detail;
        if class.detail.failed() && explained.position != class.detail.position {
            lines.extend(explanation(&class.detail));
        }
    }
    Some(lines)
}

fn heading(style: Style, title: &str, class: &Class<Case>) -> String {
    format!("\n{style}{title}{style:#}: {}, the smallest is {}", class.count, class.smallest)
}

fn explanation(case: &Case) -> impl Iterator<Item = String> {
    let reproduce = case.reproduce.as_ref().map(|command| format!("  Reproduce: {command}"));
    [format!("  {}", case.cause), format!("  {}", correction(case.query))]
        .into_iter()
        .chain(reproduce)
}

fn side_by_side(case: &Case) -> impl Iterator<Item = String> {
    let old = case.old.as_ref().map_or(vec!["old: not run".into()], |old| column("old", old));
    let new = column("new", &case.record);
    let width = old.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    (0..old.len().max(new.len())).map(move |row| {
        let [old, new] = [&old, &new].map(|column| column.get(row).map_or("", String::as_str));
        format!("  {old:width$}    {new}").trim_end().into()
    })
}

fn column(title: &str, record: &Record) -> Vec<String> {
    let answer = match record {
        Record::Accepted(plan) | Record::Failed(_, Answer::Regular(plan)) => abridged(*plan),
        Record::Failed(_, Answer::Unfinished) => Vec::new(),
        Record::Failed(_, Answer::Other { hash, excerpt }) => {
            vec![format!("starts {}", quote(excerpt)), format!("hash {hash:08x}")]
        }
    };
    [vec![format!("{title}: {}", record.verdict())], answer].concat()
}
