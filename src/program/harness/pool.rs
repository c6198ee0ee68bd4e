//! Runs many processes at once, and hands over their outcomes in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::batch::Role;
use super::{Harness, Outcome};
use crate::Query;
use crate::program::interrupt;

/// Fixed, so that a solver which carries state gets the same verdicts with any `--jobs`.
const BATCH_QUERIES: usize = 4000;

/// The outcomes of consecutive queries, after the index of the first.
type Delivery = (usize, Vec<Outcome>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Alone,
    Batch,
}

impl Harness<'_> {
    /// Calls `accept` with each query's index and outcome until it breaks. After an interrupt it
    /// gets those that were ready, which may have gaps. `progress` sees outcomes as they come.
    pub(crate) fn run(
        &self,
        queries: &[Query],
        mode: Mode,
        jobs: usize,
        mut progress: impl FnMut(&[Outcome]),
        mut accept: impl FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (per_process, processes_per_job) = match mode {
            Mode::Alone => (1, 256),
            Mode::Batch => (BATCH_QUERIES, 16),
        };
        // Pausing between waves bounds the outcomes that wait for a slow query, and gives a moment
        // with no solver running in which to tidy up.
        let wave_len = per_process * processes_per_job * jobs;
        for start in (0..queries.len()).step_by(wave_len) {
            let wave = start..queries.len().min(start + wave_len);
            let next = AtomicUsize::new(start);
            let claim = || {
                let start = next.fetch_add(per_process, Relaxed);
                (start < wave.end).then(|| start..wave.end.min(start + per_process))
            };
            let flow = thread::scope(|scope| {
                let (sender, deliveries) = mpsc::sync_channel(jobs);
                for sender in vec![sender; jobs.min(wave.len().div_ceil(per_process))] {
                    scope.spawn(|| self.work(queries, claim, sender));
                }
                let flow = in_order(deliveries, start, &mut progress, &mut accept);
                self.stop.store(true, Relaxed);
                flow
            });
            self.stop.store(false, Relaxed);
            self.solver.tidy();
            if interrupt::has_come() || flow?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A send fails only once the rest of the run is not wanted.
    fn work(
        &self,
        queries: &[Query],
        claim: impl Fn() -> Option<Range<usize>>,
        sender: mpsc::SyncSender<Result<Delivery>>,
    ) {
        while let Some(own) = claim().filter(|_| !self.is_stopped()) {
            let mut index = own.start;
            let role = if index == 0 { Role::First } else { Role::Later };
            let settled = self.settle(&queries[own], role, &mut |outcomes| {
                let start = index;
                index += outcomes.len();
                let _ = sender.send(Ok((start, outcomes)));
            });
            if let Err(error) = settled {
                let _ = sender.send(Err(error));
            }
        }
    }
}

fn in_order(
    deliveries: mpsc::Receiver<Result<Delivery>>,
    mut due: usize,
    progress: &mut impl FnMut(&[Outcome]),
    accept: &mut impl FnMut(usize, Outcome) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let mut hand_over = |(start, outcomes): Delivery| {
        (start..).zip(outcomes).try_for_each(|(index, outcome)| accept(index, outcome))
    };
    let mut early = BTreeMap::new();
    for delivery in deliveries {
        match delivery {
            Ok((start, outcomes)) => {
                progress(&outcomes);
                early.insert(start, outcomes);
            }
            Err(_) if interrupt::has_come() => {}
            Err(error) => return Err(error),
        }
        while let Some(delivery) = early.remove_entry(&due) {
            due += delivery.1.len();
            if hand_over(delivery).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(early.into_iter().try_for_each(hand_over))
}
