//! What became of a query or of a shared process: all that a report knows of the harness.

use std::sync::Arc;
use std::time::Duration;

use crate::Query;
use crate::judge::Verdict;
use crate::judge::output::{Judged, Output};
use crate::judge::record::{Printed, Record};
use crate::judge::words::Cause;

/// How a run gives its queries to the solver. The later one is the stronger test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    /// Each query has a process of its own.
    #[default]
    Alone,
    Batch,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) record: Record,
    /// It is empty for an accepted answer.
    pub(crate) cause: Cause,
    /// The CRC-32 of the output. After a crash or a hang there is one only if that holds an answer.
    pub(crate) output_hash: Option<u32>,
    pub(crate) origin: Origin,
    /// The queries of a process get equal shares of its CPU time. Not every system tells that.
    pub(crate) cpu_time: Option<Duration>,
    /// What a sanitizer said without ending the process. In a batch the first outcome has it.
    pub(crate) warning: Option<Box<str>>,
}

/// Where an outcome came from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The query had a process of its own, which ran for `time`.
    Alone { time: Duration },
    /// The query was in a batch of these queries.
    Batch(Arc<[Query]>),
    /// The query does not fail by itself, but a [`BatchFailure`] ends with it.
    BatchFailure,
    /// The outcome was read from a file.
    Baseline,
}

impl Outcome {
    pub(crate) fn new(record: Record, cause: Cause, origin: Origin) -> Self {
        Self { record, cause, output_hash: None, origin, cpu_time: None, warning: None }
    }

    pub(crate) fn answered(judged: Judged, output: &Output, origin: Origin) -> Self {
        Self { output_hash: Some(output.hash()), ..Self::new(judged.record, judged.cause, origin) }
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

    pub(crate) fn is_well_formed(&self) -> bool {
        !self.verdict().is_about_format()
    }

    /// Whether the query had a process to itself.
    pub(crate) fn had_own_process(&self) -> bool {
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
    /// The queries that the process was given. There is at least one.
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
