//! The CPU time of one process.

use std::time::Duration;

/// Calls `reap`, and gives the CPU time of the processes that it waited for.
///
/// Safe Rust can ask only for the total of all children that have been waited for. So one thread
/// reaps at a time, and takes the difference.
#[cfg(unix)]
pub(super) fn of_reaped<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    use std::sync::Mutex;

    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    static REAPING: Mutex<()> = Mutex::new(());
    let total = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        let micros = (usage.user_time() + usage.system_time()).num_microseconds();
        Some(Duration::from_micros(micros.try_into().ok()?))
    };
    let _turn = REAPING.lock();
    let (before, reaped, after) = (total(), reap(), total());
    (reaped, before.zip(after).map(|(before, after)| after.saturating_sub(before)))
}

#[cfg(not(unix))]
pub(super) fn of_reaped<T>(reap: impl FnOnce() -> T) -> (T, Option<Duration>) {
    (reap(), None)
}
