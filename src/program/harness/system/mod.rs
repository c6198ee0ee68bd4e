//! A real program as a [`Solver`]. What differs between systems is in `unix` and `windows`.

mod cpu_time;
#[cfg(target_os = "linux")]
mod escaped;
mod memory;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod running;
pub(crate) mod script;
mod start_error;

use std::ffi::OsString;
use std::process::Stdio;

use anyhow::{Context, Result};
use process_wrap::std::CommandWrap;

use self::running::Running;
use super::solver::{Process, Solver};
use crate::program::interrupt;
use crate::program::outcome::Memory;

/// Once one exists, an interrupt stops the solvers instead of this process. Nothing that they
/// start outlives it.
pub(crate) struct Executable {
    command: Vec<OsString>,
    #[cfg(target_os = "linux")]
    escaped: escaped::Escaped,
    memory: memory::Meter,
}

impl Executable {
    /// `command` is the program and then its arguments.
    pub(crate) fn new(command: Vec<OsString>) -> Result<Self> {
        #[cfg(unix)]
        platform::keep_exit_statuses().context("cannot catch SIGCHLD")?;
        interrupt::catch().context("cannot catch Ctrl-C")?;
        #[cfg(unix)]
        platform::forward_suspension().context("cannot catch Ctrl-Z")?;
        Ok(Self {
            command,
            #[cfg(target_os = "linux")]
            escaped: escaped::Escaped::adopt(),
            memory: memory::Meter::start(),
        })
    }

    /// The most that any of its processes has used so far.
    pub(crate) fn peak_memory(&self) -> Memory {
        self.memory.peak()
    }
}

impl Solver for Executable {
    fn start(&self, input: Vec<u8>) -> Result<Box<dyn Process>> {
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(&self.command[1..]);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            #[cfg(target_os = "linux")]
            self.escaped.mark(command);
        });
        platform::enclose(&mut command);
        match Running::start(command, input) {
            Ok(process) => Ok(Box::new(process)),
            Err(error) => Err(start_error::explain(&self.command[0], &error)),
        }
    }

    fn tidy(&self) {
        #[cfg(target_os = "linux")]
        self.escaped.kill();
    }
}

impl Drop for Executable {
    fn drop(&mut self) {
        self.tidy();
    }
}
