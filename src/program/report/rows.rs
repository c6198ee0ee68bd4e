//! Answers in short, kept for a table.

use super::Case;
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::report::size;
use crate::text::quote;

const ROWS_KEPT: usize = 512;

/// An output with slips of format can be read in two ways.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    AsPrinted,
    /// It is taken as the answer that a person would see in it.
    Mended,
}

pub(super) struct Row {
    pub(super) query: Query,
    /// `None` if the process did not end well.
    pub(super) answer: Option<String>,
}

impl Row {
    pub(super) fn new(problem: Problem, case: &Case, reading: Reading) -> Self {
        let meant = case.outcome.cause.mending().map(|mending| &mending.meant);
        let answer = match (reading, meant) {
            (Reading::Mended, Some(Err(flaw))) => Some(flaw.answer_in_short()),
            _ => answer_in_short(problem, &case.outcome.record),
        };
        Self { query: case.query, answer }
    }
}

/// `None` if the process did not end well.
pub(super) fn answer_in_short(problem: Problem, record: &Record) -> Option<String> {
    match record {
        Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan)) => {
            Some(problem.in_short(*plan))
        }
        Record::Failed(_, Printed::Other { excerpt, .. }) => {
            Some(quote(whole_chars(excerpt)) + if excerpt.is_full() { "..." } else { "" })
        }
        Record::Failed(_, Printed::Unfinished) => None,
    }
}

/// Rows from all along a run, in constant memory. It keeps each row at first, then every second, and
/// so on.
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

    /// Up to two rows that show something which `example` does not: a middling one and the largest.
    pub(super) fn unlike(&self, problem: Problem, example: &Row) -> Vec<&Row> {
        let right = |row: &Row| problem.in_short(crate::solve(row.query));
        let differs = |row: &Row| row.answer != example.answer || right(row) != right(example);
        let mut rows = Vec::from_iter(&self.rows);
        rows.sort_by_key(|row| size(row.query));
        rows.dedup_by_key(|row| row.query);
        rows.retain(|row| row.query != example.query && differs(row));
        match rows.len() {
            0..=2 => rows,
            len => vec![rows[(len - 1) / 2], rows[len - 1]],
        }
    }
}
