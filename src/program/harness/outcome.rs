//! What became of one query.

use std::time::Duration;

use crate::judge::Verdict;
use crate::judge::cause::Cause;
use crate::judge::record::{Printed, Record};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) record: Record,
    /// Empty for an accepted answer.
    pub(crate) cause: Cause,
    /// The CRC-32 of what it printed, where that is known.
    pub(crate) output_hash: Option<u32>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A process of its own, which ran for this long.
    Alone(Duration),
    /// A process that was given `len` queries, `before` of them before this one, and was allowed
    /// to keep us waiting for `patience`.
    Batch {
        before: usize,
        len: usize,
        patience: Duration,
    },
    Baseline,
}

impl Outcome {
    /// An outcome of which only the record has survived.
    pub(crate) fn saved(record: Record) -> Self {
        Self { record, cause: Cause::default(), output_hash: None, origin: Origin::Baseline }
    }

    pub(super) fn unfinished(verdict: Verdict, cause: Cause, origin: Origin) -> Self {
        let record = Record::Failed(verdict, Printed::Unfinished);
        Self { record, cause, output_hash: None, origin }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.record.verdict()
    }

    pub(crate) fn failed(&self) -> bool {
        self.verdict() != Verdict::Accepted
    }

    /// How long the query took, if it had a process to itself.
    pub(crate) fn time(&self) -> Option<Duration> {
        if let Origin::Alone(time) = self.origin { Some(time) } else { None }
    }
}
