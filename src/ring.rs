//! The distance from any levels to the target, by arithmetic. `docs/tables.md` has the argument.
//!
//! The *rim* is the levels where a pot is empty or full. Repeating the rounds of a plan from there
//! walks a ring, two operations a round, and the rounds from the other pot walk it backwards. A
//! shortest sequence either follows the ring that it is on, or *restarts*: it makes one pot full
//! and the other empty, and goes on as a plan from empty pots would.

use crate::{Levels, Operation, Plan, Pot, Query};

/// How many rounds it takes to add the gcd of the capacities to the water in the pots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inverse {
    pub(crate) gcd: u32,
    /// The pot that those rounds pour from.
    pub(crate) source: Pot,
    /// `rounds · source's capacity ≡ gcd (mod a + b)`.
    pub(crate) rounds: u32,
    /// The rounds that go once around a ring: `(a + b) / gcd`.
    pub(crate) turn: u64,
}

/// Where a level lies.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// The level modulo the gcd, which no round changes. Ring 0 is the one that plans walk.
    pub(crate) ring: u32,
    /// The rounds from the inverse's source that lead here from the ring's lowest level.
    pub(crate) rounds: u64,
}

impl Inverse {
    /// Never `None`: the checked divisions only keep panics out of a device's program.
    #[inline]
    pub(crate) fn place(self, level: u32) -> Option<Place> {
        let rounds = u64::from(level.checked_div(self.gcd)?) * u64::from(self.rounds);
        Some(Place { ring: level % self.gcd, rounds: rounds.checked_rem(self.turn)? })
    }
}

/// The rings of one query, and the target's place on them.
#[derive(Clone, Copy)]
pub(crate) struct Rings {
    query: Query,
    inverse: Inverse,
    target: Place,
}

impl Rings {
    #[inline]
    pub(crate) fn new(query: Query, inverse: Inverse) -> Option<Self> {
        Some(Self { query, inverse, target: inverse.place(query.c())? })
    }

    /// The fewest operations from `levels` to the target, if any reach it.
    #[inline]
    pub(crate) fn distance(&self, levels: Levels) -> Option<u64> {
        let Levels { one, two } = levels;
        let on_rim = (one == 0) | (one == self.query.a()) | (two == 0) | (two == self.query.b());
        if on_rim || levels.holds(self.query.c()) {
            self.distance_from_rim(levels)
        } else {
            self.best_operation(levels).map(|(_, distance)| distance)
        }
    }

    /// The first operation of a shortest sequence, and its length. `None` if there is nothing to
    /// do, or nothing that helps.
    pub(crate) fn best_operation(&self, levels: Levels) -> Option<(Operation, u64)> {
        if levels.holds(self.query.c()) {
            return None;
        }
        let outcomes = Operation::ALL.into_iter().filter_map(|operation| {
            // Every operation ends on the rim.
            let rest = self.distance_from_rim(levels.after(operation, self.query.capacities()))?;
            Some((operation, 1 + rest))
        });
        outcomes.min_by_key(|&(_, distance)| distance)
    }

    #[inline]
    fn distance_from_rim(&self, levels: Levels) -> Option<u64> {
        let target = self.query.c();
        if levels.holds(target) {
            return Some(0);
        }
        if let Some(plan) = Plan::without_pouring(self.query) {
            return plan.map(|_| 1);
        }
        let Inverse { source, turn, .. } = self.inverse;
        let Levels { one: a, two: b } = self.query.capacities().seen_from(source);
        let Levels { one: x, two: y } = levels.seen_from(source);

        // A level shows in four successive states of its ring. These are the ones in play.
        let (level, phase) = match (x, y) {
            _ if y == b => (x, 0),
            (_, 0) => (x, 1),
            (0, _) => (y, 2),
            _ => (y, 3),
        };
        let first_phase = if target < a { 0 } else { 2 };
        let last_phase = if target < b { 3 } else { 1 };
        let forwards = |rounds: u64, phase: u64| 2 * rounds + first_phase - phase;
        let backwards = |rounds: u64, phase: u64| 2 * (turn - rounds) + phase - last_phase;

        let place = self.inverse.place(level)?;
        let along_ring = (place.ring == self.target.ring).then(|| {
            let wrap = if self.target.rounds < place.rounds { turn } else { 0 };
            let rounds = self.target.rounds + wrap - place.rounds;
            forwards(rounds, phase).min(backwards(rounds, phase))
        });
        // (a, 0) is phase 3 of level 0, one operation from an odd phase and two from an even one.
        // (0, b) is phase 0 of level 0, and the other way about.
        let restarting = (self.target.ring == 0).then(|| {
            let (rounds, odd) = (self.target.rounds, phase % 2);
            (forwards(rounds, 3) + 2 - odd).min(backwards(rounds, 0) + 1 + odd)
        });
        along_ring.into_iter().chain(restarting).min()
    }
}
