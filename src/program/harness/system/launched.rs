//! A real process and its files, as the harness sees them.

use std::io::{self, Read};
use std::time::Duration;

use anyhow::{Result, ensure};

#[cfg(target_os = "linux")]
use super::escaped::{Escaped, Mark};
use super::running::Running;
use super::streams::Streams;
use super::{launch_error, platform};
use crate::program::harness::solver::{Ending, Look, Process, Remains};

pub(super) struct Launched {
    pub(super) running: Running,
    pub(super) streams: Streams,
    #[cfg(target_os = "linux")]
    pub(super) mark: Mark,
    #[cfg(target_os = "linux")]
    pub(super) escaped: Escaped,
}

impl Launched {
    /// Ends it, with all that it has launched, so that its stdout grows no further.
    fn end(&mut self) -> io::Result<()> {
        if self.running.is_reaped() {
            return Ok(());
        }
        self.running.end()?;
        #[cfg(target_os = "linux")]
        {
            let stdout = self.streams.stdout_metadata()?;
            // Their CPU time is dropped here, so that it is not charged to another process.
            super::reaping::with_cpu_time(|| self.escaped.kill_left_by(&self.mark, &stdout));
        }
        Ok(())
    }
}

impl Process for Launched {
    fn look(
        &mut self,
        until: Duration,
        max_bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Look> {
        loop {
            self.running.tick()?;
            ensure!(!is_stopped(), "the run was stopped");
            if self.running.status.is_some() {
                self.end()?;
            }
            let bytes = self.streams.bytes_printed()?;
            let ending = match self.running.status {
                _ if bytes > max_bytes => {
                    self.end()?;
                    Some(Ending::Flooded)
                }
                Some(status) if status.success() => Some(Ending::Well),
                Some(status) => Some(Ending::Crashed(platform::describe(status))),
                None if self.running.age >= until => None,
                None => continue,
            };
            return Ok(Look { age: self.running.age, bytes, ending });
        }
    }

    fn finish(mut self: Box<Self>) -> Result<Remains> {
        self.end()?;
        let was_stdout_reopened = self.streams.was_stdout_reopened()?;
        self.streams.check_room().map_err(launch_error::of_temporary_file)?;
        Ok(Remains {
            was_stdout_reopened,
            stderr: std::mem::take(&mut self.running.stderr),
            cpu_time: self.running.cpu_time,
        })
    }
}

impl Read for Launched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A long output takes a while to judge, and the process's clock must go on meanwhile.
        self.running.update(Duration::ZERO)?;
        self.streams.read(buffer)
    }
}
