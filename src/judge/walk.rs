//! Follows a solver's operations, and finds the first that wasted a move.

use std::fmt;

use crate::text::counted;
use crate::{Levels, Operation, Plan, Position, Pot, Query};

/// It displays as where the operations have led.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Walk {
    position: Position,
    steps: u64,
    /// The pot that the first operation filled.
    source: Pot,
    /// A bit for each operation that has been used, by its index.
    used: u8,
    ends_with_fill: bool,
    /// The first step that left the target in a pot.
    first_solved: Option<u64>,
    /// The first step that left the source's cycle, or came after the target was reached.
    first_detour: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    step: u64,
    from: Position,
    operation: Operation,
}

impl Walk {
    pub(super) fn new(query: Query) -> Self {
        let position = Position::start(query);
        Self {
            position,
            steps: 0,
            source: Pot::One,
            used: 0,
            ends_with_fill: false,
            first_solved: None,
            first_detour: None,
        }
    }

    /// Every shortest sequence is a cycle, so checking a step needs no distance, which is slower.
    #[inline(always)] // Into the branch that recognised the operation.
    pub(super) fn take(&mut self, operation: Operation) {
        if self.steps == 0 {
            self.source = Pot::two_if(operation == Operation::Fill(Pot::Two));
        }
        self.steps += 1;
        self.used |= 1 << operation.index();
        self.ends_with_fill = matches!(operation, Operation::Fill(_));
        let (from, source, is_pour_due) =
            (self.position, self.source, self.steps.is_multiple_of(2));
        let is_full = |pot| from.levels()[pot] == from.query().capacities()[pot];
        let is_on_cycle = match operation {
            Operation::Pour(pot) => is_pour_due & (pot == source),
            Operation::Fill(pot) => !is_pour_due & (pot == source) & !is_full(pot.other()),
            Operation::Drop(pot) => !is_pour_due & (pot != source) & is_full(pot),
        };
        if !is_on_cycle | from.is_solved() {
            self.first_detour.get_or_insert(Move { step: self.steps, from, operation });
        }
        self.position = from.after(operation);
        if self.position.is_solved() {
            self.first_solved.get_or_insert(self.steps);
        }
    }

    pub(super) fn query(&self) -> Query {
        self.position.query()
    }

    pub(super) fn levels(&self) -> Levels {
        self.position.levels()
    }

    pub(super) fn used(&self) -> u8 {
        self.used
    }

    /// Only a fill changes empty pots. So: whether the last operation is one, and the first is not.
    pub(super) fn may_be_reversed(&self) -> bool {
        self.ends_with_fill && self.first_detour.is_some_and(|detour| detour.step == 1)
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// As many steps of the cycle that the first operation began.
    pub(super) fn cycle(&self) -> Plan {
        Plan::new(self.position.query().capacities(), self.source, self.steps)
    }

    pub(super) fn has_detour(&self) -> bool {
        self.first_detour.is_some()
    }

    pub(super) fn is_solved(&self) -> bool {
        self.position.is_solved()
    }

    pub(super) fn first_solved(&self) -> Option<u64> {
        self.first_solved
    }

    /// Where a wrong answer first fell behind a shortest one, if there is a shortest one.
    pub(super) fn first_mistake(&self) -> Option<String> {
        let Some(Move { step, from, operation }) = self.first_wasted_move() else {
            let (next, left) = (self.position.hint()?, self.position.steps_left()?);
            let early = counted(left, "step");
            return Some(format!("No move is wasted, but it stops {early} early: {next} is next"));
        };
        let Levels { one, two } = from.levels();
        let better = match from.hint() {
            Some(hint) => format!("{hint} is better"),
            None if from.is_solved() => "it should have stopped".into(),
            None => return None,
        };
        Some(format!(
            "Step {step} is the first to waste a move: {operation} with {one} and {two} in the \
             pots, where {better}"
        ))
    }

    fn first_wasted_move(&self) -> Option<Move> {
        let (from, operation) =
            (Position::start(self.position.query()), Operation::Fill(self.source));
        let is_longer_cycle = self.steps > 0
            && self.first_detour.is_none_or(|detour| detour.step > 1)
            && from.after(operation).steps_left() >= from.steps_left();
        if is_longer_cycle { Some(Move { step: 1, from, operation }) } else { self.first_detour }
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Levels { one, two } = self.position.levels();
        write!(f, "after {} the pots hold {one} and {two}", counted(self.steps, "step"))
    }
}
