//! Processes that a solver moved out of its process group, as a daemon does. Only Linux lets us
//! adopt and find them.

use std::fs;
use std::process::Command;

use rustix::process::{self, Pid, Signal, WaitOptions};

const MARK: &str = "POTS_TEST_PID";

pub(super) struct Escaped {
    /// Whether orphans can come to us that no solver started: those of children that a shell left
    /// to us with `exec`, or any at all if we are a container's first process. The solvers' are
    /// then told by a mark in their environment.
    has_strangers: bool,
    /// A child of our own.
    watchdog: Option<Pid>,
}

impl Escaped {
    pub(super) fn adopt(watchdog: Option<Pid>) -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self {
            has_strangers: !children(watchdog).is_empty() || process::getpid().is_init(),
            watchdog,
        }
    }

    pub(super) fn mark(&self, solver: &mut Command) {
        if self.has_strangers {
            solver.env(MARK, std::process::id().to_string());
        }
    }

    /// For use while no solver runs, so that every child that came from one has escaped it.
    pub(super) fn kill(&self) {
        // Each that dies hands its own children to us.
        let kill = |&pid: &Pid| process::kill_process(pid, Signal::KILL).is_ok();
        loop {
            let mut killed = children(self.watchdog);
            killed.retain(|pid| (!self.has_strangers || is_marked(*pid)) && kill(pid));
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}

fn is_marked(pid: Pid) -> bool {
    let mark = format!("{MARK}={}", std::process::id());
    let environment = fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero()));
    environment.unwrap_or_default().split(|&byte| byte == 0).any(|entry| entry == mark.as_bytes())
}

/// Orphans go to the main thread.
fn children(except: Option<Pid>) -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    let list = list.unwrap_or_default();
    let pids = list.split(' ').filter_map(|pid| Pid::from_raw(pid.parse().ok()?));
    pids.filter(|&pid| Some(pid) != except).collect()
}
