//! A real process and its files, as the harness sees them.

use std::io::{self, Read};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::running::Running;
use super::streams::Streams;
use super::{Executable, launch_error, platform};
#[cfg(target_os = "linux")]
use super::{escaped::Exit, marks::Mark};
use crate::program::harness::solver::{Ending, Look, Process, Remains};

pub(super) struct Launched<'a> {
    pub(super) running: Running,
    pub(super) streams: Streams,
    #[cfg_attr(not(unix), expect(dead_code))]
    pub(super) executable: &'a Executable,
    #[cfg(target_os = "linux")]
    pub(super) mark: Mark,
}

impl Launched<'_> {
    /// Ends it, with all that it has launched except for servers.
    fn end(&mut self) -> io::Result<()> {
        if self.running.is_reaped() {
            return Ok(());
        }
        self.running.end()?;
        #[cfg(target_os = "linux")]
        {
            let exit = if self.running.status.is_some() { Exit::ByItself } else { Exit::Killed };
            let stdout = self.streams.stdout();
            let has_servers = self.executable.escaped.clear_after(&self.mark, stdout, exit)?;
            if has_servers {
                self.running.connection.keep_stderr_open()?;
            }
        }
        Ok(())
    }
}

impl Process for Launched<'_> {
    fn look(
        &mut self,
        until: Duration,
        max_bytes: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Look> {
        loop {
            self.running.tick()?;
            #[cfg(target_os = "linux")]
            self.executable.escaped.tend();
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
        #[cfg(unix)]
        if let Some(status) = self.running.status
            && !status.success()
            && self.streams.bytes_printed()? == 0
        {
            self.executable.check_script_ran(status, &self.running.stderr)?;
        }
        let was_stdout_reopened = self.streams.was_stdout_reopened()?;
        self.streams.check_room().map_err(launch_error::of_temporary_file)?;
        Ok(Remains {
            was_stdout_reopened,
            stderr: std::mem::take(&mut self.running.stderr),
            cpu_time: self.running.cpu_time,
        })
    }
}

impl Read for Launched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A long output takes a while to judge, and the process's clock must go on meanwhile.
        self.running.update(Duration::ZERO)?;
        self.streams.read(buffer)
    }
}

/// A process that is dropped because the run was stopped must leave no flood behind either.
impl Drop for Launched<'_> {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
