//! Runs a solver on many queries at once, and hands over the outcomes in order.

mod batch;
mod process;
mod solver;
mod split;
mod strays;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};

pub(crate) use self::solver::{Outcome, Solver};
use self::strays::Strays;
use crate::Query;

/// The outcomes of consecutive queries, after the position of the first.
type Part = (usize, Vec<Outcome>);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Alone,
    Batch,
}

/// While it lives, Ctrl-C stops the solvers instead of this process. Nothing they start outlives it.
pub(crate) struct Runner {
    pub(crate) solver: Solver,
    jobs: usize,
    strays: Strays,
}

impl Runner {
    pub(crate) fn new(solver: Solver, jobs: usize) -> Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)).context("cannot catch Ctrl-C")?;
        Ok(Self { solver, jobs, strays: Strays::adopt() })
    }

    /// Calls `accept` with each query's position and outcome until it breaks. After Ctrl-C it gets
    /// the outcomes that were ready, which may have gaps. `progress` hears how many more are done.
    pub(crate) fn run(
        &self,
        queries: &[Query],
        mode: Mode,
        mut progress: impl FnMut(usize),
        mut accept: impl FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (unit, units_per_job) = match mode {
            Mode::Alone => (1, 256),
            Mode::Batch => (batch::BATCH_QUERIES, 16),
        };
        // Rounds bound both the outcomes that wait for a slow query and the strays that pile up.
        let round_len = unit * units_per_job * self.jobs;
        for start in (0..queries.len()).step_by(round_len) {
            let round = start..queries.len().min(start + round_len);
            let flow = self.run_round(queries, round, unit, &mut progress, &mut accept);
            self.solver.stop.store(false, Relaxed);
            self.strays.kill();
            if is_interrupted() || flow?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn run_round(
        &self,
        queries: &[Query],
        round: Range<usize>,
        unit: usize,
        progress: &mut impl FnMut(usize),
        accept: &mut impl FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let unclaimed = AtomicUsize::new(round.start);
        let work = |sender: mpsc::SyncSender<Result<Part>>| {
            while let mut position = unclaimed.fetch_add(unit, Relaxed)
                && position < round.end
                && !self.solver.is_stopped()
            {
                let own = &queries[position..round.end.min(position + unit)];
                let judged = self.solver.batch(own, |outcomes| {
                    let start = position;
                    position += outcomes.len();
                    let _ = sender.send(Ok((start, outcomes)));
                });
                if let Err(error) = judged {
                    let _ = sender.send(Err(error));
                }
            }
        };
        thread::scope(|scope| {
            let (sender, parts) = mpsc::sync_channel(self.jobs);
            for sender in vec![sender; self.jobs.min(round.len().div_ceil(unit))] {
                scope.spawn(|| work(sender));
            }
            let parts =
                parts.into_iter().inspect(|part| part.iter().for_each(|it| progress(it.1.len())));
            let flow = in_order(parts, round.start, accept);
            self.solver.stop.store(true, Relaxed);
            flow
        })
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.strays.kill();
    }
}

fn in_order(
    parts: impl Iterator<Item = Result<Part>>,
    mut due: usize,
    accept: &mut impl FnMut(usize, Outcome) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let mut hand_over = |(start, outcomes): Part| {
        (start..).zip(outcomes).try_for_each(|(position, outcome)| accept(position, outcome))
    };
    let mut early = BTreeMap::new();
    for part in parts {
        match part {
            Ok((start, outcomes)) => drop(early.insert(start, outcomes)),
            Err(_) if is_interrupted() => {}
            Err(error) => return Err(error),
        }
        while let Some(part) = early.remove_entry(&due) {
            due += part.1.len();
            if hand_over(part).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(early.into_iter().try_for_each(hand_over))
}
