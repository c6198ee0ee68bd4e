//! Runs many processes at once, and hands over their outcomes in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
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
        let per_process = self.queries_per_process(schedule.mode);
        let processes_per_job = (64_000 / per_process).min(256);
        // Pausing between waves bounds the outcomes that wait for a slow query, and gives a moment
        // with no solver running in which to tidy up.
        let wave_len = per_process * processes_per_job * schedule.jobs;
        for (first, wave) in (0..).step_by(wave_len).zip(queries.chunks(wave_len)) {
            let batches =
                Vec::from_iter((first..).step_by(per_process).zip(wave.chunks(per_process)));
            let flow = self.in_parallel(
                &batches,
                schedule.jobs,
                |&(start, batch), send| {
                    self.settle(batch, schedule, start == 0, &mut |at, it| send((start + at, it)))
                },
                |deliveries| in_order(deliveries, first, &mut progress, &mut accept),
            );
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

    /// Does the `work` of each task on one of `jobs` threads. What that sends, or its error, comes to
    /// `receive` on this thread. When `receive` returns, any processes that still run are ended.
    pub(super) fn in_parallel<Task: Sync, Message: Send, End>(
        &self,
        tasks: &[Task],
        jobs: usize,
        work: impl Fn(&Task, &dyn Fn(Message)) -> Result<()> + Sync,
        receive: impl FnOnce(Receiver<Result<Message>>) -> End,
    ) -> End {
        let next = AtomicUsize::new(0);
        let worker = &|sender: SyncSender<_>| {
            while let Some(task) = tasks.get(next.fetch_add(1, Relaxed))
                && !self.is_stopped()
            {
                // A send fails only once the rest is not wanted.
                if let Err(error) = work(task, &|message| _ = sender.send(Ok(message))) {
                    _ = sender.send(Err(error));
                }
            }
        };
        let end = thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(jobs);
            for sender in vec![sender; jobs.min(tasks.len())] {
                scope.spawn(move || worker(sender));
            }
            let end = receive(messages);
            self.stop.store(true, Relaxed);
            end
        });
        self.stop.store(false, Relaxed);
        self.solver.tidy();
        end
    }
}

fn in_order(
    deliveries: Receiver<Result<Delivery>>,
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
