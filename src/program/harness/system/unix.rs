//! Signals, process groups and pipes on Unix.

use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use signal_hook::consts::{SIGABRT, SIGBUS, SIGCHLD, SIGFPE, SIGILL, SIGSEGV};
use signal_hook::flag;

use super::groups;
use crate::program::harness::solver::{Crash, Manner};

/// The most that a pipe holds.
const PIPE_BYTES: usize = 64 * 1024;

pub(super) fn enclose(command: &mut CommandWrap) {
    command.wrap(ProcessGroup::leader());
}

pub(super) fn describe(status: ExitStatus) -> Crash {
    // A shell passes on its child's signal as 128 plus the signal's number.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    let manner = match signal {
        Some(SIGSEGV | SIGBUS | SIGFPE | SIGILL) => Manner::Trap,
        _ if status.code().is_some() => Manner::Status,
        _ => Manner::Other,
    };
    Crash { manner, words: status.to_string().replacen(':', "", 1) }
}

pub(super) fn catch_signals() -> io::Result<()> {
    // If our parent left this signal ignored, the system would discard each child's exit status. Any
    // handler undoes that.
    flag::register(SIGCHLD, Arc::default())?;
    // Rust aborts when memory runs out, which is an error of ours like any other.
    flag::register_conditional_shutdown(SIGABRT, 2, Arc::new(true.into()))?;
    groups::forward_suspension()
}

/// What ties us to a running solver.
pub(super) struct Connection {
    /// It is `None` once the pipe has closed.
    stderr: Option<ChildStderr>,
    group: u32,
}

impl Connection {
    pub(super) fn new(child: &mut dyn ChildWrapper) -> io::Result<Self> {
        groups::add(child.id());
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

    /// This does not wait for the pipe to close, since a child that left the group may hold it for ever.
    pub(super) fn read_rest_of_stderr(&mut self, text: &mut Vec<u8>) -> io::Result<()> {
        self.read_stderr(text, Duration::ZERO)
    }

    /// Discards whatever else comes on stderr. If the pipe were closed, a server that logs to it would die.
    #[cfg(target_os = "linux")]
    pub(super) fn keep_stderr_open(&mut self) -> io::Result<()> {
        if let Some(mut pipe) = self.stderr.take() {
            std::thread::Builder::new().spawn(move || io::copy(&mut pipe, &mut io::sink()))?;
        }
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        groups::remove(self.group);
    }
}
