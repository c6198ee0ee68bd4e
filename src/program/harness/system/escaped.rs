//! Processes that a solver moved out of its process group, as a daemon does. Only Linux lets us
//! adopt and find them.

use std::fs;

use rustix::process::{self, Pid, Signal, WaitOptions};

pub(super) struct Escaped {
    /// Children that a shell left to this process, such as the other end of a redirection.
    inherited: Vec<Pid>,
}

impl Escaped {
    pub(super) fn adopt() -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: children() }
    }

    /// For use while no solver runs, so that every child of ours has escaped one.
    pub(super) fn kill(&self) {
        // Each that dies hands its own children to us.
        let kill = |&pid: &Pid| process::kill_process(pid, Signal::KILL).is_ok();
        loop {
            let mut killed = children();
            killed.retain(|pid| !self.inherited.contains(pid) && kill(pid));
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}

/// Orphans go to the main thread.
fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    list.unwrap_or_default().split(' ').filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
