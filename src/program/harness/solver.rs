//! All that the harness knows of a solver.

use std::io::Read;
use std::time::Duration;

use anyhow::Result;

use crate::program::outcome::Usage;

pub(crate) trait Solver: Sync {
    /// Runs one process on `input` until it ends or passes `limit`, and then ends all that it
    /// started. Fails as soon as `is_stopped`.
    fn run(&self, input: &[u8], limit: Usage, is_stopped: &dyn Fn() -> bool) -> Result<Ended>;

    /// Ends whatever earlier processes left running. Called only while none runs.
    fn tidy(&self) {}
}

/// What is left of a process.
pub(crate) struct Ended {
    pub(super) ending: Ending,
    pub(super) stdout: Box<dyn Read>,
    /// Whether it opened its stdout again, which may have emptied that file.
    pub(super) was_stdout_reopened: bool,
    /// Without the middle of a long one.
    pub(super) stderr: Vec<u8>,
    pub(super) used: Usage,
    /// Where the system tells.
    pub(super) cpu_time: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Well,
    /// Completes "it ended with".
    Crashed(String),
    TimedOut,
    Flooded,
}
