//! One query of a run, as a report shows it.

use crate::Query;
use crate::baseline::{Change, Record};
use crate::judge::Verdict;

/// One query of a run.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) position: usize,
    pub(crate) query: Query,
    pub(crate) record: Record,
    /// Why it failed. Empty until known: a saved run's are worked out only for the cases shown.
    pub(crate) cause: String,
    pub(crate) reproduce: Option<String>,
    /// Whether its process was given other queries too.
    pub(crate) shared_process: bool,
    pub(super) old: Option<Record>,
    pub(super) change: Option<Change>,
}

impl Case {
    pub(crate) fn new(position: usize, query: Query, record: Record) -> Self {
        let cause = String::new();
        Self {
            position,
            query,
            record,
            cause,
            reproduce: None,
            shared_process: false,
            old: None,
            change: None,
        }
    }

    pub(super) fn failed(&self) -> bool {
        self.record.verdict() != Verdict::Accepted
    }
}
