//! All that the harness knows of a solver.

use std::io::Read;
use std::time::Duration;

use anyhow::Result;

pub(crate) trait Solver: Sync {
    /// Launches a process, with `input` for its stdin.
    fn launch(&self, input: &[u8]) -> Result<Box<dyn Process + '_>>;

    /// Whether the user has asked for the run to end, as with Ctrl-C.
    fn is_interrupted(&self) -> bool;
}

/// One process of a solver. Reading gives its stdout, and dropping it ends the process.
pub(crate) trait Process: Read {
    /// Waits until it exits, has printed over `max_bytes`, or has run for `until` since its launch.
    /// Fails as soon as `is_stopped`.
    fn look(
        &mut self,
        until: Duration,
        max_bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Look>;

    /// Ends it, with all that it has launched.
    fn finish(self: Box<Self>) -> Result<Remains>;
}

/// A process at one moment.
#[derive(Default)]
pub(crate) struct Look {
    /// How long it has run, by the clock.
    pub(super) age: Duration,
    /// The size of its stdout.
    pub(super) bytes: u64,
    /// `None` while it runs.
    pub(super) ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Well,
    Crashed(Crash),
    TimedOut,
    Flooded,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crash {
    pub(super) manner: Manner,
    /// They complete "it ended with".
    pub(super) words: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Manner {
    /// The process exited by itself, with a status other than 0.
    Status,
    /// The system stopped it for a fault of memory or arithmetic.
    Trap,
    /// It aborted, or something else ended it.
    Other,
}

/// What is left of a process.
pub(crate) struct Remains {
    /// Whether it opened its stdout again, which may have emptied that file.
    pub(super) was_stdout_reopened: bool,
    /// A long one has lost its middle.
    pub(super) stderr: Vec<u8>,
    /// `None` where the system does not tell.
    pub(super) cpu_time: Option<Duration>,
}
