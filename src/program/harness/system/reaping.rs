//! The CPU time of a process, which the system tells when the process is waited for.

use std::time::Duration;

/// Calls `reap`, and gives the CPU time of the processes that it waited for.
///
/// Safe Rust can ask only for the total of all children that have been waited for. So one thread
/// reaps at a time, and takes the difference.
#[cfg(unix)]
pub(super) fn with_cpu_time<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    static REAPING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = REAPING.lock();
    let before = total();
    let reaped = reap();
    let after = total();
    (reaped, before.zip(after).map(|(before, after)| after.saturating_sub(before)))
}

#[cfg(unix)]
fn total() -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let micros = (usage.user_time() + usage.system_time()).num_microseconds();
    Some(Duration::from_micros(micros.try_into().ok()?))
}

#[cfg(not(unix))]
pub(super) fn with_cpu_time<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    (reap(), None)
}
