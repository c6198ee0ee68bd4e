//! What the harness asks of its caller during a run, and what it tells.

use crate::Query;
use crate::judge::record::Record;
use crate::program::outcome::BatchFailure;

/// What a query was seen to do. It replaces any earlier sighting at the same position.
#[derive(Clone, Copy)]
pub(crate) struct Sighting<'a> {
    /// The query's index in the run.
    pub(crate) position: usize,
    pub(crate) query: Query,
    pub(crate) record: &'a Record,
}

/// Any job may call these methods, at any time.
pub(crate) trait Observer: Sync {
    /// Whether `query` is expected to crash, hang or flood, and so to spoil a batch.
    fn is_suspect(&self, query: Query) -> bool;

    /// Whether `query` is listed as any failure, which a save of this run could erase.
    fn is_listed(&self, query: Query) -> bool;

    /// Whether this record is a failure that nothing excuses.
    fn is_new_failure(&self, query: Query, record: &Record) -> bool;

    /// Whether no query is wanted after one that gets this record.
    fn is_last_wanted(&self, query: Query, record: &Record) -> bool;

    /// Takes records as soon as they are seen, which may be long before their batch is settled.
    fn see(&self, sightings: &[Sighting]);

    /// The same for a batch failure.
    fn see_batch_failure(&self, failure: &BatchFailure);

    /// Whether to halt the run now. This is asked after each sighting, and several times a second.
    fn wants_halt(&self) -> bool;
}
