//! One query, as a report shows it.

use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::words::{Cause, saved};
use crate::program::baseline::Change;
use crate::program::outcome::{Origin, Outcome};

#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) query: Query,
    pub(crate) outcome: Outcome,
    /// Its record in the baseline.
    pub(super) old: Option<Record>,
    /// A command that shows its failure again.
    pub(crate) reproduce: Option<String>,
}

impl Case {
    pub(crate) fn new(query: Query, outcome: Outcome) -> Self {
        Self { query, outcome, old: None, reproduce: None }
    }

    /// Without a baseline every query is new.
    pub(crate) fn change(&self) -> Change {
        Change::between(self.old.as_ref(), &self.outcome.record)
    }

    pub(super) fn cause(&self, problem: Problem) -> Cause {
        match self.outcome.origin {
            Origin::Baseline => saved::cause(problem, self.query, &self.outcome.record),
            _ => self.outcome.cause.clone(),
        }
    }
}
