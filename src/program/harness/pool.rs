//! Runs many processes at once, and hands over their outcomes in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Harness;
use super::batch::Finding;
use crate::Query;
use crate::judge::record::Record;
use crate::program::interrupt;
use crate::program::outcome::{BatchFailure, Outcome};

const HEARTBEAT: Duration = Duration::from_millis(250);

/// A finding, after the index of its first query.
type Message = Result<(usize, Finding)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Alone,
    Batch,
}

/// How a run ended.
#[derive(Debug)]
pub(crate) enum End {
    /// It ran out of queries, was told to stop, or was interrupted.
    Plain,
    /// Every query before that batch has been handed over.
    BatchFailure(BatchFailure),
    /// It was interrupted while it looked for the cause of this.
    Unexplained(BatchFailure),
}

impl Harness<'_> {
    /// Calls `accept` with each query's index and outcome until it breaks. After an interrupt it
    /// gets those that were ready, which may have gaps.
    ///
    /// Each batch shows its failures to a copy of `ends_run`, to spare a search for more than
    /// `accept` will take. `progress` sees outcomes as they come, after the index of the first.
    /// While none come, it gets an empty list several times a second.
    pub(crate) fn run(
        &self,
        queries: &[Query],
        (mode, jobs): (Mode, usize),
        ends_run: impl FnMut(Query, &Record) -> bool + Clone + Sync,
        mut progress: impl FnMut(usize, &[Outcome]),
        mut accept: impl FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<End> {
        // A batch has a fixed size, so that a solver with state gets the same verdicts with any jobs.
        let per_process = match mode {
            Mode::Alone => 1,
            Mode::Batch => self.problem.statement().queries_per_batch,
        };
        // Pausing between waves bounds the outcomes that wait for a slow query, and gives a moment
        // with no solver running in which to tidy up.
        let wave_len = per_process * (64_000 / per_process).min(256) * jobs;
        for (first, wave) in (0..).step_by(wave_len).zip(queries.chunks(wave_len)) {
            let batches =
                Vec::from_iter((first..).step_by(per_process).zip(wave.chunks(per_process)));
            let next = AtomicUsize::new(0);
            let work = |sender: SyncSender<Message>| {
                while let Some(&(start, batch)) = batches.get(next.fetch_add(1, Relaxed))
                    && !self.is_stopped()
                {
                    // A send fails only once the rest is not wanted.
                    let send = |at, finding| _ = sender.send(Ok((start + at, finding)));
                    if let Err(error) = self.settle(batch, ends_run.clone(), &send) {
                        _ = sender.send(Err(error));
                    }
                }
            };
            let receive = |messages| in_order(messages, first, &mut progress, &mut accept);
            if let Break(end) = self.in_parallel(jobs.min(batches.len()), work, receive)? {
                return Ok(end);
            }
        }
        Ok(End::Plain)
    }

    /// Does `work` on each of `jobs` threads. What they send comes to `receive` on this thread. When
    /// that returns, any processes that still run are ended.
    fn in_parallel<T>(
        &self,
        jobs: usize,
        work: impl Fn(SyncSender<Message>) + Sync,
        receive: impl FnOnce(Receiver<Message>) -> Result<T>,
    ) -> Result<T> {
        let gate = RwLock::new(());
        let received = thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(jobs);
            // Threads can use up the memory that we may have, so no solver starts until all are there.
            let starting = gate.write();
            let started = vec![sender; jobs].into_iter().try_for_each(|sender| {
                let worker = || {
                    drop(gate.read());
                    work(sender);
                };
                thread::Builder::new().spawn_scoped(scope, worker).map(drop)
            });
            self.stop.store(started.is_err(), Relaxed);
            drop(starting);
            let started =
                started.with_context(|| format!("cannot start {jobs} jobs; lower --jobs"));
            let received = started.and_then(|()| receive(messages));
            self.stop.store(true, Relaxed);
            received
        });
        self.stop.store(false, Relaxed);
        self.solver.tidy();
        received
    }
}

fn in_order(
    messages: Receiver<Message>,
    mut due: usize,
    progress: &mut impl FnMut(usize, &[Outcome]),
    accept: &mut impl FnMut(usize, Outcome) -> ControlFlow<()>,
) -> Result<ControlFlow<End>> {
    // Continues with the index that follows.
    let mut hand_over = |start: usize, finding| match finding {
        Finding::Outcomes(outcomes) => {
            let (end, mut each) = (start + outcomes.len(), (start..).zip(outcomes));
            let flow = each.try_for_each(|(index, outcome)| accept(index, outcome));
            flow.map_break(|()| End::Plain).map_continue(|()| end)
        }
        Finding::BatchFailure(failure) => Break(End::BatchFailure(failure)),
        Finding::Unexplained(failure) => Break(End::Unexplained(failure)),
    };
    let mut early = BTreeMap::new();
    loop {
        match messages.recv_timeout(HEARTBEAT) {
            Ok(Ok((start, finding))) => {
                if let Finding::Outcomes(outcomes) = &finding {
                    progress(start, outcomes);
                }
                early.insert(start, finding);
            }
            Ok(Err(_)) if interrupt::has_come() => {}
            Ok(Err(error)) => return Err(error),
            Err(RecvTimeoutError::Timeout) => progress(due, &[]),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        while !interrupt::has_come()
            && let Some(finding) = early.remove(&due)
        {
            match hand_over(due, finding) {
                Continue(next) => due = next,
                Break(end) => return Ok(Break(end)),
            }
        }
    }
    if !interrupt::has_come() {
        return Ok(Continue(()));
    }
    let ends = early.into_iter().filter_map(|(start, it)| hand_over(start, it).break_value());
    let first_seen = ends.filter(|end| !matches!(end, End::Plain)).reduce(|first, _| first);
    Ok(Break(first_seen.unwrap_or(End::Plain)))
}
