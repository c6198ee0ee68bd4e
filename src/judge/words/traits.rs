//! The *traits* of an answer: which operations it uses, and how it begins and ends.

use crate::judge::problem::Problem;
use crate::judge::strict::{Flaw, Seen};
use crate::{Levels, Operation, Plan, Pot, Query};

#[derive(Clone, Copy)]
pub(super) enum Trait {
    Uses(Operation),
    FirstFills(Pot),
    /// At its end the target is in this pot, and not in the other.
    EndsOnlyIn(Pot),
    SaysImpossible,
}

impl Trait {
    pub(super) const COUNT: usize = Self::SaysImpossible.index() + 1;

    pub(super) const fn index(self) -> usize {
        let operations = Operation::ALL.len();
        match self {
            Self::Uses(operation) => operation.index(),
            Self::FirstFills(pot) => operations + pot as usize,
            Self::EndsOnlyIn(pot) => operations + 2 + pot as usize,
            Self::SaysImpossible => operations + 4,
        }
    }
}

/// A set of traits. Each has the bit at its index.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Traits(u16);

impl Traits {
    pub(super) const ALL: Self = Self((1 << Trait::COUNT) - 1);

    /// A `plan` of `None` is "impossible".
    pub(super) fn of_plan(problem: Problem, query: Query, plan: Option<Plan>) -> Self {
        let mut traits = Self::default();
        let Some(plan) = plan else {
            traits.insert(Trait::SaysImpossible);
            return traits;
        };
        let last = plan.steps().last().filter(|_| problem.statement().lists_operations);
        let Some(last) = last else { return traits };

        let source = plan.source();
        traits.insert(Trait::Uses(Operation::Fill(source)));
        if plan.len() > 1 {
            traits.insert(Trait::Uses(Operation::Pour(source)));
        }
        // The other pot is dropped in the round after the fills have added up to it. Pouring 3 into 5,
        // it is full after two fills, so an answer of more than four steps drops it.
        let Levels { one: source_holds, two: other_holds } = query.capacities().seen_from(source);
        let earlier_rounds = (plan.len() - 1) / 2;
        if earlier_rounds.saturating_mul(source_holds.into()) >= other_holds.into() {
            traits.insert(Trait::Uses(Operation::Drop(source.other())));
        }
        traits.insert_ends(query, source, last.levels);
        traits
    }

    pub(super) fn of_flaw(Flaw { walk, seen, .. }: &Flaw) -> Self {
        let mut traits = Self::default();
        if matches!(seen, Seen::Answer { count: None, .. }) {
            traits.insert(Trait::SaysImpossible);
        } else if walk.steps() > 0 {
            // A walk keeps its operations in the same bits as we do.
            traits = Self(walk.used().into());
            traits.insert_ends(walk.query(), walk.cycle().source(), walk.position().levels());
        }
        traits
    }

    fn insert_ends(&mut self, query: Query, source: Pot, last: Levels) {
        self.insert(Trait::FirstFills(source));
        match (last.one == query.c(), last.two == query.c()) {
            (true, false) => self.insert(Trait::EndsOnlyIn(Pot::One)),
            (false, true) => self.insert(Trait::EndsOnlyIn(Pot::Two)),
            _ => {}
        }
    }

    fn insert(&mut self, member: Trait) {
        self.0 |= 1 << member.index();
    }

    pub(super) fn insert_all(&mut self, others: Self) {
        self.0 |= others.0;
    }

    pub(super) fn has_index(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }
}
