//! One solver process, read as a stream that always ends.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

const STDERR_BYTES_KEPT: usize = 400;
/// How often to look for what `poll` cannot report: an exit that leaves the pipes open, or a stop.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// Killed before its time, because the rest of its output was not wanted.
    Cut,
}

/// Reading gives its stdout, and meanwhile feeds its stdin and drains its stderr. The stream ends
/// once the process has. Dropping it kills its whole group.
pub(super) struct Process<'a> {
    child: Child,
    unsent: &'a [u8],
    stderr_end: Vec<u8>,
    is_stopped: &'a dyn Fn() -> bool,
    pub(super) deadline: Instant,
    next_tick: Instant,
    /// The wait between looks for an exit once the pipes have closed, which it usually follows at once.
    nap: Duration,
    ending: Option<Ending>,
}

impl<'a> Process<'a> {
    pub(super) fn start(
        command: &[OsString],
        input: &'a [u8],
        timeout: Duration,
        is_stopped: &'a dyn Fn() -> bool,
    ) -> io::Result<Self> {
        let mut spawner = Command::new(&command[0]);
        spawner.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = spawner.args(&command[1..]).process_group(0).spawn()?;
        let now = Instant::now();
        let mut process = Self {
            child,
            unsent: input,
            stderr_end: Vec::new(),
            is_stopped,
            deadline: now + timeout,
            next_tick: now + TICK,
            nap: Duration::from_micros(20),
            ending: None,
        };
        ioctl_fionbio(process.child.stdin.as_ref().expect("it is piped"), true)?;
        process.send();
        Ok(process)
    }

    /// How it ended, and the end of its stderr.
    pub(super) fn finish(mut self) -> (Ending, Vec<u8>) {
        (self.ending.unwrap_or(Ending::Cut), std::mem::take(&mut self.stderr_end))
    }

    fn send(&mut self) {
        let Some(stdin) = &mut self.child.stdin else { return };
        match stdin.write(self.unsent) {
            Ok(sent) => self.unsent = &self.unsent[sent..],
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            // A solver is free not to read.
            Err(_) => self.unsent = &[],
        }
        self.child.stdin.take_if(|_| self.unsent.is_empty());
    }

    fn drain_stderr(&mut self) -> io::Result<()> {
        let mut chunk = [0; 64 * 1024];
        let len = self.child.stderr.as_mut().map_or(Ok(0), |stderr| stderr.read(&mut chunk))?;
        self.child.stderr.take_if(|_| len == 0);
        self.stderr_end.extend_from_slice(&chunk[len.saturating_sub(STDERR_BYTES_KEPT)..len]);
        self.stderr_end.drain(..self.stderr_end.len().saturating_sub(STDERR_BYTES_KEPT));
        Ok(())
    }

    /// Which of stdin, stdout and stderr can be used without blocking.
    fn wait_for_pipes(&self, wait: Duration) -> io::Result<[bool; 3]> {
        let pipes = [
            self.child.stdin.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.child.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.child.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        let mut open: Vec<PollFd> = pipes.iter().flatten().cloned().collect();
        let wait = wait.try_into().expect("a tick is short");
        rustix::io::retry_on_intr(|| poll(&mut open, Some(&wait)))?;
        let mut ready = open.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true)))
    }

    /// Notices the end of the process, and otherwise says how long to wait for its pipes.
    fn check_ending(&mut self) -> io::Result<Duration> {
        let (now, is_silent) = (Instant::now(), self.child.stdout.is_none());
        if self.ending.is_none() && (is_silent || now >= self.next_tick.min(self.deadline)) {
            self.next_tick = now + TICK;
            self.ending = (self.child.try_wait()?.map(Ending::Exited))
                .or((now >= self.deadline).then_some(Ending::TimedOut))
                .or((self.is_stopped)().then_some(Ending::Cut));
            if self.ending.is_some() {
                self.kill();
            }
        }
        if is_silent {
            self.nap = TICK.min(self.nap * 2);
        }
        Ok(match self.ending {
            Some(_) => Duration::ZERO,
            None if is_silent => self.nap,
            None => TICK,
        })
    }

    fn kill(&mut self) {
        // These fail only when there is nothing left to kill or to wait for.
        let group = Pid::from_child(&self.child);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
        while let Ok(_) | Err(Errno::INTR) = waitpgid(group, WaitOptions::empty()) {}
    }
}

impl Read for Process<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let wait = self.check_ending()?;
            let [stdin, stdout, stderr] = self.wait_for_pipes(wait)?;
            if stdin {
                self.send();
            }
            if stderr {
                self.drain_stderr()?;
            }
            if let Some(pipe) = self.child.stdout.as_mut().filter(|_| stdout) {
                match pipe.read(buffer)? {
                    0 if !buffer.is_empty() => self.child.stdout = None,
                    len => return Ok(len),
                }
            } else if self.ending.is_some() {
                // A child that left the group may hold the pipe open for ever.
                self.child.stdout = None;
                return Ok(0);
            }
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if self.ending.is_none() {
            self.kill();
        }
    }
}
