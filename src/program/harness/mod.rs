//! A solver and queries in, outcomes out. `batch` explains how queries share a process.
//!
//! Only `system` touches the operating system. The rest sees a [`Solver`], which unit tests
//! simulate in memory.

mod batch;
mod batch_failure;
mod evidence;
mod pool;
mod process;
mod shrink;
#[cfg(test)]
pub(crate) mod simulated;
mod solver;
mod stderr;
mod system;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub(crate) use self::pool::{End, Mode};
pub(crate) use self::shrink::Lead;
use self::solver::Solver;
pub(crate) use self::system::Executable;
use crate::judge::problem::Problem;
use crate::program::interrupt;
use crate::program::outcome::Usage;

pub(crate) struct Harness<'a> {
    solver: &'a dyn Solver,
    pub(crate) problem: Problem,
    pub(crate) timeout: Duration,
    /// What a sound batch has needed, if one has needed more than it was first allowed.
    needed: Mutex<Usage>,
    /// Set to end every running process at once.
    stop: AtomicBool,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(solver: &'a dyn Solver, problem: Problem, timeout: Duration) -> Self {
        Self { solver, problem, timeout, needed: Mutex::default(), stop: AtomicBool::new(false) }
    }

    fn needed(&self) -> Usage {
        *self.needed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || interrupt::has_come()
    }
}
