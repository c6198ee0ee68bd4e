//! A fault that no single query explains is charged to one all the same.
//!
//! The one exception is a solver that buffers its output, and so is silent for as long as many
//! queries take together. Its timeout is withdrawn if the work explains the silence.

use std::time::Duration;

use anyhow::Result;

use crate::Query;
use crate::judge::Verdict;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Harness, Origin, Outcome};

/// The longest wait in each of some processes, added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Waits {
    total: Duration,
    processes: u32,
}

impl Waits {
    pub(super) fn one(total: Duration) -> Self {
        Self { total, processes: 1 }
    }

    pub(super) fn add(&mut self, more: Self) {
        self.total += more.total;
        self.processes += more.processes;
    }
}

impl Harness<'_> {
    /// Adds to `outcomes`, which come from the parts of a batch, what only its `trial` showed.
    pub(super) fn charge_whole(
        &self,
        queries: &[Query],
        trial: Trial,
        waits: Waits,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let Some(work) = self.work_behind_silence(&trial, waits)? else {
            return self.charge(queries, trial, self.timeout, outcomes);
        };
        let again = self.together(queries, 2 * work)?;
        // Work is as slow the second time. A hang that happened once is not.
        if again.fault.is_none() && again.longest_wait < self.timeout / 2 {
            return self.charge(queries, trial, self.timeout, outcomes);
        }
        keep_failures(&trial, usize::MAX, outcomes);
        self.charge(queries, again, 2 * work, outcomes)
    }

    /// The same for a part, whose silence is left for the whole batch's rerun to check.
    pub(super) fn charge_part(
        &self,
        queries: &[Query],
        mut trial: Trial,
        waits: Waits,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        if self.work_behind_silence(&trial, waits)?.is_some() {
            trial.fault = None;
        }
        self.charge(queries, trial, self.timeout, outcomes)
    }

    /// If `trial` timed out and its parts took about as long: the time that one process would need
    /// for them all.
    pub(super) fn work_behind_silence(
        &self,
        trial: &Trial,
        waits: Waits,
    ) -> Result<Option<Duration>> {
        if trial.fault_verdict() != Some(Verdict::Timeout) || waits.total < self.timeout / 2 {
            return Ok(None);
        }
        // Each part paid for starting the solver. The batch paid once, before its first answer.
        let repeated_starts = waits.processes - u32::from(trial.answers.is_empty());
        let work = waits.total.saturating_sub(self.start_up()? * repeated_starts);
        Ok((work >= self.timeout / 2).then_some(work))
    }

    /// How long the solver takes over no queries, or zero if it does not end by itself.
    pub(super) fn start_up(&self) -> Result<Duration> {
        if let Some(&known) = self.start_up.get() {
            return Ok(known);
        }
        let idle = self.together(&[], self.timeout)?;
        let has_ended = matches!(idle.fault_verdict(), None | Some(Verdict::Crash));
        Ok(*self
            .start_up
            .get_or_init(|| if has_ended { idle.longest_wait } else { Duration::ZERO }))
    }

    fn charge(
        &self,
        queries: &[Query],
        trial: Trial,
        patience: Duration,
        outcomes: &mut [Outcome],
    ) -> Result<()> {
        let Some(fault) = trial.fault.clone() else {
            let stray = self.stray_words(queries, &trial, outcomes)?;
            keep_failures(&trial, usize::MAX, outcomes);
            stray.inspect(|&at| place(trial.answers[at].clone(), at + 1, outcomes));
            return Ok(());
        };
        if let Some((at, fault)) = self.shortest_faulty_start(queries, &fault, patience)? {
            keep_failures(&trial, at, outcomes);
            place(fault, at, outcomes);
        } else {
            let pairs = trial.answers.iter().zip(&*outcomes);
            let agreed = pairs.take_while(|(seen, again)| seen.record == again.record).count();
            let in_place = if fault.verdict() == Verdict::Malformed { agreed } else { usize::MAX };
            keep_failures(&trial, in_place, outcomes);
            place_by_guess(fault, agreed.min(queries.len() - 1), outcomes);
        }
        Ok(())
    }

    /// The first query up to which the batch repeats `fault`, unless the whole batch does not.
    fn shortest_faulty_start(
        &self,
        queries: &[Query],
        fault: &Outcome,
        patience: Duration,
    ) -> Result<Option<(usize, Outcome)>> {
        let repeat = |len| -> Result<_> {
            let again = self.together(&queries[..len], patience)?.fault;
            Ok(again.filter(|again| again.verdict() == fault.verdict()))
        };
        let (mut clean, mut faulty) = (0_usize, queries.len());
        let Some(mut shortest) = repeat(faulty)? else { return Ok(None) };
        while let middle = clean.midpoint(faulty)
            && middle > clean
        {
            match repeat(middle)? {
                Some(again) => (faulty, shortest) = (middle, again),
                None => clean = middle,
            }
        }
        Ok(Some((faulty - 1, shortest)))
    }

    /// An answer that is wrong anyway, but that `trial` saw with other words at its end. Those may
    /// be the start of the next query's output, which the known failure must not excuse.
    fn stray_words(
        &self,
        queries: &[Query],
        trial: &Trial,
        outcomes: &[Outcome],
    ) -> Result<Option<usize>> {
        let found = trial.answers.iter().zip(outcomes).position(|(seen, again)| {
            matches!(seen.verdict(), Verdict::Malformed | Verdict::CountMismatch)
                && again.failed()
                && again.record != seen.record
        });
        let Some(at) = found.filter(|at| at + 1 < queries.len()) else { return Ok(None) };
        let is_steady = self.alone(queries[at], self.timeout)?.record == outcomes[at].record;
        Ok(is_steady.then_some(at))
    }
}

fn keep_failures(trial: &Trial, end: usize, outcomes: &mut [Outcome]) {
    for (at, seen) in trial.failures_before(end) {
        outcomes[at].clone_from(seen);
    }
}

/// For a fault that does not repeat: `at` is where the output first went astray.
pub(super) fn place_by_guess(mut fault: Outcome, at: usize, outcomes: &mut [Outcome]) {
    if let Origin::Batch { before, .. } = &mut fault.origin {
        *before = at;
    }
    fault
        .cause
        .add("Its answers stop near this query; if it buffers them, the cause may lie later");
    place(fault, at, outcomes);
}

/// Passes over queries that fail anyway, since a baseline might excuse those.
fn place(mut fault: Outcome, at: usize, outcomes: &mut [Outcome]) {
    let is_free = |&at: &usize| !outcomes[at].failed() || outcomes[at].record == fault.record;
    let free = (at..outcomes.len()).chain((0..at).rev()).find(is_free).unwrap_or(at);
    if free != at {
        fault
            .cause
            .add("It struck at a nearby query that fails anyway, so it is charged to this one");
    }
    outcomes[free] = Outcome { cpu_time: outcomes[free].cpu_time, ..fault };
}
