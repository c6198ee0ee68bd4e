//! A real program as a [`Solver`]. What differs between systems is in `unix` and `windows`.

#[cfg(target_os = "linux")]
mod escaped;
#[cfg(unix)]
mod groups;
mod launch_error;
mod launched;
#[cfg(target_os = "linux")]
mod marks;
#[cfg(target_os = "linux")]
mod memory;
mod name;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod reaping;
mod running;
#[cfg(unix)]
mod script;
mod streams;

use std::ffi::OsString;
use std::process::Stdio;

use anyhow::{Context, Result};
use process_wrap::std::CommandWrap;

use self::launched::Launched;
pub(crate) use self::name::are_programs_of_one_folder;
use self::running::Running;
use self::streams::Streams;
use super::solver::{Process, Solver};
use crate::program::{files, interrupt};

/// While an executable exists, an interrupt stops its processes instead of ours. Nothing that they
/// launch outlives it.
pub(crate) struct Executable {
    command: Vec<OsString>,
    #[cfg(target_os = "linux")]
    escaped: escaped::Escaped,
    #[cfg(target_os = "linux")]
    memory: memory::Meter,
    #[cfg(unix)]
    _watchdog: Option<groups::Watchdog>,
    /// It is looked for once, when a process first fails without any output.
    #[cfg(unix)]
    refusal: std::sync::OnceLock<Option<script::Refusal>>,
}

impl Executable {
    /// `command` is the program and then its arguments.
    pub(crate) fn new(command: Vec<OsString>) -> Result<Self> {
        name::check_unambiguous(&command[0])?;
        #[cfg(unix)]
        platform::catch_signals().context("cannot catch signals")?;
        interrupt::catch().context("cannot catch Ctrl-C")?;
        files::survive_size_limit()?;
        // A system without a shell can still test solvers.
        #[cfg(unix)]
        let watchdog = groups::Watchdog::launch().ok();
        Ok(Self {
            command,
            #[cfg(target_os = "linux")]
            escaped: escaped::Escaped::adopt(watchdog.as_ref().map(groups::Watchdog::pid)),
            #[cfg(target_os = "linux")]
            memory: memory::Meter::new(),
            #[cfg(unix)]
            _watchdog: watchdog,
            #[cfg(unix)]
            refusal: Default::default(),
        })
    }

    /// Fails if a process that printed nothing, and ended like this, never got past its `#!` line.
    #[cfg(unix)]
    fn check_script_ran(&self, status: std::process::ExitStatus, stderr: &[u8]) -> Result<()> {
        let program = &self.command[0];
        match self.refusal.get_or_init(|| script::Line::of(program)?.try_without_script()) {
            Some(refusal) if refusal.explains(status, stderr) => {
                Err(launch_error::of_script(program, &refusal.explanation))
            }
            _ => Ok(()),
        }
    }

    /// The most bytes that any of its processes has used so far, if that is known.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        #[cfg(target_os = "linux")]
        return self.memory.peak();
        #[cfg(not(target_os = "linux"))]
        None
    }
}

impl Solver for Executable {
    fn launch(&self, input: &[u8]) -> Result<Box<dyn Process + '_>> {
        let streams = Streams::new(input).map_err(launch_error::of_temporary_file)?;
        let stdin = streams.stdin_for_solver().map_err(launch_error::of_temporary_file)?;
        let stdout = streams.stdout_for_solver().map_err(launch_error::of_temporary_file)?;
        #[cfg(target_os = "linux")]
        let mark = marks::Mark::new();
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(&self.command[1..]);
            command.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
            command.envs(without_leak_check());
            #[cfg(target_os = "linux")]
            mark.set_in(command);
        });
        platform::enclose(&mut command);
        let running = Running::launch(command)
            .map_err(|error| launch_error::of_program(&self.command[0], &error))?;
        Ok(Box::new(Launched {
            running,
            streams,
            executable: self,
            #[cfg(target_os = "linux")]
            mark,
        }))
    }

    fn is_interrupted(&self) -> bool {
        interrupt::has_come()
    }
}

/// The variable that turns off a sanitizer's check for leaks. Contest code seldom frees its memory,
/// and no judge minds. A user who has set `detect_leaks` keeps that choice.
fn without_leak_check() -> Option<(&'static str, OsString)> {
    let options = |name| std::env::var_os(name).unwrap_or_default();
    let has_choice = |name| options(name).to_string_lossy().contains("detect_leaks");
    if has_choice("ASAN_OPTIONS") || has_choice("LSAN_OPTIONS") {
        return None;
    }
    // Both sanitizers that look for leaks read this variable last.
    let mut leak_options = options("LSAN_OPTIONS");
    leak_options.push(":detect_leaks=0");
    Some(("LSAN_OPTIONS", leak_options))
}
