//! The progress bar.

use std::io::{self, IsTerminal};

use kdam::{Bar, BarExt};

use crate::program::harness::Outcome;

/// A bar with the failures so far and the time left, on a terminal only and gone when dropped. A
/// failure to draw it is no reason to stop a run.
pub(super) struct Progress {
    bar: Option<Bar>,
    failed: usize,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        let bar = || {
            Bar::builder().total(total).desc("0 failed").unit(" queries").leave(false).build().ok()
        };
        Self { bar: io::stderr().is_terminal().then(bar).flatten(), failed: 0 }
    }

    pub(super) fn advance(&mut self, done: &[Outcome]) {
        let Some(bar) = &mut self.bar else { return };
        self.failed += done.iter().filter(|outcome| outcome.failed()).count();
        bar.set_description(format!("{} failed", self.failed));
        let _ = bar.update(done.len());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.bar.as_mut().map(Bar::clear);
    }
}
