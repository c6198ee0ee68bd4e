//! Follows a solver's operations, and finds the first that wasted a move.

use crate::{Operation, Plan, Position, Pot, Query};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walk {
    position: Position,
    steps: u64,
    /// The pot that the first operation filled.
    source: Pot,
    /// A bit for each operation that has been used, by its index.
    used: u8,
    /// The first step that left the target in a pot.
    first_solved: Option<u64>,
    /// The first step that left the source's cycle, or came after the target was reached.
    first_detour: Option<Detour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Detour {
    pub(crate) step: u64,
    pub(crate) from: Position,
    pub(crate) operation: Operation,
}

impl Walk {
    pub(crate) fn new(query: Query) -> Self {
        let position = Position::start(query);
        Self {
            position,
            steps: 0,
            source: Pot::One,
            used: 0,
            first_solved: None,
            first_detour: None,
        }
    }

    /// A shortest sequence repeats one *cycle*: fill the source when it is empty, drop the other pot
    /// when it is full, and pour after each. So a step off that cycle is a detour, and seeing that is
    /// much quicker than working out how far the target is.
    #[inline(always)] // Into the branch that recognised the operation.
    pub(crate) fn take(&mut self, operation: Operation) {
        if self.steps == 0 {
            self.source = Pot::two_if(operation == Operation::Fill(Pot::Two));
        }
        self.steps += 1;
        self.used |= 1 << operation.index();
        let (from, source, is_pour_due) =
            (self.position, self.source, self.steps.is_multiple_of(2));
        let is_full = |pot| from.levels()[pot] == from.query().capacities()[pot];
        let is_on_cycle = match operation {
            Operation::Pour(pot) => is_pour_due & (pot == source),
            Operation::Fill(pot) => !is_pour_due & (pot == source) & !is_full(pot.other()),
            Operation::Drop(pot) => !is_pour_due & (pot != source) & is_full(pot),
        };
        if !is_on_cycle | from.is_solved() {
            self.first_detour.get_or_insert(Detour { step: self.steps, from, operation });
        }
        self.position = from.after(operation);
        if self.position.is_solved() {
            self.first_solved.get_or_insert(self.steps);
        }
    }

    pub(crate) fn query(&self) -> Query {
        self.position.query()
    }

    pub(crate) fn position(&self) -> Position {
        self.position
    }

    pub(crate) fn used(&self) -> u8 {
        self.used
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// As many steps of the cycle that the first operation began.
    pub(crate) fn cycle(&self) -> Plan {
        Plan::new(self.position.query().capacities(), self.source, self.steps)
    }

    pub(crate) fn has_detour(&self) -> bool {
        self.first_detour.is_some()
    }

    pub(crate) fn first_solved(&self) -> Option<u64> {
        self.first_solved
    }

    /// The first step that brought the target no nearer. That is step 1 if it began the longer cycle.
    pub(crate) fn first_wasted_move(&self) -> Option<Detour> {
        let (from, operation) =
            (Position::start(self.position.query()), Operation::Fill(self.source));
        let is_longer_cycle = self.steps > 0
            && self.first_detour.is_none_or(|detour| detour.step > 1)
            && from.after(operation).steps_left() >= from.steps_left();
        if is_longer_cycle { Some(Detour { step: 1, from, operation }) } else { self.first_detour }
    }
}
