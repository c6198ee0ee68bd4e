//! All that the harness knows of a solver.

use std::io::Read;
use std::time::Duration;

use anyhow::Result;

pub(crate) trait Solver: Sync {
    /// Launches a process, with `input` for its stdin.
    fn launch(&self, input: &[u8]) -> Result<Box<dyn Process + '_>>;

    /// Whether the user has asked for the run to end, as with Ctrl-C.
    fn is_interrupted(&self) -> bool;

    /// Ends whatever earlier processes left running. Called only while none runs.
    fn tidy(&self) {}
}

/// One process of a solver. Dropping it ends the process. Times are counted from its launch.
pub(crate) trait Process {
    /// Waits until it exits, passes the `deadline`, or has printed over `max_bytes`. After a
    /// deadline it goes on running, and can be waited for again. Fails as soon as `is_stopped`.
    fn wait(
        &mut self,
        deadline: Duration,
        max_bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Ending>;

    /// What it has printed so far.
    fn stdout(&mut self) -> Result<Box<dyn Read + '_>>;

    fn pace(&self) -> Pace;

    /// Ends it, with all that it has launched.
    fn finish(self: Box<Self>) -> Result<Remains>;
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
    pub(super) stdout: Box<dyn Read>,
    /// Whether it opened its stdout again, which may have emptied that file.
    pub(super) was_stdout_reopened: bool,
    /// A long one has lost its middle.
    pub(super) stderr: Vec<u8>,
    pub(super) pace: Pace,
    /// `None` where the system does not tell.
    pub(super) cpu_time: Option<Duration>,
}

/// How a process's output has grown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// How long the process has run, by the clock.
    pub(super) age: Duration,
    pub(super) bytes: u64,
    /// Its age when its output last grew.
    pub(super) last_printed: Duration,
    /// The longest time for which its output did not grow.
    pub(super) longest_silence: Duration,
}

impl Pace {
    /// Notes that the process has printed `bytes` in all by the time that it is `age` old.
    pub(super) fn note(&mut self, age: Duration, bytes: u64) {
        self.longest_silence = self.longest_silence.max(age - self.last_printed);
        if bytes != self.bytes {
            self.last_printed = age;
        }
        self.age = age;
        self.bytes = bytes;
    }
}
