//! How the descendants of one process of a solver are recognised, on Linux.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustix::process::Pid;

const VARIABLE: &str = "POTS_TEST_MARK";

/// Tells this run from any other on the machine.
static RUN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(std::process::id()));

/// A variable in the environment of one process of a solver. Its children inherit it.
#[derive(Clone)]
pub(super) struct Mark {
    value: String,
}

impl Mark {
    pub(super) fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Relaxed);
        Self { value: format!("{:x}/{number}/", *RUN) }
    }

    /// It matches every mark of this run.
    pub(super) fn any() -> Self {
        Self { value: format!("{:x}/", *RUN) }
    }

    pub(super) fn set_in(&self, command: &mut std::process::Command) {
        command.env(VARIABLE, &self.value);
    }

    /// How an entry of an environment begins, if it has this mark.
    pub(super) fn entry(&self) -> String {
        format!("{VARIABLE}={}", self.value)
    }

    pub(super) fn is_on(&self, pid: Pid) -> bool {
        let environment = fs::read(format!("/proc/{}/environ", pid.as_raw_nonzero()));
        let environment = environment.unwrap_or_default();
        let own = self.entry();
        environment.split(|&byte| byte == 0).any(|entry| entry.starts_with(own.as_bytes()))
    }
}

/// A process that has cleared its environment is still known by its stdout.
pub(super) fn has_stdout(pid: Pid, file: &File) -> bool {
    let stdout = fs::metadata(format!("/proc/{}/fd/1", pid.as_raw_nonzero()));
    let (Ok(stdout), Ok(file)) = (stdout, file.metadata()) else { return false };
    stdout.dev() == file.dev() && stdout.ino() == file.ino()
}
