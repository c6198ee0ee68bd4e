//! What became of a query or of a shared process: all that a report knows of the harness.

use std::ops::Add;
use std::sync::Arc;
use std::time::Duration;

use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::{Printed, Record};
use crate::judge::words::Cause;

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) record: Record,
    /// Empty for an accepted answer.
    pub(crate) cause: Cause,
    /// The CRC-32 of what it printed. After a crash or a hang, only if that holds an answer.
    pub(crate) output_hash: Option<u32>,
    pub(crate) origin: Origin,
    /// Its equal share of its process's, where the system tells.
    pub(crate) cpu_time: Option<Duration>,
    /// What a sanitizer said without ending the process. A batch's is on its first outcome.
    pub(crate) warning: Option<Box<str>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// A process of its own, which ran for `time`.
    Alone {
        time: Duration,
    },
    /// A sound batch of these queries.
    Batch(Arc<[Query]>),
    /// The query does not fail by itself, but a [`BatchFailure`] ends with it.
    BatchFailure,
    Baseline,
}

impl Outcome {
    pub(crate) fn new(record: Record, cause: Cause, origin: Origin) -> Self {
        Self { record, cause, output_hash: None, origin, cpu_time: None, warning: None }
    }

    pub(crate) fn unfinished(verdict: Verdict, cause: Cause, origin: Origin) -> Self {
        Self::new(Record::Failed(verdict, Printed::Unfinished), cause, origin)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.record.verdict()
    }

    pub(crate) fn failed(&self) -> bool {
        self.verdict() != Verdict::Accepted
    }

    /// How long the query took, if it had a process to itself.
    pub(crate) fn time(&self) -> Option<Duration> {
        if let Origin::Alone { time } = self.origin { Some(time) } else { None }
    }
}

/// What went wrong in a shared process. If no query does that by itself, no baseline excuses it.
#[derive(Clone, Debug)]
pub(crate) struct BatchFailure {
    /// Never empty.
    pub(crate) input: Vec<Query>,
    pub(crate) verdict: Verdict,
    pub(crate) cause: Cause,
    /// What the process was allowed.
    pub(crate) limit: Usage,
    /// A command that shows it again.
    pub(crate) reproduce: Option<String>,
}

impl BatchFailure {
    pub(crate) fn new(input: &[Query], (verdict, cause): (Verdict, Cause), limit: Usage) -> Self {
        Self { input: input.into(), verdict, cause, limit, reproduce: None }
    }

    pub(crate) fn last_query(&self) -> Query {
        self.input[self.input.len() - 1]
    }
}

/// The time that a process ran, and the size of its output.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) time: Duration,
    pub(crate) bytes: u64,
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { time: self.time + other.time, bytes: self.bytes + other.bytes }
    }
}
