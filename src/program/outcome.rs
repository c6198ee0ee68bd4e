//! What became of one query, and what its process used: all that a report knows of the harness.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::Query;
use crate::judge::Verdict;
use crate::judge::record::{Printed, Record};
use crate::judge::strict::frames::Shape;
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
        shape: Shape,
    },
    /// A shared process, in which `before` queries came before this one.
    Batch {
        batch: Arc<Batch>,
        before: usize,
    },
    Baseline,
}

/// What one process was given.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) queries: Vec<Query>,
    /// How long it was allowed to keep us waiting.
    pub(crate) patience: Duration,
    /// The verdicts of a second such process, which all its failures share: those of the answers,
    /// and that of the fault.
    pub(crate) rerun: Mutex<Option<(Vec<Verdict>, Option<Verdict>)>>,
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

    /// Whether a right answer could get this verdict by losing its end, or gaining another's start.
    pub(crate) fn has_doubtful_end(&self) -> bool {
        matches!(self.verdict(), Verdict::Malformed | Verdict::CountMismatch | Verdict::WrongCount)
    }

    /// Whether it stands for a whole shared process that crashed, hung or mixed up its answers.
    pub(crate) fn is_fault_of_batch(&self) -> bool {
        self.record.is_unfinished() && matches!(self.origin, Origin::Batch { .. })
    }

    /// Whether its own process shows that the query would put a batch's output out of order.
    ///
    /// One that ends well with one frame does not, whether that is right or wrong. If it then exits,
    /// or runs into the next answer, the damage belongs to the query that suffers it.
    pub(crate) fn breaks_a_batch(&self) -> bool {
        let is_one_frame = |shape| matches!(shape, Shape::OneFrame | Shape::Unterminated);
        self.failed()
            && self.shape().is_some_and(|it| self.record.is_unfinished() || !is_one_frame(it))
    }

    /// How long the query took, if it had a process to itself.
    pub(crate) fn time(&self) -> Option<Duration> {
        if let Origin::Alone { time, .. } = self.origin { Some(time) } else { None }
    }

    /// Whether its own process spent much of its time waiting, for a core or for anything else.
    pub(crate) fn waited_much(&self) -> bool {
        self.cpu_time.zip(self.time()).is_some_and(|(cpu_time, age)| is_little(cpu_time, age))
    }

    /// Whether its own process exited with a failure status, having printed nothing.
    pub(crate) fn is_silent_crash(&self) -> bool {
        self.verdict() == Verdict::Crash && self.shape() == Some(Shape::Blank)
    }

    /// The shape of its output, if it had a process to itself.
    pub(crate) fn shape(&self) -> Option<Shape> {
        if let Origin::Alone { shape, .. } = self.origin { Some(shape) } else { None }
    }
}

/// Whether a process waited more than it should if it only computes, as with 1.2 s of CPU time in 2 s.
pub(crate) fn is_little(cpu_time: Duration, age: Duration) -> bool {
    cpu_time < age * 3 / 4
}
