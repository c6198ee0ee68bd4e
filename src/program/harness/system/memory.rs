//! The solver's peak memory, as far as the system can tell it from ours.

use crate::program::outcome::Memory;

#[cfg(target_os = "linux")]
pub(super) use self::linux::Meter;

#[cfg(target_os = "linux")]
mod linux {
    use nix::sys::resource::{UsageWho, getrusage};

    use super::Memory;

    /// The kernel's counts of resident pages are approximate.
    const MARGIN_BYTES: u64 = 1 << 20;

    pub(crate) struct Meter {
        /// The peak of the children that were not the solver's.
        earlier: u64,
    }

    impl Meter {
        pub(crate) fn start() -> Self {
            Self { earlier: children_peak().unwrap_or(0) }
        }

        pub(crate) fn peak(&self) -> Memory {
            match (children_peak(), own_peak()) {
                (Some(peak), Some(own)) if peak > own.max(self.earlier) + MARGIN_BYTES => {
                    Memory::Bytes(peak)
                }
                (Some(peak), _) => Memory::AtMost(peak),
                (None, _) => Memory::Unknown,
            }
        }
    }

    fn children_peak() -> Option<u64> {
        let kibibytes = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?.max_rss();
        Some(u64::try_from(kibibytes).ok()? * 1024)
    }

    /// Not from `getrusage`, which would start from our own parent's.
    fn own_peak() -> Option<u64> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) struct Meter;

#[cfg(not(target_os = "linux"))]
impl Meter {
    pub(super) fn start() -> Self {
        Self
    }

    pub(super) fn peak(&self) -> Memory {
        Memory::Unknown
    }
}
