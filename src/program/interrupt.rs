//! Ctrl-C and its relatives, as a flag for work that must clean up before it ends.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a request to end this process only makes [`has_come`] true.
pub(crate) fn catch() -> io::Result<()> {
    #[cfg(unix)]
    if !is_hangup_ignored() {
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&FLAG))?;
    }
    TERM_SIGNALS.iter().try_for_each(|&signal| flag::register(signal, Arc::clone(&FLAG)).map(drop))
}

pub(crate) fn has_come() -> bool {
    FLAG.load(Relaxed)
}

/// Whether we run under `nohup`. Safe Rust cannot ask how a signal is handled, but a child inherits
/// an ignored one, and so survives it.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    shell.is_ok_and(|shell| shell.status.success())
}
