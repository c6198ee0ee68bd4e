//! All that the harness knows of a solver.

use std::io;
use std::time::Duration;

pub(crate) trait Solver: Sync {
    /// Starts a process with `input` on its stdin.
    fn start(&self, input: &[u8]) -> anyhow::Result<Box<dyn Process>>;

    /// Ends whatever earlier processes left running. Called only while none runs.
    fn tidy(&self) {}
}

/// Dropping a process ends it, with everything that it started.
pub(crate) trait Process {
    /// Waits a moment for something to happen.
    fn poll(&mut self, buffer: &mut [u8]) -> io::Result<Event>;

    /// How long it had run at the last poll.
    fn age(&self) -> Duration;

    /// Its stderr, without the middle of a long one.
    fn stderr(&self) -> &[u8];

    /// Ends it if it still runs, and gives the CPU time that it used, where the system tells.
    fn end(&mut self) -> Option<Duration>;
}

pub(crate) enum Event {
    /// This many bytes of stdout are in the buffer.
    Output(usize),
    Quiet,
    /// It has ended, and all its output has been given. An error completes "it ended with".
    Exited(Result<(), String>),
}
