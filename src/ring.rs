//! The best way on from any levels, by arithmetic. `docs/tables.md` has the argument.
//!
//! A *round* is a fill of a source pot (or a drop of the other) and then a pour from the source. It
//! adds the source's capacity to the total in both pots, modulo `a + b`. So repeated rounds take
//! the total around a *ring* of values: forwards from pot 1, and backwards from pot 2.
//!
//! A shortest sequence keeps some of the water, and then repeats rounds from one source. It keeps
//! all, pot 1's, pot 2's or none: with two sources, that makes eight ways to compare.
//!
//! For `3 5 4` from levels 3,2 the best keeps pot 2's 2 litres. Two rounds from pot 2 make that 4
//! (mod 8), less one because 4 fits in it. After `DROP(1)` and `POUR(2,1)`, that is four steps.

use core::hint::select_unpredictable;

use crate::Operation::{self, Drop, Fill, Pour};
use crate::Pot::{self, One, Two};
use crate::division::divide;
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

/// Where a number of litres lies.
#[derive(Clone, Copy)]
struct Location {
    /// The litres modulo the gcd, which no round changes.
    ring: u64,
    /// How far around that ring, from 0 to `a + b`. A round from pot 1 raises it by the gcd, and a
    /// round from pot 2 lowers it by as much.
    place: u64,
}

/// Where 0 litres lie.
const EMPTY: Location = Location { ring: 0, place: 0 };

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
        let Levels { one, two } = levels;
        // A pot's rounds can start at once if it is empty or the other is full.
        let one_starts = (one == 0) | (two == self.query.b());
        let two_starts = (two == 0) | (one == self.query.a());
        match one.checked_add(two) {
            Some(total) if (one_starts | two_starts) && self.needs_rounds(levels) => {
                self.distance_in_play(total, one_starts)
            }
            _ => Some(self.best_operation(levels)?.1),
        }
    }

    /// A shortcut for where a pot is empty or full, as play leaves them. Keeping one pot's water is
    /// then no different from keeping all or none, so four ways are left.
    ///
    /// Say that pot 1's rounds can start at once, from `(0, y)` or `(x, b)`. To keep all the water,
    /// pot 2's rounds need a pour first. To keep none, pot 2's need no extra operation, because pot
    /// 1 is already empty or pot 2 already full, and pot 1's need one. Otherwise swap the pots.
    #[inline]
    fn distance_in_play(&self, total: u32, one_starts: bool) -> Option<u64> {
        let (all, target) = (self.locate(total)?, self.locate(self.query.c())?);
        // Only lengths are wanted, so any operation will do in an opening.
        let opening = |takes_an_operation: bool| (Fill(One), u64::from(takes_an_operation));
        let keep_all = self.better_way(all, target, opening(!one_starts), opening(one_starts));
        let keep_none = self.better_way(EMPTY, target, opening(one_starts), opening(!one_starts));
        Some(self.unrank(keep_all.min(keep_none))?.1)
    }

    /// The first operation of a shortest sequence, and the sequence's length. `None` if there is
    /// nothing to do, or nothing that helps.
    #[inline]
    pub(crate) fn best_operation(&self, levels: Levels) -> Option<(Operation, u64)> {
        let c = self.query.c();
        if levels.holds(c) {
            return None;
        }
        if !self.needs_rounds(levels) {
            let solves = |&it: &Operation| levels.after(it, self.query.capacities()).holds(c);
            return Some((Operation::ALL.into_iter().find(solves)?, 1));
        }
        let (one, two) = (self.locate(levels.one)?, self.locate(levels.two)?);
        let (all, target) = (self.add(one, two), self.locate(c)?);
        // `docs/tables.md` spells out each of these openings.
        let keep_all = self.better_way(all, target, (Pour(One), 1), (Pour(Two), 1));
        let keep_one = self.better_way(one, target, (Drop(Two), 2), (Fill(Two), 0));
        let keep_two = self.better_way(two, target, (Fill(One), 0), (Drop(One), 2));
        let keep_none = self.better_way(EMPTY, target, (Fill(One), 1), (Fill(Two), 1));
        self.unrank(keep_all.min(keep_one).min(keep_two).min(keep_none))
    }

    /// False for a target that is 0, a capacity, all the water, or too much for either pot. One
    /// operation reaches such a target, or nothing does.
    #[inline]
    fn needs_rounds(&self, levels: Levels) -> bool {
        let is_the_total = self.query.c().checked_sub(levels.one) == Some(levels.two);
        !is_the_total && Plan::without_pouring(self.query).is_none()
    }

    /// The lower *rank* of the two ways from the `kept` litres to the target, one for each source.
    ///
    /// A rank is `8 · gcd · length + index of the first operation`. So the lowest is the shortest
    /// way, a tie goes to the earlier operation, and only the winner needs dividing by the gcd.
    #[inline]
    fn better_way(
        &self,
        kept: Location,
        target: Location,
        from_one: Opening,
        from_two: Opening,
    ) -> u64 {
        let gcd = u64::from(self.inverse.gcd);
        let rank = |(first, extra): Opening, places: u64, capacity: u32| {
            // A target that fits in the source pot shows there a round earlier, beside a full pot.
            let saved = select_unpredictable(self.query.c() < capacity, gcd, 0);
            // This wraps only for a target on another ring, and then the rank is not used.
            let scaled_length = (2 * places + extra * gcd).wrapping_sub(2 * saved);
            scaled_length << 3 | first.index() as u64
        };
        let wrap = select_unpredictable(target.place < kept.place, self.both(), 0);
        let ahead = target.place + wrap - kept.place;
        let forwards = rank(from_one, ahead, self.query.a());
        let backwards = rank(from_two, self.both() - ahead, self.query.b());
        select_unpredictable(kept.ring == target.ring, forwards.min(backwards), NEVER)
    }

    /// The first operation and the length that make up `rank`.
    #[inline]
    fn unrank(&self, rank: u64) -> Option<(Operation, u64)> {
        // The low bits of `NEVER` are the index of no operation.
        let first = *Operation::ALL.get(rank as usize % 8)?;
        let (length, _) = divide(rank / 8, self.inverse.gcd.into())?;
        Some((first, length))
    }

    /// Never `None`: the checked divisions only keep panics out of a device's program.
    #[inline]
    fn locate(&self, litres: u32) -> Option<Location> {
        let Inverse { gcd, source, rounds } = self.inverse;
        let ring = litres.checked_rem(gcd)?.into();
        let (_, place) = divide(u64::from(litres) * u64::from(rounds), self.both())?;
        let place = select_unpredictable(source == One, place, self.both() - place);
        Some(Location { ring, place })
    }

    /// Where the sum of two levels lies. This takes no division, and the sum may pass 32 bits.
    #[inline]
    fn add(&self, one: Location, two: Location) -> Location {
        let reduce = |sum: u64, modulus| sum - select_unpredictable(sum < modulus, 0, modulus);
        Location {
            ring: reduce(one.ring + two.ring, self.inverse.gcd.into()),
            place: reduce(one.place + two.place, self.both()),
        }
    }

    /// `a + b`.
    #[inline]
    fn both(&self) -> u64 {
        u64::from(self.query.a()) + u64::from(self.query.b())
    }
}
