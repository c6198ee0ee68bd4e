//! One real process, with all that it launches.

use std::io;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::platform::Connection;
use super::reaping::with_cpu_time;
use crate::program::harness::stderr;

/// How often to check on a process that says nothing.
const TICK: Duration = Duration::from_millis(10);
/// Stderr closes as the process exits, a moment before we can see that it has. So we then check again
/// after this long, and wait twice as long each time.
const FIRST_NAP: Duration = Duration::from_micros(20);
/// A longer gap between two updates means that we were suspended, and the solver with us.
const LONGEST_GAP: Duration = Duration::from_millis(200);

/// Dropping it ends the process.
pub(super) struct Running {
    tree: Box<dyn ChildWrapper>,
    pub(super) connection: Connection,
    last_update: Instant,
    nap: Duration,
    /// Whether it has been killed and waited for, with all that it launched.
    is_reaped: bool,
    /// How long it has run, without any time for which it was suspended.
    pub(super) age: Duration,
    /// `None` until it has exited.
    pub(super) status: Option<ExitStatus>,
    pub(super) stderr: Vec<u8>,
    /// `None` where the system does not tell.
    pub(super) cpu_time: Option<Duration>,
}

impl Running {
    pub(super) fn launch(mut command: CommandWrap) -> io::Result<Self> {
        #[cfg(unix)]
        let _launch = super::groups::begin_launch();
        // macOS makes a pipe private only after making it. A process that another thread launches
        // meanwhile would inherit the pipe and hold it open.
        static LAUNCHING: Mutex<()> = Mutex::new(());
        let turn = cfg!(target_vendor = "apple").then(|| LAUNCHING.lock());
        let mut tree = command.spawn()?;
        drop(turn);
        let connection = Connection::new(tree.as_mut()).inspect_err(|_| kill(tree.as_mut()))?;
        Ok(Self {
            tree,
            connection,
            last_update: Instant::now(),
            nap: FIRST_NAP,
            is_reaped: false,
            age: Duration::ZERO,
            status: None,
            stderr: Vec::new(),
            cpu_time: None,
        })
    }

    pub(super) fn tick(&mut self) -> io::Result<()> {
        self.update(TICK)
    }

    /// Waits no longer than `wait` for something to happen. Then brings its age and its status up to date.
    pub(super) fn update(&mut self, wait: Duration) -> io::Result<()> {
        if self.status.is_some() || self.is_reaped {
            return Ok(());
        }
        if self.connection.is_open() {
            self.connection.read_stderr(&mut self.stderr, wait)?;
            stderr::drop_middle(&mut self.stderr);
        } else if !wait.is_zero() {
            thread::sleep(self.nap.min(wait));
            self.nap = TICK.min(2 * self.nap);
        }

        let now = Instant::now();
        let gap = now - self.last_update;
        self.last_update = now;
        self.age += if gap > LONGEST_GAP { TICK } else { gap };

        // The outer `try_wait` would also wait for what the solver launched.
        let (status, cpu_time) = with_cpu_time(|| self.tree.inner_mut().try_wait());
        self.status = status?;
        self.cpu_time = cpu_time;
        Ok(())
    }

    pub(super) fn is_reaped(&self) -> bool {
        self.is_reaped
    }

    /// Ends it. Its stderr and its CPU time are then complete.
    pub(super) fn end(&mut self) -> io::Result<()> {
        self.reap();
        self.connection.read_rest_of_stderr(&mut self.stderr)
    }

    fn reap(&mut self) {
        if self.is_reaped {
            return;
        }
        self.is_reaped = true;
        let ((), of_rest) = with_cpu_time(|| kill(self.tree.as_mut()));
        self.cpu_time = of_rest.map(|of_rest| of_rest + self.cpu_time.unwrap_or_default());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.reap();
    }
}

/// Each step fails only when there is nothing left to kill or to wait for.
fn kill(tree: &mut dyn ChildWrapper) {
    let _ = tree.start_kill();
    // The solver itself may have left its group.
    let _ = tree.inner_mut().start_kill();
    let _ = tree.wait();
}
