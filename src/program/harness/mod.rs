//! A solver and queries in, outcomes out. `batch` explains how queries share a process.
//!
//! Only `system` touches the operating system. The rest sees a [`Solver`], which unit tests
//! simulate in memory.

mod allowance;
mod batch;
mod evidence;
mod jobs;
mod observer;
mod pool;
mod reader;
mod run;
mod shared;
mod shorten;
mod shrink;
#[cfg(test)]
pub(crate) mod simulated;
mod single;
mod solver;
mod stderr;
mod system;
mod timeline;
mod trial;
mod witness;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use self::jobs::Jobs;
pub(crate) use self::observer::{Observer, Sighting};
pub(crate) use self::run::End;
pub(crate) use self::shared::Unsound;
pub(crate) use self::shrink::Lead;
use self::solver::Solver;
pub(crate) use self::system::{Executable, are_programs_of_one_folder};
use crate::judge::problem::Problem;

pub(crate) struct Harness<'a> {
    solver: &'a dyn Solver,
    pub(crate) problem: Problem,
    pub(crate) timeout: Duration,
    jobs: Jobs,
    /// It is fixed, so that a solver with state gets the same verdicts with any number of jobs.
    batch_len: usize,
    /// Set to end every running process at once.
    stop: AtomicBool,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(
        solver: &'a dyn Solver,
        problem: Problem,
        timeout: Duration,
        jobs: usize,
    ) -> Self {
        Self {
            solver,
            problem,
            timeout,
            jobs: Jobs::new(jobs),
            batch_len: problem.statement().queries_per_batch,
            stop: AtomicBool::new(false),
        }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.solver.is_interrupted()
    }

    fn tell(&self, observer: &dyn Observer, sightings: &[Sighting]) {
        observer.see(sightings);
        self.heed(observer);
    }

    /// Stops every process, if the observer wants that.
    fn heed(&self, observer: &dyn Observer) {
        if observer.wants_halt() {
            self.stop.store(true, Relaxed);
        }
    }
}
