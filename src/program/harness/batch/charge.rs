//! A fault that no single query explains is charged to one all the same.
//!
//! The one exception is a solver that buffers its output, and so is silent for as long as many
//! queries take together. Its timeout is withdrawn if the work explains the silence: its parts
//! together take at least half the timeout, and a rerun of the whole ends within twice their time.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::ledger::{Ledger, Slot};
use crate::judge::Verdict;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Harness, Origin, Outcome, evidence};

/// A part of a batch that went wrong, with the waits of its own parts.
pub(super) struct FaultyPart {
    pub(super) slots: Vec<Slot>,
    pub(super) trial: Trial,
    pub(super) waits: Waits,
}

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
    /// Charges the fault of a whole batch. `waits` are those of its parts.
    pub(super) fn charge_whole(
        &self,
        batch: &[Slot],
        trial: Trial,
        waits: Waits,
        ledger: &mut Ledger,
    ) -> Result<()> {
        if let Some(work) = self.work_that_explains_timeout(&trial, waits)? {
            let again = self.together(&Slot::queries(batch), 2 * work)?;
            // Work is as slow the second time. A hang that happened once is not.
            if again.fault.is_some() || again.longest_wait >= self.timeout / 2 {
                return self.charge(batch, again, ledger);
            }
            ledger.note_all(batch, again.answers);
        }
        self.charge(batch, trial, ledger)
    }

    /// The same for a part, whose silence is left for the whole batch's rerun to check.
    pub(super) fn charge_part(&self, part: FaultyPart, ledger: &mut Ledger) -> Result<()> {
        match self.work_that_explains_timeout(&part.trial, part.waits)? {
            Some(_) => Ok(()),
            None => self.charge(&part.slots, part.trial, ledger),
        }
    }

    /// If `trial` timed out and its parts took about as long: the time that one process would need
    /// for them all. Four parts that are each silent for 0.8 s explain a silence of 3.2 s.
    pub(super) fn work_that_explains_timeout(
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

    fn charge(&self, slots: &[Slot], trial: Trial, ledger: &mut Ledger) -> Result<()> {
        let Some(fault) = trial.fault.clone() else {
            let disturbed = self.answers_with_words_of_the_next(&trial)?;
            ledger.note_all(slots, trial.answers);
            for at in disturbed {
                let cause = evidence::spoils(slots[at].query);
                let origin = Origin::Batch { batch: Arc::clone(&trial.batch), before: at + 1 };
                ledger.charge(
                    Outcome::unfinished(Verdict::Malformed, cause, origin),
                    slots,
                    at + 1,
                );
            }
            let Some(start) = trial.faulty_start else { return Ok(()) };
            return self.charge(&slots[..start.batch.queries.len()], *start, ledger);
        };
        if let Some((fault, before)) = self.shortest_faulty_start(slots, &trial, ledger)? {
            let at = before.as_ref().map_or(0, |before| before.batch.queries.len());
            ledger.note_failures(slots, &trial, at);
            // The start before it has the others' verdicts, and perhaps a fault of another kind.
            before.map_or(Ok(()), |before| self.charge(&slots[..at], before, ledger))?;
            ledger.charge(fault, slots, at);
        } else {
            let pairs = trial.answers.iter().zip(slots);
            let agreed = pairs.take_while(|(seen, slot)| seen.record == ledger[**slot].record);
            let agreed = agreed.count();
            let in_place = if fault.verdict() == Verdict::Malformed { agreed } else { usize::MAX };
            ledger.note_failures(slots, &trial, in_place);
            ledger.charge_by_guess(fault, slots, agreed);
        }
        Ok(())
    }

    /// Bisects for the shortest start of `slots` that repeats the fault of `trial`, unless the whole
    /// does not. Gives that start's fault, and the trial of the start before it, if there is one.
    fn shortest_faulty_start(
        &self,
        slots: &[Slot],
        trial: &Trial,
        ledger: &mut Ledger,
    ) -> Result<Option<(Outcome, Option<Trial>)>> {
        let (mut fault, mut before) = (None, None);
        let (mut without, mut with, mut len) = (0, slots.len(), slots.len());
        while len > without {
            let start = self.together(&Slot::queries(&slots[..len]), trial.batch.patience)?;
            if start.fault_verdict() != Some(Verdict::Malformed) {
                ledger.note_failures(slots, &start, usize::MAX);
            }
            if start.fault_verdict() == trial.fault_verdict() {
                (with, fault) = (len, start.fault);
            } else {
                (without, before) = (len, Some(start));
            }
            len = without.midpoint(with);
        }
        Ok(fault.map(|fault| (fault, before)))
    }
}
