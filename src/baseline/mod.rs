//! Saved runs: what each query got, and how a later run differs.

mod compare;
mod file;
mod record;

pub(crate) use self::compare::{Change, Comparison};
pub(crate) use self::file::Destination;
pub(crate) use self::record::{Answer, Record};
use crate::Query;

/// Records stay encoded in memory: most take one byte.
pub(crate) struct Baseline {
    pub(crate) queries: Vec<Query>,
    /// One valid record for each query.
    records: Vec<u8>,
}

impl Baseline {
    /// Each query with its record, and where that starts.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Query, Record, usize)> {
        let mut rest = self.records.as_slice();
        self.queries.iter().map(move |&query| {
            let offset = self.records.len() - rest.len();
            (query, Record::decode(query, &mut rest).expect("checked on loading"), offset)
        })
    }
}
