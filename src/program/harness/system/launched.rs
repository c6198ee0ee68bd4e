//! A real process and its files, as the harness sees them.

use std::io::Read;
use std::time::Duration;

use anyhow::{Result, ensure};

#[cfg(target_os = "linux")]
use super::escaped::{Escaped, Mark};
use super::running::Running;
use super::streams::Streams;
use super::{launch_error, platform};
use crate::program::harness::solver::{Ending, Pace, Process, Remains};

pub(super) struct Launched {
    pub(super) running: Running,
    pub(super) streams: Streams,
    pub(super) pace: Pace,
    #[cfg(target_os = "linux")]
    pub(super) mark: Mark,
    #[cfg(target_os = "linux")]
    pub(super) escaped: Escaped,
}

impl Process for Launched {
    fn wait(
        &mut self,
        deadline: Duration,
        max_bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Ending> {
        loop {
            self.running.look()?;
            ensure!(!is_stopped(), "the run was stopped");
            self.pace.note(self.running.age, self.streams.bytes_printed()?);
            // The limits come first, since a process can pass one and exit between two looks.
            match self.running.status {
                _ if self.pace.bytes > max_bytes => return Ok(Ending::Flooded),
                _ if self.pace.age > deadline => return Ok(Ending::TimedOut),
                Some(status) if status.success() => return Ok(Ending::Well),
                Some(status) => return Ok(Ending::Crashed(platform::describe(status))),
                None => {}
            }
        }
    }

    fn stdout(&mut self) -> Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.streams.output_so_far(self.pace.bytes)?))
    }

    fn pace(&self) -> Pace {
        self.pace
    }

    fn finish(mut self: Box<Self>) -> Result<Remains> {
        self.running.end()?;
        #[cfg(target_os = "linux")]
        {
            let stdout = self.streams.stdout_metadata()?;
            // Their CPU time is dropped here, so that it is not charged to another process.
            super::reaping::with_cpu_time(|| self.escaped.kill_left_by(&self.mark, &stdout));
        }
        let was_stdout_reopened = self.streams.was_stdout_reopened()?;
        let stdout = self.streams.into_output().map_err(launch_error::of_temporary_file)?;
        Ok(Remains {
            stdout: Box::new(stdout),
            was_stdout_reopened,
            stderr: std::mem::take(&mut self.running.stderr),
            pace: self.pace,
            cpu_time: self.running.cpu_time,
        })
    }
}
