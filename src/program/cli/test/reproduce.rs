//! Commands that show a failure again. None of them writes a file or knows a baseline's excuses.

use std::ffi::OsString;
use std::path::Path;

use crate::Query;
use crate::judge::problem::Problem;
use crate::program::command_line::{self, FIRST_COLUMN};
use crate::program::harness::Recurrence;
use crate::program::outcome::Origin;
use crate::program::report::Case;

/// Where a run's queries can be had again.
pub(super) enum Queries<'a> {
    Selected,
    InBaseline(&'a Path),
    /// They came through a pipe.
    Gone,
}

pub(super) struct Reproducer<'a> {
    pub(super) problem: Problem,
    pub(super) solver: &'a [OsString],
    /// Those that decide how the solver is run.
    pub(super) running_flags: Vec<OsString>,
    pub(super) selection_flags: Vec<OsString>,
    pub(super) queries: Queries<'a>,
}

impl Reproducer<'_> {
    pub(super) fn command(&self, case: &Case, recurrence: Recurrence) -> String {
        let pots = std::env::args_os().next().unwrap_or("pots".into());
        let test = |selection: &[&[OsString]]| {
            let (start, solver) = ([pots.clone(), "test".into()], self.solver.into());
            [
                start.into(),
                self.running_flags.clone(),
                selection.concat(),
                vec!["--".into()],
                solver,
            ]
            .concat()
        };
        let (flags, stdin) = (&self.selection_flags[..], &["--input".into(), "-".into()]);
        match (recurrence, &self.queries, &case.outcome.origin) {
            (Recurrence::InPair(pair), ..) => self.fed(&pair, self.solver),
            (Recurrence::Alone, ..)
            | (_, Queries::Gone, Origin::Alone { .. } | Origin::Baseline) => {
                self.fed(&[case.query], self.solver)
            }
            (_, Queries::Gone, Origin::Batch { batch, .. }) => {
                self.fed(&batch.queries, &test(&[stdin]))
            }
            (_, Queries::Selected, _) => command_line::of(&test(&[flags])),
            (_, Queries::InBaseline(path), _) => {
                let each = [pots.clone(), "report".into(), path.into(), "--each".into()];
                let [each, test] = [&each[..], &test(&[stdin, flags])].map(command_line::of);
                format!("{each} | {FIRST_COLUMN} | {test}")
            }
        }
    }

    fn fed(&self, queries: &[Query], command: &[OsString]) -> String {
        let mut input = Vec::new();
        self.problem.write_input(&mut input, queries).expect("memory can be written");
        command_line::fed(&String::from_utf8_lossy(&input), command)
    }
}
