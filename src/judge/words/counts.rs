//! How a solver's wrong counts stand to the right ones, such as always 1 too low.

use crate::formula::gcd;
use crate::text::off_by;
use crate::{Plan, Query};

/// A wrong count, for a query that has a solution.
#[derive(Clone, Copy)]
struct Miss {
    query: Query,
    said: i128,
    right: i128,
}

impl Miss {
    fn excess(self) -> i128 {
        self.said - self.right
    }
}

/// A way in which every wrong count might be wrong.
struct Relation {
    holds: fn(Miss) -> bool,
    /// They complete "a wrong count is always".
    words: &'static str,
}

/// The most telling come first.
const RELATIONS: [Relation; 5] = [
    Relation {
        holds: |miss| miss.said * 2 == miss.right,
        words: "half the steps, as if it counted only the pours",
    },
    Relation {
        holds: |miss| {
            miss.said == (miss.right as u16).into() || miss.said == (miss.right as i16).into()
        },
        words: "the right one, cut to 16 bits",
    },
    Relation {
        holds: |miss| miss.said == steps_the_other_way(miss.query, miss.right),
        words: "what starting from the other pot takes, as if it poured one way only",
    },
    Relation { holds: |miss| miss.said < miss.right, words: "too low" },
    Relation { holds: |miss| miss.said > miss.right, words: "too high" },
];

#[derive(Default)]
pub(super) struct WrongCounts {
    first: Option<Miss>,
    /// Whether some wrong count was another number than the first.
    has_other_count: bool,
    /// Whether some wrong count was off by another amount than the first.
    has_other_excess: bool,
    /// For each of the [`RELATIONS`], whether some wrong count does not fit it.
    is_ruled_out: [bool; RELATIONS.len()],
}

impl WrongCounts {
    pub(super) fn add(&mut self, query: Query, said: i128) {
        // A count where there is no solution, such as 999, is neither too high nor too low.
        let Some(right) = crate::solve(query).map(Plan::len) else {
            self.has_other_excess = true;
            self.is_ruled_out.fill(true);
            return;
        };
        let miss = Miss { query, said, right: right.into() };
        let first = *self.first.get_or_insert(miss);
        self.has_other_count |= miss.said != first.said;
        self.has_other_excess |= miss.excess() != first.excess();
        for (is_ruled_out, relation) in self.is_ruled_out.iter_mut().zip(&RELATIONS) {
            *is_ruled_out = *is_ruled_out || !(relation.holds)(miss);
        }
    }

    /// Completes "a wrong count is always".
    pub(super) fn habit(&self) -> Option<String> {
        // One number again and again could be a constant or an offset, so that is no habit.
        let excess = self.first.filter(|_| self.has_other_count)?.excess();
        // Counts that are all 65,536 too low have been cut to 16 bits, which says more.
        if !self.has_other_excess && excess != -(1 << 16) {
            return Some(off_by(excess));
        }
        let fitting = self.is_ruled_out.iter().position(|is_ruled_out| !is_ruled_out)?;
        Some(RELATIONS[fitting].words.into())
    }
}

/// For `3 5 4` the shortest answer has 6 steps, and pouring from the other pot takes 8.
fn steps_the_other_way(query: Query, shortest: i128) -> i128 {
    let [a, b, c, gcd] = [query.a(), query.b(), query.c(), gcd(query)].map(i128::from);
    match shortest {
        1 if a == b => 1,
        // The target is one pot's capacity, so the other is poured in until that is full.
        1 => 2 * (1 + (c - 1) / (a + b - c)),
        // The two ways together make a full turn, less a round for each pot that the target fits in.
        _ => 2 * ((a + b) / gcd - i128::from(c < a) - i128::from(c < b)) - shortest,
    }
}
