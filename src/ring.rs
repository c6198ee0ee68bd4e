//! The distance from any levels to the target, by arithmetic. `docs/tables.md` has the argument.
//!
//! The *rim* is the levels where a pot is empty or full. Repeating the rounds of a plan from there
//! walks a ring, two operations a round, and the rounds from the other pot walk it backwards. A
//! shortest sequence either follows the ring that it is on, or *restarts*: it makes one pot full
//! and the other empty, and goes on as a plan from empty pots would.
//!
//! With pot 1 as the source, a level `v` shows in up to four successive states, its *phases*:
//!
//! | Phase | 0 | 1 | 2 | 3 |
//! |---|---|---|---|---|
//! | Levels | `(v, b)` | `(v, 0)` | `(0, v)` | `(a, v)` |
//!
//! A state lies `2·rounds + phase` operations along its ring, where `rounds` is its level's.

use core::hint::select_unpredictable;

use crate::{Levels, Operation, Plan, Pot, Query};

/// The length of a way that does not reach the target. Unlike `None`, it loses to any other
/// without a branch, which a mix of positions would mispredict.
const NEVER: u64 = 1 << 60;

/// How many rounds it takes to add the gcd of the capacities to the water in the pots.
#[derive(Clone, Copy)]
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
pub(crate) struct Location {
    /// The level modulo the gcd, which no round changes. Ring 0 is the one that plans walk.
    pub(crate) ring: u32,
    /// The rounds from the inverse's source that lead here from the ring's lowest level.
    pub(crate) rounds: u64,
}

impl Inverse {
    /// Never `None`: the checked divisions only keep panics out of a device's program.
    #[inline]
    pub(crate) fn locate(self, level: u32) -> Option<Location> {
        let rounds = u64::from(level.checked_div(self.gcd)?) * u64::from(self.rounds);
        Some(Location { ring: level % self.gcd, rounds: rounds.checked_rem(self.turn)? })
    }
}

/// The rings of one query, and where its target lies.
#[derive(Clone, Copy)]
pub(crate) struct Rings {
    query: Query,
    inverse: Inverse,
    target: Location,
}

impl Rings {
    #[inline]
    pub(crate) fn new(query: Query, inverse: Inverse) -> Option<Self> {
        Some(Self { query, inverse, target: inverse.locate(query.c())? })
    }

    /// The fewest operations from `levels` to the target, if any reach it.
    #[inline]
    pub(crate) fn distance(&self, levels: Levels) -> Option<u64> {
        let is_part_full = |level: u32, capacity: u32| level.wrapping_sub(1) < capacity - 1;
        let is_inner =
            is_part_full(levels.one, self.query.a()) & is_part_full(levels.two, self.query.b());
        if is_inner && !levels.holds(self.query.c()) {
            return self.best_operation(levels).map(|(_, distance)| distance);
        }
        let distance = self.distance_from_rim(levels);
        (distance < NEVER).then_some(distance)
    }

    /// The first operation of a shortest sequence, and the sequence's length. `None` if there is
    /// nothing to do, or nothing that helps.
    pub(crate) fn best_operation(&self, levels: Levels) -> Option<(Operation, u64)> {
        if levels.holds(self.query.c()) {
            return None;
        }
        // With the operation's index in the low bits, the least number settles a tie as well.
        let mut best = u64::MAX;
        for operation in Operation::ALL {
            let on_rim = levels.after(operation, self.query.capacities());
            best = best.min(self.distance_from_rim(on_rim) << 3 | operation.index() as u64);
        }
        let (operation, rest) = (*Operation::ALL.get(best as usize % 8)?, best >> 3);
        (rest < NEVER).then_some((operation, 1 + rest))
    }

    /// The distance from levels that are on the rim or hold the target, or [`NEVER`].
    #[inline]
    fn distance_from_rim(&self, levels: Levels) -> u64 {
        if levels.holds(self.query.c()) {
            return 0;
        }
        if let Some(plan) = Plan::without_pouring(self.query) {
            return plan.map_or(NEVER, |_| 1);
        }
        let Levels { one: a, two: b } = self.query.capacities().seen_from(self.inverse.source);
        let Levels { one: x, two: y } = levels.seen_from(self.inverse.source);
        // The table of phases above, read from levels to phase.
        let is_in_source = (y == b) | (y == 0);
        let level = select_unpredictable(is_in_source, x, y);
        let phase = select_unpredictable(is_in_source, (y == 0).into(), 2 + u64::from(x == a));
        let Some(here) = self.inverse.locate(level) else { return NEVER };

        let wrap = select_unpredictable(self.target.rounds < here.rounds, self.inverse.turn, 0);
        let following = self.shorter_way(self.target.rounds + wrap - here.rounds, phase);
        // Odd phases are one operation from (a, 0) and two from (0, b), as phase 2 of level 0 is.
        // Even phases are the other way about, as its phase 1 is.
        let restarting = self.shorter_way(self.target.rounds, 1 + phase % 2);

        let following = select_unpredictable(self.target.ring == here.ring, following, NEVER);
        following.min(select_unpredictable(self.target.ring == 0, restarting, NEVER))
    }

    /// The distance along a ring from `phase` of some level to the target, which is `rounds` ahead.
    #[inline]
    fn shorter_way(&self, rounds: u64, phase: u64) -> u64 {
        let Levels { one: a, two: b } = self.query.capacities().seen_from(self.inverse.source);
        // The target has only the phases that keep it in a pot where it fits.
        let first_phase = if self.query.c() < a { 0 } else { 2 };
        let last_phase = if self.query.c() < b { 3 } else { 1 };
        // The arithmetic wraps only for a target on another ring, which the caller discards.
        let forwards = (2 * rounds + first_phase).wrapping_sub(phase);
        let backwards = (2 * (self.inverse.turn - rounds) + phase).wrapping_sub(last_phase);
        forwards.min(backwards)
    }
}
