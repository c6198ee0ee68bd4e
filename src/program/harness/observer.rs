//! What the harness asks of its caller during a run, and what it tells.

use std::time::Instant;

use crate::Query;
use crate::judge::record::Record;
use crate::program::outcome::{BatchFailure, Outcome};

/// Any job may call these methods, at any time.
pub(crate) trait Observer: Sync {
    /// Whether `query` is expected to crash, hang or flood, and so to spoil a batch.
    fn is_suspect(&self, query: Query) -> bool;

    /// Whether no query is wanted after one that gets this record.
    fn is_last_wanted(&self, query: Query, record: &Record) -> bool;

    /// Takes outcomes as soon as they are seen, which may be long before their batch is settled. The
    /// work that led to them `began` at that time.
    fn see(&self, outcomes: &[(Query, &Outcome)], began: Instant);

    /// The same for a batch failure.
    fn see_batch_failure(&self, failure: &BatchFailure, began: Instant);

    /// Whether to halt the run now. This is asked several times a second.
    fn wants_halt(&self) -> bool;
}
