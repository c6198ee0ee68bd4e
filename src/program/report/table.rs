//! A few of a group's failures beside the right answers. One case cannot tell a constant from an
//! off-by-one or a threshold.

use super::Report;
use super::changes::Changes;
use super::groups::{Group, Pass};
use super::rows::{Reading, Row, answer_in_short};
use crate::judge::problem::Problem;
use crate::judge::report::size;
use crate::program::baseline::Index;
use crate::{Plan, Query};

/// The group's example, two more failures that differ from it, and the nearest query that passes.
/// `None` if that would add nothing to the example.
pub(super) fn of_group(report: &Report, group: &Group) -> Option<Vec<String>> {
    let problem = report.options.problem;
    let heading = group.key.heading;
    let example = Row::new(problem, &group.example, heading.reading);
    let others = group.sample.unlike(problem, &example);

    // A solver that is erratic can pass a query that it has also failed.
    let examples = Vec::from_iter(report.groups.shown().map(|group| group.example.query));
    let passing = report.groups.passing(heading.reading);
    let passing = passing.filter(|pass| !examples.contains(&pass.query));
    let neighbour = nearest(example.query, passing);

    let changes = report.changes.as_ref().filter(|_| heading.has_old_answers());
    let old = changes.map(|changes| &*changes.comparison.old);
    if old.is_none() && neighbour.is_none() && others.iter().all(|row| row.answer.is_none()) {
        return None;
    }

    let mut table = Table::new(problem, old);
    let no_answer = format!("({})", heading.verdict);
    for row in [&example].into_iter().chain(others) {
        table.add(row.query, row.answer.as_ref().unwrap_or(&no_answer), "");
    }
    if let Some(Pass { query, source, reading }) = neighbour {
        let plan =
            crate::solve(query).map(|ours| Plan::new(query.capacities(), source, ours.len()));
        let note = match reading {
            Reading::AsPrinted => "passes",
            Reading::Mended => "right once mended",
        };
        table.add(query, &problem.in_short(plan), note);
    }
    Some(table.lines())
}

/// Up to three queries that are accepted with another sequence. `smallest` comes first.
pub(super) fn of_changed(problem: Problem, changes: &Changes, smallest: &Row) -> Vec<String> {
    let mut table = Table::new(problem, Some(&changes.comparison.old));
    for row in [smallest].into_iter().chain(changes.sample_of_changed.unlike(problem, smallest)) {
        table.add(row.query, row.answer.as_deref().unwrap_or_default(), "");
    }
    // Either sequence is right, so that column would only mislead.
    table.rows.iter_mut().for_each(|row| row.truncate(3));
    table.lines()
}

fn nearest(failing: Query, passing: impl Iterator<Item = Pass>) -> Option<Pass> {
    let distance = |query: Query| -> u64 {
        let gaps = [
            query.a().abs_diff(failing.a()),
            query.b().abs_diff(failing.b()),
            query.c().abs_diff(failing.c()),
        ];
        gaps.into_iter().map(u64::from).sum()
    };
    // Of those that are as near, one with a solution has more to show.
    let rank = |query| (crate::solve(query).is_none(), size(query));
    passing.min_by(|x, y| {
        let by_distance = distance(x.query).cmp(&distance(y.query));
        by_distance.then_with(|| rank(x.query).cmp(&rank(y.query)))
    })
}

struct Table<'a> {
    problem: Problem,
    /// The baseline, if there is a column for its answers.
    old: Option<&'a Index>,
    rows: Vec<Vec<String>>,
}

impl<'a> Table<'a> {
    fn new(problem: Problem, old: Option<&'a Index>) -> Self {
        let titles =
            ["query"].into_iter().chain(old.map(|_| "it said")).chain(["it says", "right", ""]);
        Self { problem, old, rows: vec![titles.map(String::from).collect()] }
    }

    fn add(&mut self, query: Query, answer: &str, note: &str) {
        let mut row = vec![query.to_string()];
        if let Some(old) = self.old {
            row.push(match old.get(query) {
                Some(record) => answer_in_short(self.problem, &record)
                    .unwrap_or_else(|| format!("({})", record.verdict())),
                None => "(not run)".into(),
            });
        }
        row.push(answer.into());
        row.push(self.problem.in_short(crate::solve(query)));
        row.push(note.into());
        self.rows.push(row);
    }

    fn lines(&self) -> Vec<String> {
        let columns = self.rows[0].len();
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).max();
        let cell = |(column, text): (usize, &String)| {
            let width = width(column).unwrap_or(0);
            let is_answer = (1..columns - 1).contains(&column);
            let is_count = is_answer && !self.problem.statement().lists_operations;
            if is_count { format!("{text:>width$}  ") } else { format!("{text:width$}  ") }
        };
        let line = |row: &Vec<String>| String::from_iter(row.iter().enumerate().map(cell));
        self.rows.iter().map(|row| line(row).trim_end().into()).collect()
    }
}
