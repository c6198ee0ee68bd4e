//! One query of a run, as a report shows it.

use crate::Query;
use crate::judge::record::Record;
use crate::program::baseline::Change;
use crate::program::harness::Outcome;

#[derive(Clone)]
pub(crate) struct Case {
    /// Its place in the run. `None` for a query that was found by shrinking.
    pub(crate) index: Option<usize>,
    pub(crate) query: Query,
    pub(crate) outcome: Outcome,
    /// A command that shows the failure again.
    pub(crate) reproduce: Option<String>,
    pub(super) old: Option<Record>,
    pub(super) change: Option<Change>,
}

impl Case {
    pub(crate) fn new(index: Option<usize>, query: Query, outcome: Outcome) -> Self {
        Self { index, query, outcome, reproduce: None, old: None, change: None }
    }
}
