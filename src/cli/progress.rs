//! The progress bar of `pots test`.

use std::io::{self, IsTerminal};

use kdam::{Bar, BarExt};

/// A bar with the time left, on a terminal only and gone when dropped. A failure to draw it is no
/// reason to stop a run.
pub(super) struct Progress(Option<Bar>);

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        let bar = || Bar::builder().total(total).unit(" queries").leave(false).build().ok();
        Self(io::stderr().is_terminal().then(bar).flatten())
    }

    pub(super) fn advance(&mut self, done: usize) {
        let _ = self.0.as_mut().map(|bar| bar.update(done));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.0.as_mut().map(Bar::clear);
    }
}
