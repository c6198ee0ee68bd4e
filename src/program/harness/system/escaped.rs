//! Processes that left their solver's process group, as `timeout` and daemons do. Only Linux lets us
//! adopt and find them.

use std::fs::{self, Metadata};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustix::process::{self, Pid, Signal, WaitOptions};

const VARIABLE: &str = "POTS_TEST_MARK";

/// Tells this run from any other on the machine.
static RUN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(std::process::id()));

/// A variable in the environment of one process of a solver. Its children inherit it.
pub(super) struct Mark {
    value: String,
}

impl Mark {
    pub(super) fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Relaxed);
        Self { value: format!("{:x}/{number}/", *RUN) }
    }

    pub(super) fn set_in(&self, command: &mut std::process::Command) {
        command.env(VARIABLE, &self.value);
    }

    /// How every mark of this run begins in an environment.
    pub(super) fn common_prefix() -> String {
        format!("{VARIABLE}={:x}/", *RUN)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Escaped {
    /// Whether orphans can come to us that no solver launched. A shell that runs us with `exec`
    /// leaves us its children, and a container's first process gets every orphan.
    has_strangers: bool,
    /// A child of our own.
    watchdog: Option<Pid>,
}

impl Escaped {
    /// From now on, the orphans of our descendants become our children.
    pub(super) fn adopt(watchdog: Option<Pid>) -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        let has_strangers = !children(watchdog).is_empty() || process::getpid().is_init();
        Self { has_strangers, watchdog }
    }

    /// Kills what one process has left behind, while other processes of the solver go on. An orphan
    /// that has cleared its environment is known by the `stdout` that it still writes to.
    pub(super) fn kill_left_by(&self, mark: &Mark, stdout: &Metadata) {
        let entry = format!("{VARIABLE}={}", mark.value);
        self.kill_where(|pid| has_in_environment(pid, &entry) || writes_to(pid, stdout));
    }

    /// Kills what any process has left behind. No solver may be running.
    pub(super) fn kill_all(&self) {
        let prefix = Mark::common_prefix();
        self.kill_where(|pid| !self.has_strangers || has_in_environment(pid, &prefix));
    }

    fn kill_where(&self, is_wanted: impl Fn(Pid) -> bool) {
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
    }
}

fn has_in_environment(pid: Pid, prefix: &str) -> bool {
    let environment = fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero()));
    let environment = environment.unwrap_or_default();
    environment.split(|&byte| byte == 0).any(|entry| entry.starts_with(prefix.as_bytes()))
}

fn writes_to(pid: Pid, file: &Metadata) -> bool {
    let stdout = fs::metadata(format!("/proc/{}/fd/1", pid.as_raw_nonzero()));
    stdout.is_ok_and(|stdout| stdout.dev() == file.dev() && stdout.ino() == file.ino())
}

/// The children of the main thread, which is where orphans go.
fn children(except: Option<Pid>) -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    let list = list.unwrap_or_default();
    let pids = list.split(' ').filter_map(|pid| Pid::from_raw(pid.parse().ok()?));
    pids.filter(|&pid| Some(pid) != except).collect()
}
