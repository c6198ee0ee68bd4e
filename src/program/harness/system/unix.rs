//! Process groups, pipes and job control on Unix.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::process::{ChildStderr, ChildStdout, ExitStatus};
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

/// A pipe is `None` once it has closed.
pub(super) struct Pipes {
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    group: u32,
}

impl Pipes {
    pub(super) fn connect(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        groups().insert(child.id());
        Ok(Self { stdout: child.stdout().take(), stderr: child.stderr().take(), group: child.id() })
    }

    pub(super) fn is_stdout_closed(&self) -> bool {
        self.stdout.is_none()
    }

    /// Reads from stdout, and meanwhile adds to `stderr`. Gives 0 if nothing came.
    /// With no `wait` the process has ended, and 0 means that nothing more will.
    pub(super) fn read(
        &mut self,
        buffer: &mut [u8],
        stderr: &mut Vec<u8>,
        wait: Option<Duration>,
    ) -> io::Result<usize> {
        // Never wait for the pipes to close: a child that left the group may hold them for ever.
        let [has_stdout, has_stderr] = self.ready(wait.unwrap_or_default())?;
        if has_stderr {
            let mut chunk = [0; 64 * 1024];
            let len = read_or_close(&mut self.stderr, &mut chunk)?;
            stderr.extend_from_slice(&chunk[..len]);
        }
        if has_stdout { read_or_close(&mut self.stdout, buffer) } else { Ok(0) }
    }

    /// Which of stdout and stderr can be read without blocking.
    fn ready(&self, wait: Duration) -> io::Result<[bool; 2]> {
        let pipes = [
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        let mut open: Vec<PollFd> = pipes.iter().flatten().cloned().collect();
        let wait = wait.try_into().expect("a wait is short");
        retry_on_intr(|| poll(&mut open, Some(&wait)))?;
        let mut ready = open.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true)))
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        groups().remove(&self.group);
    }
}

fn read_or_close(pipe: &mut Option<impl Read>, buffer: &mut [u8]) -> io::Result<usize> {
    let len = pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(buffer))?;
    pipe.take_if(|_| len == 0);
    Ok(len)
}
