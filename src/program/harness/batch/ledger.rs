//! What all the processes of one batch have shown of each query.

use std::ops::Index;

use crate::Query;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Origin, Outcome};

/// A query, and its place in the batch that was asked for. It keeps that in every rerun.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) place: usize,
    pub(super) query: Query,
}

impl Slot {
    pub(super) fn each_of(queries: &[Query]) -> Vec<Self> {
        queries.iter().enumerate().map(|(place, &query)| Self { place, query }).collect()
    }

    pub(super) fn queries(slots: &[Self]) -> Vec<Query> {
        slots.iter().map(|slot| slot.query).collect()
    }
}

/// Each query's latest failure or, if it has had none, its latest answer.
pub(super) struct Ledger(Vec<Option<Outcome>>);

impl Ledger {
    pub(super) fn new(len: usize) -> Self {
        Self(vec![None; len])
    }

    pub(super) fn note(&mut self, slot: Slot, seen: Outcome) {
        let known = &mut self.0[slot.place];
        if seen.failed() || !known.as_ref().is_some_and(Outcome::failed) {
            *known = Some(seen);
        }
    }

    pub(super) fn note_all(&mut self, slots: &[Slot], answers: Vec<Outcome>) {
        slots.iter().zip(answers).for_each(|(&slot, seen)| self.note(slot, seen));
    }

    /// Notes the wrong answers of a `trial` of `slots` whose output goes astray at index `end`. The
    /// last before that may only look wrong, through words that belong to the query after it.
    pub(super) fn note_failures(&mut self, slots: &[Slot], trial: &Trial, end: usize) {
        for (at, seen) in trial.answers.iter().enumerate().take(end) {
            if seen.failed() && !(at + 1 == end && seen.has_doubtful_end()) {
                self.note(slots[at], seen.clone());
            }
        }
    }

    /// Gives `fault` to `slots[at]`. If that query fails anyway a baseline might excuse it, so then
    /// the nearest that does not gets it.
    pub(super) fn charge(&mut self, mut fault: Outcome, slots: &[Slot], at: usize) {
        let is_free = |slot: &&Slot| !self[**slot].failed() || self[**slot].record == fault.record;
        let mut nearest_first = slots[at..].iter().chain(slots[..at].iter().rev());
        let slot = *nearest_first.find(is_free).unwrap_or(&slots[at]);
        if slot.place != slots[at].place {
            let (struck, charged) = (slots[at].query, slot.query);
            fault.cause.add(format!(
                "It struck at {struck}, which fails anyway, so it is charged to {charged}"
            ));
        }
        self.note(slot, Outcome { cpu_time: self[slot].cpu_time, ..fault });
    }

    /// For a fault that does not repeat: `at` is where the output first went astray.
    pub(super) fn charge_by_guess(&mut self, mut fault: Outcome, slots: &[Slot], at: usize) {
        let Some(last) = slots.len().checked_sub(1) else { return };
        let at = at.min(last);
        if let Origin::Batch { batch, before } = &mut fault.origin {
            // The process may also have had culprits, which `slots` leaves out.
            *before =
                (at..*before).find(|&it| batch.queries[it] == slots[at].query).unwrap_or(*before);
        }
        fault.cause.add("Its answers stop near here; if it buffers them, the cause may lie later");
        self.charge(fault, slots, at);
    }

    pub(super) fn take(&mut self, slot: Slot) -> Outcome {
        self.0[slot.place].take().expect("the search has run every query")
    }
}

impl Index<Slot> for Ledger {
    type Output = Outcome;

    fn index(&self, slot: Slot) -> &Outcome {
        self.0[slot.place].as_ref().expect("the search has run every query")
    }
}
