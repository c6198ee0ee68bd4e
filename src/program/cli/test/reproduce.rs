//! Commands that feed the solver itself the queries of a failure, so that it can run under a debugger.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use crate::Query;
use crate::judge::problem::{Problem, Syntax};
use crate::program::command_line;

/// More than this many are picked out of the run's selection, not written out.
const MOST_WRITTEN_OUT: usize = 4;

pub(super) struct Reproducer<'a> {
    pub(super) problem: Problem,
    pub(super) solver: &'a [OsString],
    pub(super) selection: &'a [Query],
    /// A command that prints the selection as one input, unless that came through a pipe.
    pub(super) source: Option<String>,
}

impl Reproducer<'_> {
    /// `queries` are some of the batch that holds the run's query at `index`, in order.
    pub(super) fn command(&self, queries: &[Query], index: usize) -> String {
        let Some(source) = self.source.as_ref().filter(|_| queries.len() > MOST_WRITTEN_OUT) else {
            return self.fed(queries);
        };
        let statement = self.problem.statement();
        let mut places = index - index % statement.queries_per_batch..self.selection.len();
        let places =
            queries.iter().filter_map(|&query| places.find(|&at| self.selection[at] == query));
        // A count takes the first line, and then each query takes three.
        let (count, first_line, each) = match statement.syntax {
            Syntax::Counted => (Some(queries.len()), 2, 3),
            Syntax::Lines => (None, 1, 1),
        };
        let lines = |stretch: &[usize]| -> RangeInclusive<usize> {
            let start = first_line + each * stretch[0];
            start..=start + each * stretch.len() - 1
        };
        let lines = Vec::from_iter(Vec::from_iter(places).chunk_by(|x, y| x + 1 == *y).map(lines));
        let (pick, solver) = (command_line::pick(count, &lines), command_line::of(self.solver));
        format!("{source} | {pick} | {solver}")
    }

    pub(super) fn fed(&self, queries: &[Query]) -> String {
        let mut input = Vec::new();
        self.problem.write_input(&mut input, queries).expect("memory can be written");
        command_line::fed(&String::from_utf8_lossy(&input), self.solver)
    }
}
