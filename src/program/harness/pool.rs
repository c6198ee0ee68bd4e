//! Runs many processes at once, and hands over their outcomes in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::{Harness, Outcome};
use crate::Query;
use crate::program::interrupt;

const HEARTBEAT: Duration = Duration::from_millis(250);

/// The outcomes of consecutive queries, after the index of the first.
type Delivery = (usize, Vec<Outcome>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Alone,
    /// A solver that answers only its first query is an error.
    Batch,
    /// A solver that answers only its first query is wrong.
    BatchAlways,
}

/// How to run the queries.
pub(crate) struct Schedule<'a> {
    pub(crate) mode: Mode,
    pub(crate) jobs: usize,
    /// Whether the run is sure to stop if this query fails, so that a batch need not look further.
    pub(crate) stops_at_failure_of: &'a (dyn Fn(Query) -> bool + Sync),
}

impl Harness<'_> {
    /// Calls `accept` with each query's index and outcome until it breaks. After an interrupt it
    /// gets those that were ready, which may have gaps. `progress` sees outcomes as they come,
    /// after the index of the first. While none come, it gets an empty list several times a second.
    pub(crate) fn run(
        &self,
        queries: &[Query],
        schedule: &Schedule,
        mut progress: impl FnMut(usize, &[Outcome]),
        mut accept: impl FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let jobs = schedule.jobs;
        let per_process = self.queries_per_process(schedule.mode);
        let processes_per_job = (64_000 / per_process).min(256);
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
                    scope.spawn(|| self.work(queries, schedule, claim, sender));
                }
                let flow = in_order(deliveries, start, &mut progress, &mut accept);
                self.stop.store(true, Relaxed);
                flow
            });
            self.stop.store(false, Relaxed);
            self.solver.tidy();
            if interrupt::has_come() || flow?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// A batch has a fixed size, so that a solver with state gets the same verdicts with any jobs.
    pub(crate) fn queries_per_process(&self, mode: Mode) -> usize {
        if mode == Mode::Alone { 1 } else { self.problem.statement().queries_per_batch }
    }

    /// A send fails only once the rest of the run is not wanted.
    fn work(
        &self,
        queries: &[Query],
        schedule: &Schedule,
        claim: impl Fn() -> Option<Range<usize>>,
        sender: mpsc::SyncSender<Result<Delivery>>,
    ) {
        while let Some(own) = claim().filter(|_| !self.is_stopped()) {
            let start = own.start;
            let settled = self.settle(&queries[own], schedule, start == 0, &mut |at, outcomes| {
                let _ = sender.send(Ok((start + at, outcomes)));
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
    progress: &mut impl FnMut(usize, &[Outcome]),
    accept: &mut impl FnMut(usize, Outcome) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let mut hand_over = |(start, outcomes): Delivery| {
        (start..).zip(outcomes).try_for_each(|(index, outcome)| accept(index, outcome))
    };
    let mut early = BTreeMap::new();
    loop {
        match deliveries.recv_timeout(HEARTBEAT) {
            Ok(Ok((start, outcomes))) => {
                progress(start, &outcomes);
                early.insert(start, outcomes);
            }
            Ok(Err(_)) if interrupt::has_come() => {}
            Ok(Err(error)) => return Err(error),
            Err(RecvTimeoutError::Timeout) => progress(due, &[]),
            Err(RecvTimeoutError::Disconnected) => break,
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
