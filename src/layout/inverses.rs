//! The compact table: one byte `w` for each pair of pots, and the length by arithmetic.
//!
//! `w` is a number of rounds from the smaller pot that leaves the gcd in the pots:
//! `w·smaller ≡ gcd (mod a + b)`. It is a modular inverse that also carries the gcd. A target `c`
//! then takes `(w·c mod (a + b)) / gcd` rounds, and the other cycle takes the rest of the
//! `(a + b) / gcd` that make a full turn. The stored `w` is the least that has no factor in common
//! with the gcd, so that this division is exact only for a target that can be reached. For pots of
//! 6 and 9 it is 8: with 3, which also leaves the gcd, a target of 1 would seem possible.
//!
//! For `3 5 4` the byte is 3, and the gcd is 3·3 mod 8 = 1. Pot 1 takes 3·4 mod 8 = 4 rounds and
//! pot 2 takes 8 − 4 = 4, less one because the target fits in it: three rounds, six steps.

use crate::plan::Plan;
use crate::puzzle::{Levels, Pot, Query};

/// Pairs are ordered by the larger pot, so a table for smaller pots is a prefix.
#[inline]
pub(crate) fn index(Levels { one, two }: Levels) -> usize {
    let (smaller, larger) = (one.min(two), one.max(two));
    (larger * (larger - 1) / 2 + smaller - 1) as usize
}

#[inline]
pub(crate) fn decode(query: Query, byte: u8) -> Option<Plan> {
    if let Some(answer) = Plan::without_pouring(query) {
        return answer;
    }
    let (a, b, w) = (query.a(), query.b(), u32::from(byte));
    let gcd = (w * a.min(b)).checked_rem(a + b)?;
    let litres = (w * query.c()).checked_rem(a + b)?;
    let rounds = Levels { one: litres.checked_div(gcd)?, two: (a + b - litres) / gcd };
    let Levels { one, two } = rounds.seen_from(Pot::two_if(b < a));
    let plan = Plan::shorter_cycle(query, one.into(), two.into());
    plan.only_if(litres % gcd == 0)
}
