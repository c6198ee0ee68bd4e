//! Processes that left their solver's process group. Only Linux lets us adopt and find them.
//!
//! One that is still in our session, as under `timeout`, is part of its solver and ends with it. One
//! with a session of its own may be a *server* that other jobs use, as Wine's is. It lives until the run
//! ends, unless it floods its solver's stdout.

use std::fs::{self, File};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::groups;
use super::marks::{Mark, has_stdout};
use super::reaping::with_cpu_time;

/// If so many processes have each left a server that still runs, those are not shared, and further
/// ones would only pile up.
const MOST_ORIGINS: usize = 64;
/// A server may log this much to the stdout that it inherited.
const MOST_LOGGED_BYTES: u64 = 1 << 20;

pub(super) struct Escaped {
    /// Whether orphans can come to us that no solver launched. A shell that runs us with `exec`
    /// leaves us its children, and a container's first process gets every orphan.
    has_strangers: bool,
    /// A child of our own.
    watchdog: Option<Pid>,
    origins: Mutex<Vec<Origin>>,
}

/// A solver's process that has ended, and has left servers.
struct Origin {
    mark: Mark,
    stdout: File,
    /// A larger stdout is a flood.
    max_bytes: u64,
}

/// How a solver's process came to its end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    ByItself,
    Killed,
}

impl Escaped {
    /// From now on, the orphans of our descendants become our children.
    pub(super) fn adopt(watchdog: Option<Pid>) -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let has_strangers = !children(watchdog).is_empty() || process::getpid().is_init();
        Self { has_strangers, watchdog, origins: Mutex::default() }
    }

    /// Kills what one process has left behind, except for servers. Gives whether there are any.
    pub(super) fn clear_after(&self, mark: &Mark, stdout: &File, exit: Exit) -> io::Result<bool> {
        if children(self.watchdog).is_empty() {
            return Ok(false);
        }
        let is_left = |pid| mark.is_on(pid) || has_stdout(pid, stdout);
        // If we had to kill the solver, whatever has its stdout was doing its work.
        let was_at_work = |pid| exit == Exit::Killed && has_stdout(pid, stdout);
        self.kill_where(|pid| was_at_work(pid) || (is_in_our_session(pid) && is_left(pid)));
        if !self.is_any(is_left) {
            return Ok(false);
        }

        let mut origins = self.origins();
        if origins.len() == MOST_ORIGINS {
            origins.retain(|origin| self.is_any(|pid| origin.has_left(pid)));
        }
        if origins.len() == MOST_ORIGINS {
            self.kill_where(is_left);
            return Ok(false);
        }
        let max_bytes = stdout.metadata()?.len() + MOST_LOGGED_BYTES;
        origins.push(Origin { mark: mark.clone(), stdout: stdout.try_clone()?, max_bytes });
        Ok(true)
    }

    /// Reaps the orphans that have exited, and kills the servers that flood. It is called many times a
    /// second.
    pub(super) fn tend(&self) {
        self.reap_orphans();
        for origin in self.origins().extract_if(.., |origin| origin.is_flooded()) {
            self.kill_where(|pid| origin.has_left(pid));
        }
    }

    /// Until it is reaped, an orphan counts against the user's limit on processes.
    fn reap_orphans(&self) {
        // The main thread launches solvers too, and their statuses must be left for it.
        let orphans = || children(self.watchdog).into_iter().filter(|&pid| !groups::is_solver(pid));
        if orphans().next().is_none() {
            return;
        }
        let _no_launch = groups::pause_launches();
        with_cpu_time(|| {
            for pid in orphans() {
                let _ = process::waitpid(Some(pid), WaitOptions::NOHANG);
            }
        });
    }

    fn is_any(&self, is_wanted: impl Fn(Pid) -> bool) -> bool {
        children(self.watchdog).into_iter().any(is_wanted)
    }

    fn kill_where(&self, is_wanted: impl Fn(Pid) -> bool) {
        // Their CPU time is dropped here, so that it is not charged to another process.
        with_cpu_time(|| {
            // Each child that dies hands its own children to us.
            loop {
                let mut killed = children(self.watchdog);
                killed.retain(|&pid| is_wanted(pid));
                killed.retain(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
                if killed.is_empty() {
                    return;
                }
                for pid in killed {
                    let _ = process::waitpid(Some(pid), WaitOptions::empty());
                }
            }
        });
    }

    fn origins(&self) -> MutexGuard<'_, Vec<Origin>> {
        self.origins.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Escaped {
    fn drop(&mut self) {
        let any_mark = Mark::any();
        self.kill_where(|pid| !self.has_strangers || any_mark.is_on(pid));
    }
}

impl Origin {
    fn has_left(&self, pid: Pid) -> bool {
        self.mark.is_on(pid) || has_stdout(pid, &self.stdout)
    }

    fn is_flooded(&self) -> bool {
        self.stdout.metadata().is_ok_and(|file| file.len() > self.max_bytes)
    }
}

fn is_in_our_session(pid: Pid) -> bool {
    session(&pid.as_raw_nonzero().to_string()) == session("self")
}

/// `getsid` is no use here: a session that began outside our container has the ID 0, which is no `Pid`.
fn session(process: &str) -> Option<String> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // After the name come the state, the parent, the group and the session.
    let (_, after_name) = stat.rsplit_once(')')?;
    after_name.split_whitespace().nth(3).map(String::from)
}

/// The children of the main thread, which is where orphans go.
fn children(except: Option<Pid>) -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    let list = list.unwrap_or_default();
    let pids = list.split(' ').filter_map(|pid| Pid::from_raw(pid.parse().ok()?));
    pids.filter(|&pid| Some(pid) != except).collect()
}
