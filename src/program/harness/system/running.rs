//! One real process, with all that it starts.

use std::io;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::platform::{self, Pipes};
use crate::program::harness::solver::{Event, Process};
use crate::program::harness::stderr;

/// How often to look for what no pipe reports: an exit that leaves the pipes open.
const TICK: Duration = Duration::from_millis(10);
/// A longer gap between two polls means that we were suspended, and the solver with us.
const LONGEST_GAP: Duration = Duration::from_millis(200);

pub(super) struct Running {
    tree: Box<dyn ChildWrapper>,
    pipes: Pipes,
    stderr: Vec<u8>,
    status: Option<ExitStatus>,
    /// Whether it has been killed and waited for, with all that it started.
    is_reaped: bool,
    cpu_time: Option<Duration>,
    last_poll: Instant,
    age: Duration,
    next_look: Duration,
    /// The wait between looks once stdout has closed, which an exit usually follows at once.
    nap: Duration,
}

impl Running {
    pub(super) fn start(mut command: CommandWrap) -> io::Result<Self> {
        // macOS makes a pipe private only after making it, so a process that another thread starts
        // meanwhile would inherit it and hold it open.
        static STARTING: Mutex<()> = Mutex::new(());
        let turn = cfg!(target_vendor = "apple").then(|| STARTING.lock());
        let mut tree = command.spawn()?;
        drop(turn);
        // Only now, since Windows can take 0.2 s to let a new process run.
        let started = Instant::now();
        let pipes = Pipes::connect(tree.as_mut()).inspect_err(|_| kill(tree.as_mut()))?;
        Ok(Self {
            tree,
            pipes,
            stderr: Vec::new(),
            status: None,
            is_reaped: false,
            cpu_time: None,
            last_poll: started,
            age: Duration::ZERO,
            next_look: TICK,
            nap: Duration::from_micros(20),
        })
    }

    fn look_for_exit(&mut self) -> io::Result<()> {
        self.next_look = self.age + TICK;
        // The outer `try_wait` would also wait for what the solver started.
        let (status, used) = with_cpu_time(|| self.tree.inner_mut().try_wait());
        self.status = status?;
        if self.status.is_some() {
            self.cpu_time = used;
            self.end();
        }
        Ok(())
    }

    fn advance_clock(&mut self) {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_poll, now);
        self.age += if gap > LONGEST_GAP { TICK } else { gap };
    }
}

impl Process for Running {
    fn poll(&mut self, buffer: &mut [u8]) -> io::Result<Event> {
        let is_closed = self.pipes.is_stdout_closed();
        if self.status.is_none() && (is_closed || self.age >= self.next_look) {
            self.look_for_exit()?;
        }
        if is_closed {
            self.nap = TICK.min(self.nap * 2);
        }
        let wait = self.status.is_none().then_some(if is_closed { self.nap } else { TICK });
        let len = self.pipes.read(buffer, &mut self.stderr, wait)?;
        stderr::shorten(&mut self.stderr);
        self.advance_clock();
        Ok(match self.status {
            _ if len > 0 => Event::Output(len),
            None => Event::Quiet,
            Some(status) if status.success() => Event::Exited(Ok(())),
            Some(status) => Event::Exited(Err(platform::describe(status))),
        })
    }

    fn age(&self) -> Duration {
        self.age
    }

    fn stderr(&self) -> &[u8] {
        &self.stderr
    }

    fn end(&mut self) -> Option<Duration> {
        if !std::mem::replace(&mut self.is_reaped, true) {
            let ((), used) = with_cpu_time(|| kill(self.tree.as_mut()));
            self.cpu_time = used.map(|used| used + self.cpu_time.unwrap_or_default());
        }
        self.cpu_time
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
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
fn with_cpu_time<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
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
fn with_cpu_time<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    (reap(), None)
}
