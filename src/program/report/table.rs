//! A few of a group's failures beside the right answers. One case cannot tell a constant from an
//! off-by-one or a threshold.

use std::collections::BTreeSet;

use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::report::size;
use crate::program::outcome::Outcome;
use crate::text::quote;
use crate::{Plan, Pot, Query};

const ROWS_KEPT: usize = 512;

#[derive(Clone)]
pub(super) struct Row {
    query: Query,
    /// `None` if the process did not end well.
    said: Option<String>,
}

impl Row {
    pub(super) fn new(problem: Problem, query: Query, outcome: &Outcome, is_mended: bool) -> Self {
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
        Self { query, said }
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
        let others = passing.filter(|(query, _)| *query != self.query);
        // Of those that are as near, one with a solution has more to show.
        let rank = |query| (crate::solve(query).is_none(), size(query));
        let (query, source) = others.min_by(|&(x, _), &(y, _)| {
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

pub(super) struct Table {
    problem: Problem,
    smallest: Row,
    /// By size: those whose two answers no smaller row has, and those that repeat one.
    others: [Vec<Row>; 2],
    passing: Option<Row>,
}

impl Table {
    /// `None` if it would add nothing: it has one row, or none with an answer.
    pub(super) fn new(
        problem: Problem,
        smallest: Row,
        sample: &Sample,
        passing: impl Iterator<Item = (Query, Pot)>,
    ) -> Option<Self> {
        let mut rows = sample.rows.clone();
        rows.retain(|row| row.query != smallest.query);
        rows.sort_by_key(|row| size(row.query));
        rows.dedup_by_key(|row| row.query);
        let answers = |row: &Row| (row.said.clone(), problem.in_short(crate::solve(row.query)));
        let mut seen = BTreeSet::from([answers(&smallest)]);
        let passing = smallest.nearest(problem, passing);
        let adds_something = passing.is_some() || rows.iter().any(|row| row.said.is_some());
        let (new, repeats) = rows.into_iter().partition(|row| seen.insert(answers(row)));
        adds_something.then_some(Self { problem, smallest, others: [new, repeats], passing })
    }

    /// With up to `failures` of those, spread from the smallest to the largest. `unfinished` stands
    /// for the answer of a process that did not end well.
    pub(super) fn lines(&self, failures: usize, unfinished: &str) -> Vec<String> {
        let mut rows = vec![&self.smallest];
        for others in &self.others {
            let wanted = others.len().min(failures - rows.len());
            rows.extend((1..=wanted).map(|nth| &others[nth * others.len() / wanted - 1]));
        }
        rows.sort_by_key(|row| size(row.query));
        let cells = |row: &Row, note: &str| {
            let said = row.said.clone().unwrap_or(format!("({unfinished})"));
            [
                row.query.to_string(),
                said,
                self.problem.in_short(crate::solve(row.query)),
                note.into(),
            ]
        };
        let mut table = vec![["query", "it says", "right", ""].map(String::from)];
        table.extend(rows.into_iter().map(|row| cells(row, "")));
        table.extend(self.passing.iter().map(|row| cells(row, "passes")));

        let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
        let [first, second, third] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
        let line = |[query, said, right, note]: &[String; 4]| match self
            .problem
            .statement()
            .lists_operations
        {
            true => format!("{query:first$}  {said:second$}  {right:third$}  {note}"),
            false => format!("{query:first$}  {said:>second$}  {right:>third$}  {note}"),
        };
        table.iter().map(|row| line(row).trim_end().into()).collect()
    }
}
