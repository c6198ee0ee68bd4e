//! The best way on from any levels, by arithmetic. `docs/tables.md` has the argument.
//!
//! A *round* is a fill of a source pot (or a drop of the other) and then a pour from the source. It
//! adds the source's capacity to the total in both pots, modulo `a + b`. So repeated rounds take
//! the total around a *ring* of values: forwards from pot 1, and backwards from pot 2.
//!
//! A shortest sequence keeps some of the water, and then repeats rounds from one source. It keeps
//! all, pot 1's, pot 2's or none: with two sources, that makes eight ways to compare.

use core::hint::select_unpredictable;

use crate::Operation::{self, Drop, Fill, Pour};
use crate::Pot::{self, One, Two};
use crate::{Levels, Plan, Query};

/// The rank of a way that does not reach the target. Unlike `None`, it loses to any other without a
/// branch, which a mix of positions would mispredict.
const NEVER: u64 = u64::MAX;

/// How many rounds it takes to add the gcd of the capacities to the water in the pots.
#[derive(Clone, Copy)]
pub(crate) struct Inverse {
    pub(crate) gcd: u32,
    /// The pot that those rounds pour from.
    pub(crate) source: Pot,
    /// `rounds · source's capacity ≡ gcd (mod a + b)`.
    pub(crate) rounds: u32,
}

/// Where a number of litres lies. Locations add and subtract as the litres do.
#[derive(Clone, Copy)]
struct Location {
    /// The litres modulo the gcd, which no round changes.
    ring: u64,
    /// How far around that ring, from 0 to `a + b`. A round from pot 1 raises it by the gcd, and a
    /// round from pot 2 lowers it by as much.
    place: u64,
}

/// How a way begins: its first operation, and how many operations it takes besides its rounds.
type Opening = (Operation, u64);

/// The rings of one query.
#[derive(Clone, Copy)]
pub(crate) struct Rings {
    pub(crate) query: Query,
    pub(crate) inverse: Inverse,
}

impl Rings {
    /// The fewest operations from `levels` to the target, if any reach it.
    #[inline]
    pub(crate) fn distance(&self, levels: Levels) -> Option<u64> {
        if levels.holds(self.query.c()) {
            return Some(0);
        }
        Some(self.best_operation(levels)?.1)
    }

    /// The first operation of a shortest sequence, and the sequence's length. `None` if there is
    /// nothing to do, or nothing that helps.
    #[inline]
    pub(crate) fn best_operation(&self, levels: Levels) -> Option<(Operation, u64)> {
        let c = self.query.c();
        if levels.holds(c) {
            return None;
        }
        // These targets need no round: one operation reaches them, or nothing does.
        let is_the_total = c.checked_sub(levels.one) == Some(levels.two);
        if is_the_total || Plan::without_pouring(self.query).is_some() {
            let solves = |&it: &Operation| levels.after(it, self.query.capacities()).holds(c);
            return Some((Operation::ALL.into_iter().find(solves)?, 1));
        }
        let (one, two) = (self.locate(levels.one)?, self.locate(levels.two)?);
        let target = self.locate(c)?;
        let (less_one, less_two) = (self.minus(target, one), self.minus(target, two));
        let less_both = self.minus(less_one, two);

        // `docs/tables.md` has these four rows as a table, with each opening in full.
        let keep_all = self.better_way(less_both, (Pour(One), 1), (Pour(Two), 1));
        let keep_one = self.better_way(less_one, (Drop(Two), 2), (Fill(Two), 0));
        let keep_two = self.better_way(less_two, (Fill(One), 0), (Drop(One), 2));
        let keep_none = self.better_way(target, (Fill(One), 1), (Fill(Two), 1));

        let best = keep_all.min(keep_one).min(keep_two.min(keep_none));
        // The low bits of `NEVER` are the index of no operation.
        let operation = *Operation::ALL.get(best as usize % 8)?;
        Some((operation, (best / 8).checked_div(self.inverse.gcd.into())?))
    }

    /// The lower *rank* of the two ways to add the `missing` litres, by rounds from either pot.
    ///
    /// A rank is `8 · gcd · length + index of the first operation`. So the lowest is the shortest
    /// way, a tie goes to the earlier operation, and only the winner needs dividing by the gcd.
    #[inline]
    fn better_way(&self, missing: Location, from_one: Opening, from_two: Opening) -> u64 {
        let gcd = u64::from(self.inverse.gcd);
        let rank = |(first, extra): Opening, places: u64, capacity: u32| {
            // A target that fits in the source pot shows there a round earlier, beside a full pot.
            let saved = select_unpredictable(self.query.c() < capacity, gcd, 0);
            // This wraps only if no rounds add the missing litres, and then the rank is not used.
            let scaled_length = (2 * places + extra * gcd).wrapping_sub(2 * saved);
            scaled_length << 3 | first.index() as u64
        };
        let forwards = rank(from_one, missing.place, self.query.a());
        let backwards = rank(from_two, self.both() - missing.place, self.query.b());
        select_unpredictable(missing.ring == 0, forwards.min(backwards), NEVER)
    }

    /// Never `None`: the checked divisions only keep panics out of a device's program.
    #[inline]
    fn locate(&self, litres: u32) -> Option<Location> {
        let Inverse { gcd, source, rounds } = self.inverse;
        let place = (u64::from(litres) * u64::from(rounds)).checked_rem(self.both())?;
        let place = select_unpredictable(source == One, place, self.both() - place);
        Some(Location { ring: litres.checked_rem(gcd)?.into(), place })
    }

    /// Where the difference of two numbers of litres lies, with no division.
    #[inline]
    fn minus(&self, left: Location, right: Location) -> Location {
        let minus = |x: u64, y: u64, modulus| x + select_unpredictable(x < y, modulus, 0) - y;
        Location {
            ring: minus(left.ring, right.ring, self.inverse.gcd.into()),
            place: minus(left.place, right.place, self.both()),
        }
    }

    /// `a + b`.
    #[inline]
    fn both(&self) -> u64 {
        u64::from(self.query.a()) + u64::from(self.query.b())
    }
}
