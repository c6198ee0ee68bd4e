//! Runs many processes at once, and hands over their outcomes in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::batch::{Batch, Finding, Settled};
use super::witness::{self, Reserve};
use super::{Harness, Observer, Unsound};
use crate::Query;
use crate::program::outcome::{BatchFailure, Mode, Outcome};

/// How often the observer is asked whether to halt, while nothing else happens.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// A run goes in *waves*, and pauses after each. That bounds the outcomes that wait for a slow query,
/// and gives a moment with no solver running in which to tidy up. These limits are for each job.
const MOST_QUERIES_IN_WAVE: usize = 64_000;
const MOST_PORTIONS_IN_WAVE: usize = 256;

/// How a run ended.
#[derive(Debug)]
pub(crate) enum End<'a> {
    /// It ran out of queries, or the caller wanted no more.
    Plain,
    /// It was interrupted, or its observer halted it. What had been seen by then was handed over,
    /// with gaps, and some of that is from batches that were not settled.
    Halted {
        /// The first unsound process that was being looked into.
        unexplained: Option<BatchFailure>,
    },
    BatchFailure {
        unsound: Box<Unsound>,
        /// The queries from that batch on. None of them has been handed over. There are none if a
        /// witness failed after the last batch.
        rest: &'a [Query],
    },
}

/// The queries that one job takes at a time: a batch, or a query by itself.
#[derive(Clone, Copy)]
struct Portion<'a> {
    queries: &'a [Query],
    /// The same queries, and all that follow them in the run.
    rest: &'a [Query],
}

/// What became of one of a wave's portions.
struct Message {
    index: usize,
    finding: Result<Finding>,
}

impl Harness<'_> {
    /// Calls `accept` with each query and its outcome, in order, until it breaks.
    pub(crate) fn run<'q>(
        &self,
        queries: &'q [Query],
        mode: Mode,
        observer: &dyn Observer,
        accept: &mut dyn FnMut(Query, Outcome) -> ControlFlow<()>,
    ) -> Result<End<'q>> {
        let portion_len = match mode {
            Mode::Alone => 1,
            Mode::Batch => self.batch_len,
        };
        let portions_per_job = (MOST_QUERIES_IN_WAVE / portion_len).min(MOST_PORTIONS_IN_WAVE);
        let mut portions = queries
            .chunks(portion_len)
            .enumerate()
            .map(|(index, own)| Portion { queries: own, rest: &queries[index * portion_len..] });
        let work = |portion: Portion| match mode {
            Mode::Alone => self.settle_query(portion.queries[0], observer),
            Mode::Batch => {
                let quota = witness::quota(portion.queries.len(), queries.len());
                Batch::new(self, observer, portion.queries, quota).settle()
            }
        };

        let mut handover = Handover {
            harness: self,
            observer,
            accept,
            unexplained: None,
            reserve: Reserve::default(),
        };
        loop {
            let wave = Vec::from_iter(portions.by_ref().take(portions_per_job * self.jobs.total));
            if wave.is_empty() {
                return self.hear_reserve(&handover.reserve);
            }
            let receive = |messages| handover.receive(&wave, messages);
            if let Break(end) = self.in_parallel(&wave, work, receive)? {
                return Ok(end);
            }
        }
    }

    fn hear_reserve(&self, reserve: &Reserve) -> Result<End<'static>> {
        if !self.needs_witnesses() {
            return Ok(End::Plain);
        }
        match self.hear(&reserve.still_to_hear()) {
            Ok(None) => Ok(End::Plain),
            Ok(Some(unsound)) => Ok(End::BatchFailure { unsound, rest: &[] }),
            Err(_) if self.is_stopped() => Ok(End::Halted { unexplained: None }),
            Err(error) => Err(error),
        }
    }

    fn settle_query(&self, query: Query, observer: &dyn Observer) -> Result<Finding> {
        let began = Instant::now();
        match self.alone(query, self.timeout) {
            Ok(outcome) => {
                observer.see(&[(query, &outcome)], began);
                Ok(Finding::Settled(Settled { outcomes: vec![outcome], witnesses: Vec::new() }))
            }
            Err(_) if self.is_stopped() => Ok(Finding::Halted { seen: vec![], unexplained: None }),
            Err(error) => Err(error),
        }
    }

    /// Does `work` for each portion of a wave, on a thread for each job. The findings come to `receive`
    /// on this thread. When that returns, any processes that still run are ended.
    fn in_parallel<T>(
        &self,
        wave: &[Portion],
        work: impl Fn(Portion) -> Result<Finding> + Sync,
        receive: impl FnOnce(Receiver<Message>) -> Result<T>,
    ) -> Result<T> {
        let threads = self.jobs.total.min(wave.len());
        let next = AtomicUsize::new(0);
        // Threads can use up the memory that we may have, so no solver runs until all are there.
        let gate = RwLock::new(());
        let worker = |sender: SyncSender<Message>| {
            drop(gate.read());
            while !self.is_stopped() {
                let index = next.fetch_add(1, Relaxed);
                let Some(&portion) = wave.get(index) else { break };
                // A send fails only once the rest is not wanted.
                let _ = sender.send(Message { index, finding: work(portion) });
            }
            self.jobs.release();
        };

        self.jobs.assign(threads);
        let received = thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(threads);
            let closed_gate = gate.write();
            let spawned = vec![sender; threads].into_iter().try_for_each(|sender| {
                thread::Builder::new().spawn_scoped(scope, || worker(sender)).map(drop)
            });
            self.stop.store(spawned.is_err(), Relaxed);
            drop(closed_gate);
            spawned.with_context(|| format!("cannot start {threads} jobs; lower --jobs"))?;

            let received = receive(messages);
            self.stop.store(true, Relaxed);
            received
        });
        self.stop.store(false, Relaxed);
        self.jobs.assign(1);
        self.solver.tidy();
        received
    }
}

/// Puts findings back in order, and gives their outcomes to the caller.
struct Handover<'a> {
    harness: &'a Harness<'a>,
    observer: &'a dyn Observer,
    accept: &'a mut dyn FnMut(Query, Outcome) -> ControlFlow<()>,
    unexplained: Option<BatchFailure>,
    reserve: Reserve,
}

impl Handover<'_> {
    /// Breaks if the run ends with this wave.
    fn receive<'q>(
        &mut self,
        wave: &[Portion<'q>],
        messages: Receiver<Message>,
    ) -> Result<ControlFlow<End<'q>>> {
        let mut due = 0;
        let mut waiting = BTreeMap::new();
        loop {
            match messages.recv_timeout(HEARTBEAT) {
                Ok(message) => _ = waiting.insert(message.index, message.finding?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            while let Some(Finding::Settled(_) | Finding::Failure(_)) = waiting.get(&due)
                && let Some(finding) = waiting.remove(&due)
            {
                if let Break(end) = self.hand_over(wave[due], finding) {
                    return Ok(Break(end));
                }
                due += 1;
            }
            if self.observer.wants_halt() {
                self.harness.stop.store(true, Relaxed);
            }
        }
        if due == wave.len() {
            return Ok(Continue(()));
        }

        // The run was halted, so there are gaps that nothing will fill.
        for (index, finding) in waiting {
            match self.hand_over(wave[index], finding) {
                Continue(()) => {}
                Break(End::Plain) => break,
                Break(end) => return Ok(Break(end)),
            }
        }
        Ok(Break(End::Halted { unexplained: self.unexplained.take() }))
    }

    fn hand_over<'q>(&mut self, portion: Portion<'q>, finding: Finding) -> ControlFlow<End<'q>> {
        let queries = portion.queries.iter().copied();
        let accept = |(query, outcome)| (self.accept)(query, outcome);
        let flow = match finding {
            Finding::Settled(Settled { outcomes, witnesses }) => {
                self.reserve.add(portion.queries, &outcomes, &witnesses);
                queries.zip(outcomes).try_for_each(accept)
            }
            Finding::Failure(unsound) => {
                return Break(End::BatchFailure { unsound, rest: portion.rest });
            }
            Finding::Halted { seen, unexplained } => {
                self.unexplained = self.unexplained.take().or(unexplained);
                let mut seen = queries.zip(seen).filter_map(|(query, seen)| Some((query, seen?)));
                seen.try_for_each(accept)
            }
        };
        flow.map_break(|()| End::Plain)
    }
}
