//! The process groups of the running solvers, which must stop when we stop and end when we end.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

struct ProcessGroups {
    ids: BTreeSet<u32>,
    to_watchdog: Option<ChildStdin>,
}

fn groups() -> MutexGuard<'static, ProcessGroups> {
    static GROUPS: Mutex<ProcessGroups> =
        Mutex::new(ProcessGroups { ids: BTreeSet::new(), to_watchdog: None });
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A solver is our child a moment before its group is added.
static LAUNCHES: RwLock<()> = RwLock::new(());

/// Hold this from before a solver's launch until its group has been added.
pub(super) fn begin_launch() -> impl Sized {
    LAUNCHES.read()
}

/// While this is held, [`is_solver`] misses none.
#[cfg(target_os = "linux")]
pub(super) fn pause_launches() -> impl Sized {
    LAUNCHES.write()
}

#[cfg(target_os = "linux")]
pub(super) fn is_solver(pid: Pid) -> bool {
    groups().ids.contains(&pid.as_raw_nonzero().get().cast_unsigned())
}

pub(super) fn add(id: u32) {
    let mut groups = groups();
    groups.ids.insert(id);
    groups.tell_watchdog();
}

pub(super) fn remove(id: u32) {
    let mut groups = groups();
    groups.ids.remove(&id);
    groups.tell_watchdog();
}

impl ProcessGroups {
    /// To `kill`, a negative number means a group.
    fn tell_watchdog(&mut self) {
        let line = String::from_iter(self.ids.iter().map(|id| format!("-{id} "))) + "\n";
        if let Some(pipe) = &mut self.to_watchdog {
            // A watchdog that has died is no reason to stop a run.
            let _ = pipe.write_all(line.as_bytes());
        }
    }
}

/// The watchdog's script. It waits for its input to close, and kills the groups that it last heard of.
///
/// That misses a solver that had only just been launched, and a process that has left its group. On Linux
/// it is given the prefix of our marks, and finds those by their environments. It looks three times,
/// since a process shows no environment while it is launched.
const WATCHDOG: &str = r#"
while read -r line; do groups=$line; done
kill -s KILL -- $groups
[ -n "$1" ] && for _ in 1 2 3; do
    kill -s KILL $(printf '%s\n' /proc/[0-9]*/environ | xargs grep -lsF "$1" | cut -d / -f 3)
    sleep 0.2
done"#;

/// A shell that ends the solvers if we are killed, so that none goes on filling the temporary folder.
pub(super) struct Watchdog(Child);

impl Watchdog {
    pub(super) fn launch() -> io::Result<Self> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHDOG, "pots-watchdog"]).process_group(0);
        #[cfg(target_os = "linux")]
        command.arg(super::marks::Mark::any().entry());
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut shell = command.spawn()?;
        groups().to_watchdog = shell.stdin.take();
        Ok(Self(shell))
    }

    #[cfg(target_os = "linux")]
    pub(super) fn pid(&self) -> Pid {
        Pid::from_child(&self.0)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // We have ended the solvers ourselves, so it has nothing to do.
        let _ = self.0.kill();
        let _ = self.0.wait();
        groups().to_watchdog = None;
    }
}

/// A terminal sends Ctrl-Z to our group alone. The solvers must stop too, or they would get time
/// that nobody counts.
pub(super) fn forward_suspension() -> io::Result<()> {
    let mut suspensions = Signals::new([SIGTSTP])?;
    thread::Builder::new().spawn(move || {
        for _ in &mut suspensions {
            let groups = groups();
            let send = |signal| {
                let pids = groups.ids.iter().filter_map(|&id| Pid::from_raw(id.cast_signed()));
                // A group may have ended meanwhile.
                pids.for_each(|group| _ = kill_process_group(group, signal));
            };
            send(Signal::STOP);
            let _ = emulate_default_handler(SIGTSTP);
            send(Signal::CONT);
        }
    })?;
    Ok(())
}
