//! The solver's peak memory, where it can be told from ours. Only Linux tells it.

use nix::sys::resource::{UsageWho, getrusage};

/// The kernel's counts of resident pages are approximate.
const MARGIN_BYTES: u64 = 1 << 20;

pub(super) struct Meter {
    /// The peak of the children that were not the solver's.
    earlier: u64,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self { earlier: children_peak().unwrap_or(0) }
    }

    /// On Linux a child inherits its parent's peak. So a solver that is smaller than us shows only our
    /// size, and its own is unknown.
    pub(super) fn peak(&self) -> Option<u64> {
        let floor = own_peak()?.max(self.earlier) + MARGIN_BYTES;
        children_peak().filter(|&peak| peak > floor)
    }
}

fn children_peak() -> Option<u64> {
    let kibibytes = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?.max_rss();
    Some(u64::try_from(kibibytes).ok()? * 1024)
}

/// `getrusage` is no use here, since its figure includes what we inherited from our own parent.
fn own_peak() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
