//! The solver's time and memory. They are information, never a verdict.

use std::fmt;
use std::time::Duration;

use super::Case;
use crate::Query;
use crate::program::harness::Memory;

/// It displays as a line for stderr.
#[derive(Default)]
pub(crate) struct Resources {
    slowest: Option<(Duration, Query)>,
    /// A query that shared its process has no time of its own, and may have been the slowest.
    has_untimed: bool,
    pub(crate) memory: Memory,
}

impl Resources {
    pub(super) fn add(&mut self, case: &Case) {
        self.has_untimed |= case.outcome.time().is_none();
        self.slowest = self.slowest.max(case.outcome.time().map(|time| (time, case.query)));
    }

    pub(super) fn slowest(&self) -> Option<(f64, Query)> {
        let (time, query) = self.slowest.filter(|_| !self.has_untimed)?;
        Some((time.as_micros() as f64 / 1e6, query))
    }
}

impl fmt::Display for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.slowest() {
            Some((seconds, query)) => write!(f, "Slowest query: {query}, in {seconds:.3} s.")?,
            None if self.has_untimed => write!(f, "Slowest query: unknown in a batch.")?,
            None => write!(f, "Slowest query: unknown.")?,
        }
        let megabytes = |bytes: u64| bytes.div_ceil(1 << 20);
        match self.memory {
            Memory::Bytes(bytes) => write!(f, " Peak memory: {} MB.", megabytes(bytes)),
            Memory::AtMost(bytes) => write!(f, " Peak memory: at most {} MB.", megabytes(bytes)),
            Memory::Unknown => write!(f, " Peak memory: unknown."),
        }
    }
}
