//! One real process, with all that it starts.

use std::io;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::platform::{self, Connection};
use super::streams::Streams;
use crate::program::harness::solver::Ending;
use crate::program::harness::stderr;
use crate::program::outcome::Usage;

/// How often to look at a process that says nothing.
const TICK: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that we were suspended, and the solver with us.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// Dropping it ends the process.
pub(super) struct Running {
    tree: Box<dyn ChildWrapper>,
    connection: Connection,
    stderr: Vec<u8>,
    /// Whether it has been killed and waited for, with all that it started.
    is_reaped: bool,
    cpu_time: Option<Duration>,
    age: Duration,
}

impl Running {
    pub(super) fn start(mut command: CommandWrap) -> io::Result<Self> {
        // macOS makes a pipe private only after making it, so a process that another thread starts
        // meanwhile would inherit it and hold it open.
        static STARTING: Mutex<()> = Mutex::new(());
        let turn = cfg!(target_vendor = "apple").then(|| STARTING.lock());
        let mut tree = command.spawn()?;
        drop(turn);
        let connection = Connection::new(tree.as_mut()).inspect_err(|_| kill(tree.as_mut()))?;
        let (stderr, age) = Default::default();
        Ok(Self { tree, connection, stderr, is_reaped: false, cpu_time: None, age })
    }

    /// Waits until it exits, or passes the limit on its time or on the size of its output.
    pub(super) fn wait(
        &mut self,
        streams: &Streams,
        limit: Usage,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Ending> {
        let (mut last_look, mut nap) = (Instant::now(), Duration::from_micros(20));
        loop {
            // Stderr closes as the process exits, which wakes us a moment before we can see that.
            if self.connection.is_open() {
                self.connection.read_stderr(&mut self.stderr, TICK)?;
                stderr::shorten(&mut self.stderr);
            } else {
                thread::sleep(nap);
                nap = TICK.min(2 * nap);
            }
            ensure!(!is_stopped(), "the run was stopped");
            let gap = std::mem::replace(&mut last_look, Instant::now()).elapsed();
            self.age += if gap > LONGEST_GAP { TICK } else { gap };

            // The outer `try_wait` would also wait for what the solver started.
            let (status, used) = with_cpu_time(|| self.tree.inner_mut().try_wait());
            self.cpu_time = used;
            match status? {
                Some(status) if status.success() => return Ok(Ending::Well),
                Some(status) => return Ok(Ending::Crashed(platform::describe(status))),
                None if streams.bytes_printed()? > limit.bytes => return Ok(Ending::Flooded),
                None if self.age > limit.time => return Ok(Ending::TimedOut),
                None => {}
            }
        }
    }

    /// Ends it, and gives its time by the clock, its CPU time and its stderr.
    pub(super) fn finish(mut self) -> io::Result<(Duration, Option<Duration>, Vec<u8>)> {
        self.reap();
        self.connection.read_rest_of_stderr(&mut self.stderr)?;
        Ok((self.age, self.cpu_time, std::mem::take(&mut self.stderr)))
    }

    fn reap(&mut self) {
        if !std::mem::replace(&mut self.is_reaped, true) {
            let ((), used) = with_cpu_time(|| kill(self.tree.as_mut()));
            self.cpu_time = used.map(|used| used + self.cpu_time.unwrap_or_default());
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.reap();
    }
}

/// These fail only when there is nothing left to kill or to wait for.
fn kill(tree: &mut dyn ChildWrapper) {
    let _ = tree.start_kill();
    // The solver itself may have left its group.
    let _ = tree.inner_mut().start_kill();
    let _ = tree.wait();
}

/// Calls `reap`, and gives the CPU time of the processes that it waited for.
///
/// Safe Rust can ask only for the total of all children that have been waited for. So one thread
/// reaps at a time, and takes the difference.
#[cfg(unix)]
pub(super) fn with_cpu_time<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    static REAPING: Mutex<()> = Mutex::new(());
    let total = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        let micros = (usage.user_time() + usage.system_time()).num_microseconds();
        Some(Duration::from_micros(micros.try_into().ok()?))
    };
    let _turn = REAPING.lock();
    let (before, reaped, after) = (total(), reap(), total());
    (reaped, before.zip(after).map(|(before, after)| after.saturating_sub(before)))
}

#[cfg(not(unix))]
pub(super) fn with_cpu_time<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    (reap(), None)
}
