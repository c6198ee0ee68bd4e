//! What became of a query or of a shared process: all that a report knows of the harness.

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

    pub(crate) fn unfinished(fault: Fault, origin: Origin) -> Self {
        Self::new(Record::Failed(fault.verdict, Printed::Unfinished), fault.cause, origin)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.record.verdict()
    }

    pub(crate) fn failed(&self) -> bool {
        self.verdict() != Verdict::Accepted
    }

    /// Whether the query had a process to itself.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self.origin, Origin::Alone { .. })
    }

    /// How long the query took, if it had a process to itself.
    pub(crate) fn time(&self) -> Option<Duration> {
        if let Origin::Alone { time } = self.origin { Some(time) } else { None }
    }
}

/// A verdict against a process, and why.
pub(crate) struct Fault {
    pub(crate) verdict: Verdict,
    pub(crate) cause: Cause,
}

/// What went wrong in a shared process. If no query does that by itself, no baseline excuses it.
#[derive(Clone, Debug)]
pub(crate) struct BatchFailure {
    /// Never empty.
    pub(crate) input: Vec<Query>,
    pub(crate) verdict: Verdict,
    pub(crate) cause: Cause,
    /// A command that shows it again.
    pub(crate) reproduce: Option<String>,
}

impl BatchFailure {
    pub(crate) fn new(input: &[Query], Fault { verdict, cause }: Fault) -> Self {
        Self { input: input.into(), verdict, cause, reproduce: None }
    }

    pub(crate) fn last_query(&self) -> Query {
        self.input[self.input.len() - 1]
    }
}
