//! The solver's time and memory. They are information, never a verdict.

use std::fmt;
use std::time::Duration;

use crate::Query;
use crate::judge::problem::Problem;
use crate::program::outcome::{Origin, Outcome};
use crate::text::counted;

/// It displays as a line for stderr. Each of the statement's limits that is passed adds another line.
#[derive(Default)]
pub(crate) struct Resources {
    problem: Problem,
    pub(super) cpu_time: Option<Duration>,
    /// The longest that a query took by the clock, of those that had a process each.
    slowest: Duration,
    has_shared_process: bool,
    /// The work that took the most CPU time, of all that a judge would give to one process.
    heaviest: Option<(Duration, Work)>,
    pub(crate) peak_bytes: Option<u64>,
}

/// What the statement's time limit is held against.
#[derive(Clone, Copy)]
enum Work {
    Query(Query),
    /// The limit is for a whole input, as in POUR1.
    Input {
        cases: usize,
        first: Query,
    },
    MeanOfBatch,
}

impl Resources {
    pub(super) fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    pub(super) fn add(&mut self, query: Query, outcome: &Outcome) {
        match outcome.time() {
            Some(time) => self.slowest = self.slowest.max(time),
            None => self.has_shared_process = true,
        }
        let Some(share) = outcome.cpu_time else { return };
        *self.cpu_time.get_or_insert_default() += share;
        // A process that crashed or was stopped does not show how long its query takes.
        if outcome.record.is_unfinished() {
            return;
        }
        let (time, work) = match &outcome.origin {
            Origin::Batch(queries) if self.problem.statement().limits_time_of_batch() => (
                share * queries.len() as u32,
                Work::Input { cases: queries.len(), first: queries[0] },
            ),
            Origin::Batch(_) => (share, Work::MeanOfBatch),
            _ => (share, Work::Query(query)),
        };
        if self.heaviest.is_none_or(|(most, _)| time > most) {
            self.heaviest = Some((time, work));
        }
    }

    /// Gives `None` if a query shared its process, since that one may have been the slowest.
    pub(super) fn slowest(&self) -> Option<Duration> {
        Some(self.slowest).filter(|time| !self.has_shared_process && !time.is_zero())
    }
}

pub(super) fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

impl fmt::Display for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cpu_time {
            Some(time) => write!(f, "CPU time: {:.3} s in all.", seconds(time))?,
            None => write!(f, "CPU time: unknown.")?,
        }
        let megabytes = self.peak_bytes.map(|bytes| bytes.div_ceil(1 << 20));
        if let Some(megabytes) = megabytes {
            write!(f, " Peak memory: {megabytes} MB.")?;
        }

        let statement = self.problem.statement();
        let over = "\nOver the statement's limit of";
        let allowed = statement.seconds_allowed;
        if let Some((time, work)) = self.heaviest
            && time > Duration::from_secs(allowed)
        {
            let work = match work {
                Work::Query(query) => query.to_string(),
                Work::Input { cases, first } => {
                    format!("the input of {} from {first} on", counted(cases as u64, "case"))
                }
                Work::MeanOfBatch => "the mean query of a batch".into(),
            };
            write!(f, "{over} {allowed} s: {work} took {:.3} s of CPU time.", seconds(time))?;
        }
        if megabytes > Some(statement.megabytes_allowed) {
            // Under Java, a batch can fill its heap with what earlier queries left.
            let is_unlike_judge = self.has_shared_process && !statement.requires_batches();
            let caveat = if is_unlike_judge {
                ", but a batch may need more than one query does"
            } else {
                ""
            };
            write!(f, "{over} {} MB of memory{caveat}.", statement.megabytes_allowed)?;
        }
        Ok(())
    }
}
