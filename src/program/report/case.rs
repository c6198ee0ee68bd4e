//! One query of a run, as a report shows it.

use crate::Query;
use crate::judge::record::Record;
use crate::program::baseline::Change;
use crate::program::outcome::Outcome;

#[derive(Clone)]
pub(crate) struct Case {
    /// Its place in the run. `None` for a query that was found by shrinking.
    pub(crate) index: Option<usize>,
    pub(crate) query: Query,
    pub(crate) outcome: Outcome,
    /// A command that shows the failure again.
    pub(crate) reproduce: Option<String>,
    /// Whether it fails in a process of its own, as far as is known.
    pub(crate) fails_alone: bool,
    pub(super) old: Option<Record>,
    pub(super) change: Option<Change>,
}

impl Case {
    pub(crate) fn new(index: Option<usize>, query: Query, outcome: Outcome) -> Self {
        let fails_alone = outcome.time().is_some();
        Self { index, query, outcome, reproduce: None, fails_alone, old: None, change: None }
    }
}
