//! The solver's time and memory. They are information, never a verdict.

use std::fmt;
use std::time::Duration;

use super::Case;
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::outcome::{Memory, Origin};

/// The slowest query stands out if it took this long, and this many times what is usual. Below
/// that, which one is slowest is the system's noise.
const NOTABLE_TIME: Duration = Duration::from_millis(100);
const NOTABLE_RATIO: u32 = 4;

/// It displays as a line for stderr, and one more for each of the statement's limits that is passed.
#[derive(Default)]
pub(crate) struct Resources {
    problem: Problem,
    pub(super) cpu_time: Option<Duration>,
    /// Of the queries that had a process each: how many, their time by the clock, and the slowest.
    timed: u32,
    clock_time: Duration,
    slowest: Option<(Duration, Query)>,
    runner_up: Duration,
    /// Whether the slowest spent most of its time computing.
    was_busy: bool,
    /// If some shared a process: the most CPU time for what a judge would give to one.
    slowest_shared: Option<Duration>,
    pub(crate) memory: Memory,
}

impl Resources {
    pub(super) fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    pub(super) fn add(&mut self, Case { query, outcome, .. }: &Case) {
        if let Some(time) = outcome.cpu_time {
            *self.cpu_time.get_or_insert_default() += time;
        }
        match &outcome.origin {
            Origin::Alone { time, .. } => {
                (self.timed, self.clock_time) = (self.timed + 1, self.clock_time + *time);
                let longest = self.slowest.map_or(Duration::ZERO, |it| it.0);
                self.runner_up = self.runner_up.max(longest.min(*time));
                if *time >= longest {
                    self.slowest = Some((*time, *query));
                    self.was_busy = outcome.cpu_time.is_none_or(|cpu| 2 * cpu >= *time);
                }
            }
            Origin::Batch { batch, .. } => {
                let is_one_input = self.problem.statement().counts_queries;
                let queries = if is_one_input { batch.queries.len() as u32 } else { 1 };
                let time = outcome.cpu_time.unwrap_or_default() * queries;
                self.slowest_shared = self.slowest_shared.max(Some(time));
            }
            Origin::Baseline => {}
        }
    }

    /// `None` if a query shared its process, since that one may have been the slowest.
    pub(super) fn slowest(&self) -> Option<(Duration, Query)> {
        self.slowest.filter(|_| self.slowest_shared.is_none())
    }

    fn outlier(&self) -> Option<(Duration, Query)> {
        let (time, query) = self.slowest()?;
        let mean = (self.clock_time - time).checked_div(self.timed - 1)?;
        // On a loaded machine many queries wait, so a wait must stand out from every other.
        let usual = if self.was_busy { mean } else { self.runner_up };
        (time >= NOTABLE_TIME.max(NOTABLE_RATIO * usual)).then_some((time, query))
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
        if let Some((time, query)) = self.outlier() {
            write!(f, " Slowest query: {query}, in {:.3} s.", seconds(time))?;
        }
        let megabytes = |bytes: u64| bytes.div_ceil(1 << 20);
        match self.memory {
            Memory::Bytes(bytes) => write!(f, " Peak memory: {} MB.", megabytes(bytes))?,
            Memory::AtMost(bytes) => write!(f, " Peak memory: at most {} MB.", megabytes(bytes))?,
            Memory::Unknown => write!(f, " Peak memory: unknown.")?,
        }

        let statement = self.problem.statement();
        let (over, allowed) = ("\nOver the statement's limit of", statement.seconds_allowed);
        let is_over = |time: Duration| time > Duration::from_secs(allowed);
        if let Some((time, query)) = self.slowest.filter(|it| is_over(it.0)) {
            write!(f, "{over} {allowed} s: {query} took {:.3} s.", seconds(time))?;
        } else if let Some(time) = self.slowest_shared.filter(|&it| is_over(it)) {
            write!(f, "{over} {allowed} s: one input takes {:.3} s of CPU time.", seconds(time))?;
        }
        match self.memory {
            Memory::Bytes(bytes) if megabytes(bytes) > statement.megabytes_allowed => {
                write!(f, "{over} {} MB of memory.", statement.megabytes_allowed)
            }
            _ => Ok(()),
        }
    }
}
