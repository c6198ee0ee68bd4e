//! A lock that lets one run at a time read a file and replace it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::replace::resolve;
use super::{folder, name, tell};
use crate::program::interrupt;

/// Another run's save takes less time than this, so only a longer wait is worth a note.
const SILENT_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The lock is released when it is dropped or the process dies. It leaves no file behind.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    pub(crate) fn wait_for(path: &Path) -> Result<Self> {
        let target = resolve(path)?;
        let began = Instant::now();
        let failed = || format!("cannot take the lock on its folder, {}", name(folder(&target)));
        let mut has_told = false;
        loop {
            if let Some(file) = try_lock(&target).with_context(failed)? {
                return Ok(Self { _held: file });
            }
            ensure!(!interrupt::has_come(), "interrupted while another process had it locked");
            ensure!(began.elapsed() < LONGEST_WAIT, "another process keeps its folder locked");
            if !has_told && began.elapsed() > SILENT_WAIT {
                let name = name(path);
                let seconds = LONGEST_WAIT.as_secs();
                tell(&format!(
                    "note: waiting up to {seconds} s for another process's lock on {name}"
                ));
                has_told = true;
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Locks the folder, since a lock on the file would not pass to the one that replaces it.
#[cfg(unix)]
fn try_lock(target: &Path) -> io::Result<Option<File>> {
    use rustix::fs::{FlockOperation, flock};

    let folder = File::open(folder(target))?;
    match flock(&folder, FlockOperation::NonBlockingLockExclusive) {
        Err(rustix::io::Errno::WOULDBLOCK) => Ok(None),
        locked => Ok(locked.map(|()| Some(folder))?),
    }
}

/// Opens a file beside `target`, which no other process can open meanwhile.
#[cfg(windows)]
fn try_lock(target: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const BEING_DELETED: i32 = 5;
    const IN_USE: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    match options.open(target.with_extension("pots-lock")) {
        Err(error) if matches!(error.raw_os_error(), Some(BEING_DELETED | IN_USE)) => Ok(None),
        opened => opened.map(Some),
    }
}
