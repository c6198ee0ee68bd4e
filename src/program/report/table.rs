//! A few of a group's failures beside the right answers. One case cannot tell a constant from an
//! off-by-one or a threshold.

use super::Case;
use super::groups::{Group, Groups};
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::report::size;
use crate::text::quote;
use crate::{Plan, Pot, Query};

const ROWS_KEPT: usize = 512;

pub(super) struct Row {
    query: Query,
    /// `None` if the process did not end well.
    said: Option<String>,
}

impl Row {
    pub(super) fn new(
        problem: Problem,
        Case { query, outcome, .. }: &Case,
        is_mended: bool,
    ) -> Self {
        let meant = outcome.cause.mending().filter(|_| is_mended).map(|mending| &mending.meant);
        let said = match (meant, &outcome.record) {
            (Some(Err(flaw)), _) => Some(flaw.answer_in_short()),
            (_, Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan))) => {
                Some(problem.in_short(*plan))
            }
            (_, Record::Failed(_, Printed::Other { excerpt, .. })) => {
                Some(quote(whole_chars(excerpt)) + if excerpt.is_full() { "..." } else { "" })
            }
            (_, Record::Failed(_, Printed::Unfinished)) => None,
        };
        Self { query: *query, said }
    }

    /// The query of `passing` that is nearest to this one.
    fn nearest(
        &self,
        problem: Problem,
        passing: impl Iterator<Item = (Query, Pot)>,
    ) -> Option<Self> {
        let numbers = |query: Query| [query.a(), query.b(), query.c()];
        let distance = |query| -> u64 {
            let pairs = numbers(query).into_iter().zip(numbers(self.query));
            pairs.map(|(x, y)| u64::from(x.abs_diff(y))).sum()
        };
        // Of those that are as near, one with a solution has more to show.
        let rank = |query| (crate::solve(query).is_none(), size(query));
        let (query, source) = passing.min_by(|&(x, _), &(y, _)| {
            distance(x).cmp(&distance(y)).then_with(|| rank(x).cmp(&rank(y)))
        })?;
        let plan = crate::solve(query).map(|it| Plan::new(query.capacities(), source, it.len()));
        Some(Self { query, said: Some(problem.in_short(plan)) })
    }
}

/// Rows from all along a run, in constant memory: each one at first, then every second, and so on.
#[derive(Default)]
pub(super) struct Sample {
    rows: Vec<Row>,
    offered: u64,
    halvings: u32,
}

impl Sample {
    pub(super) fn offer(&mut self, row: impl FnOnce() -> Row) {
        if self.offered.is_multiple_of(1 << self.halvings) {
            self.rows.push(row());
        }
        self.offered += 1;
        if self.rows.len() == ROWS_KEPT {
            self.rows = self.rows.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
    }
}

/// The group's example, two more failures that differ from it, and the nearest query that passes.
/// `None` if that would add nothing: it has one row, or none with an answer.
pub(super) fn lines(problem: Problem, group: &Group, groups: &Groups) -> Option<Vec<String>> {
    let example = Row::new(problem, &group.example, group.key.is_mended);
    let right = |row: &Row| problem.in_short(crate::solve(row.query));
    let mut others = Vec::from_iter(&group.sample.rows);
    others.sort_by_key(|row| size(row.query));
    others.dedup_by_key(|row| row.query);
    let differs = |row: &Row| row.said != example.said || right(row) != right(&example);
    others.retain(|row| row.query != example.query && differs(row));
    if others.len() > 2 {
        others = vec![others[(others.len() - 1) / 2], others[others.len() - 1]];
    }

    // A solver that is erratic can pass a query that it has also failed.
    let examples = Vec::from_iter(groups.shown().map(|group| group.example.query));
    let passing = groups.passing(group).filter(|(query, _)| !examples.contains(query));
    let nearest = example.nearest(problem, passing);
    if nearest.is_none() && others.iter().all(|row| row.said.is_none()) {
        return None;
    }

    let cells = |row: &Row, note: &str| {
        let said = row.said.clone().unwrap_or(format!("({})", group.key.verdict));
        [row.query.to_string(), said, right(row), note.into()]
    };
    let passes = if group.key.is_mended { "right once mended" } else { "passes" };
    let mut table = vec![["query", "it says", "right", ""].map(String::from), cells(&example, "")];
    table.extend(others.into_iter().map(|row| cells(row, "")));
    table.extend(nearest.iter().map(|row| cells(row, passes)));
    Some(aligned(&table, problem))
}

/// Counts stand to the right, and words to the left.
fn aligned(table: &[[String; 4]], problem: Problem) -> Vec<String> {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let [first, second, third] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
    let line = |[query, said, right, note]: &[String; 4]| {
        if problem.statement().lists_operations {
            format!("{query:first$}  {said:second$}  {right:third$}  {note}")
        } else {
            format!("{query:first$}  {said:>second$}  {right:>third$}  {note}")
        }
    };
    table.iter().map(|row| line(row).trim_end().into()).collect()
}
