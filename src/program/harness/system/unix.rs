//! Process groups, pipes and job control on Unix.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::process::{ChildStderr, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The most that a pipe holds.
const PIPE_BYTES: usize = 64 * 1024;

pub(super) fn enclose(command: &mut CommandWrap) {
    command.wrap(ProcessGroup::leader());
}

pub(super) fn describe(status: ExitStatus) -> String {
    status.to_string().replacen(':', "", 1)
}

/// If our parent left SIGCHLD ignored, the system would discard each child's exit status. Any
/// handler undoes that.
pub(super) fn keep_exit_statuses() -> io::Result<()> {
    signal_hook::flag::register(SIGCHLD, Arc::default()).map(drop)
}

/// The process groups of the solvers that are running.
fn groups() -> MutexGuard<'static, BTreeSet<u32>> {
    static GROUPS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A terminal sends Ctrl-Z to our group alone. The solvers must stop too, or they would get time
/// that nobody counts.
pub(super) fn forward_suspension() -> io::Result<()> {
    let mut suspensions = Signals::new([SIGTSTP])?;
    thread::Builder::new().spawn(move || {
        for _ in &mut suspensions {
            let groups = groups();
            let send = |signal| {
                let pids = groups.iter().filter_map(|&id| Pid::from_raw(id.cast_signed()));
                // A group may have ended meanwhile.
                pids.for_each(|group| _ = kill_process_group(group, signal));
            };
            send(Signal::STOP);
            let _ = emulate_default_handler(SIGTSTP);
            send(Signal::CONT);
        }
    })?;
    Ok(())
}

/// What ties us to a running solver.
pub(super) struct Connection {
    /// `None` once it has closed.
    stderr: Option<ChildStderr>,
    group: u32,
}

impl Connection {
    pub(super) fn new(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        groups().insert(child.id());
        Ok(Self { stderr: child.stderr().take(), group: child.id() })
    }

    pub(super) fn is_open(&self) -> bool {
        self.stderr.is_some()
    }

    /// Adds to `text` what comes within `wait`.
    pub(super) fn read_stderr(&mut self, text: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        let Some(pipe) = &mut self.stderr else { return Ok(()) };
        let wait = wait.try_into().expect("a wait is short");
        if retry_on_intr(|| poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&wait)))? > 0 {
            let mut chunk = [0; PIPE_BYTES];
            match pipe.read(&mut chunk)? {
                0 => self.stderr = None,
                len => text.extend_from_slice(&chunk[..len]),
            }
        }
        Ok(())
    }

    /// Does not wait for the pipe to close: a child that left the group may hold it for ever.
    pub(super) fn read_rest_of_stderr(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        self.read_stderr(text, Duration::ZERO)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        groups().remove(&self.group);
    }
}
