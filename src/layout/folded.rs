//! The main table: a byte for each target, and an index from a pair of pots to its row.
//!
//! Dividing a query by the gcd of its pots, or swapping the pots, keeps the shape of its answer.
//! So only coprime pairs `smaller ≤ larger` have a row: one byte for each target `1..=larger`.
//!
//! | Item | Bits |
//! |---|---|
//! | Index key | `smaller << 8 \| larger`, before dividing |
//! | Index entry | `row offset << 14 \| ⌈2¹³ / gcd⌉`, as two `u16`s so that nothing is padded |
//! | Row byte | the length without its low bit (0 stands for 1) `\|` 1 if the larger pot is the source |
//!
//! For `10 6 8`, the key `6 << 8 | 10` gives the row of (3, 5) and the reciprocal of 2. Target
//! 8 / 2 = 4 has the byte 7: six steps, from the larger pot, which is pot 1 here.

use crate::plan::Plan;
use crate::puzzle::{Levels, Pot};

/// Fraction bits in the gcd's reciprocal, which lets a lookup multiply instead of divide.
pub(crate) const FRACTION_BITS: u32 = 13;
/// Where the row offset starts in an entry. The reciprocal of 1 takes one more bit than a fraction.
pub(crate) const OFFSET_SHIFT: u32 = FRACTION_BITS + 1;

/// An index entry, low half first.
pub(crate) type Entry = [u16; 2];

#[inline]
pub(crate) fn key(Levels { one, two }: Levels) -> u16 {
    (one.min(two) << 8 | one.max(two)) as u16
}

/// Everything about a pair of pots that does not depend on the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    capacities: Levels,
    offset: u32,
    reciprocal: u32,
    /// `(a + b) / gcd − 1`. Both cycles are equally long exactly when the shortest has this length.
    tie_len: u32,
}

impl Pair {
    #[inline]
    pub(crate) fn new(capacities: Levels, [low, high]: Entry) -> Self {
        let entry = u32::from(high) << 16 | u32::from(low);
        let reciprocal = entry % (1 << OFFSET_SHIFT);
        let reduced_sum = ((capacities.one + capacities.two) * reciprocal) >> FRACTION_BITS;
        Self { capacities, offset: entry >> OFFSET_SHIFT, reciprocal, tie_len: reduced_sum - 1 }
    }

    #[inline]
    pub(crate) fn decode(self, rows: &[u8], target: u32) -> Option<Plan> {
        let Levels { one, two } = self.capacities;
        if target.wrapping_sub(1) >= one.max(two) {
            return (target == 0).then_some(Plan::new(self.capacities, Pot::One, 0));
        }
        let scaled = target * self.reciprocal;
        let is_multiple_of_gcd = scaled % (1 << FRACTION_BITS) < self.reciprocal;
        // A target below the gcd reads the byte before its row, if any, and discards it.
        let index = (self.offset + (scaled >> FRACTION_BITS)).wrapping_sub(1);
        let byte = u32::from(*rows.get(index as usize)?);
        let len = (byte & !1).max(1);
        // A tie starts with pot 1 whichever pot is larger, so it is not mirrored.
        let mirrored = (one > two) & (len != self.tie_len);
        let plan = Plan::new(self.capacities, Pot::two_if((byte & 1 == 1) ^ mirrored), len.into());
        plan.only_if(is_multiple_of_gcd)
    }
}
