//! A solver and queries in, outcomes out. `docs/runs.md` states what a run promises.
//!
//! Only `system` touches the operating system. The rest sees a [`Solver`], which unit tests
//! simulate in memory.

mod batch;
mod evidence;
mod pool;
mod recurrence;
mod shrink;
#[cfg(test)]
pub(crate) mod simulated;
mod solver;
mod stderr;
mod stream;
mod system;
mod trial;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use self::batch::AnswersOneQuery;
pub(crate) use self::pool::{Mode, Schedule};
pub(crate) use self::recurrence::{Recurrence, Rerun};
pub(crate) use self::shrink::Lead;
use self::solver::Solver;
pub(crate) use self::system::{Executable, script};
use crate::judge::problem::Problem;
use crate::program::interrupt;
use crate::program::outcome::{Batch, Origin, Outcome};

pub(crate) struct Harness<'a> {
    solver: &'a dyn Solver,
    pub(crate) problem: Problem,
    pub(crate) timeout: Duration,
    /// How long the solver takes to start and exit, once that has been needed.
    start_up: OnceLock<Duration>,
    /// Set to end every running process at once.
    stop: AtomicBool,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(solver: &'a dyn Solver, problem: Problem, timeout: Duration) -> Self {
        Self { solver, problem, timeout, start_up: OnceLock::new(), stop: AtomicBool::new(false) }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || interrupt::has_come()
    }
}
