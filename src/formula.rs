//! The answers that the search would find, for any capacities and with no table.
//!
//! Each function takes O(log min(a, b)) time. A program that calls only these links no table:
//!
//! ```
//! use pots::{Operation, Position, Pot, Query, formula};
//!
//! let position = Position::start(Query::new(3, 5, 4)?).after(Operation::Fill(Pot::Two));
//! assert_eq!(formula::steps_left(position), Some(5));
//! assert_eq!(formula::hint(position), Some(Operation::Pour(Pot::Two)));
//! assert!(formula::steps(position).eq(position.steps()));
//! # Ok::<(), pots::Error>(())
//! ```

use crate::division::divide;
use crate::ring::{Inverse, Rings};
use crate::{Hints, Levels, Operation, Plan, Position, Pot, Query};

/// The shortest plan, or `None` if the target cannot be reached.
///
/// ```
/// let query = pots::Query::new(u32::MAX, u32::MAX - 1, u32::MAX / 2)?;
/// assert_eq!(pots::formula::solve(query).map(|plan| plan.len()), Some(8_589_934_586));
/// # Ok::<(), pots::Error>(())
/// ```
#[must_use]
pub fn solve(query: Query) -> Option<Plan> {
    if let Some(answer) = Plan::without_pouring(query) {
        return answer;
    }
    let (Inverse { gcd, source, rounds }, turn) = inverse_and_turn(query);
    // Neither divisor is ever 0: the checks only keep panics out of a device's program.
    let gcds = query.c().checked_div(gcd)?;
    if gcds * gcd != query.c() {
        return None;
    }
    let (_, this_way) = divide(u64::from(gcds) * u64::from(rounds), turn)?;
    let other_way = turn - this_way;
    Some(match source {
        Pot::One => Plan::shorter_cycle(query, this_way, other_way),
        Pot::Two => Plan::shorter_cycle(query, other_way, this_way),
    })
}

/// [`Position::steps_left`], with no table.
#[must_use]
pub fn steps_left(position: Position) -> Option<u64> {
    rings(position.query()).distance(position.levels())
}

/// [`Position::hint`], with no table.
#[must_use]
pub fn hint(position: Position) -> Option<Operation> {
    Some(rings(position.query()).best_operation(position.levels())?.0)
}

/// [`Position::steps`], with no table.
pub fn steps(position: Position) -> Hints {
    Hints::new(position, rings(position.query()))
}

fn rings(query: Query) -> Rings {
    Rings { query, inverse: inverse(query) }
}

pub(crate) fn inverse(query: Query) -> Inverse {
    inverse_and_turn(query).0
}

/// The inverse, and a full *turn*: the `(a + b) / gcd` rounds that bring a total back to itself.
///
/// This is Euclid's algorithm, keeping for each remainder the rounds that leave it in the pots. One
/// round from either pot leaves its capacity, and the source pot alternates from there.
fn inverse_and_turn(query: Query) -> (Inverse, u64) {
    let Levels { one: mut gcd, two: mut remainder } = query.capacities();
    let (mut rounds, mut next_rounds) = (1_u64, 1_u64);
    let mut source = Pot::One;
    while let Some(quotient) = gcd.checked_div(remainder) {
        (gcd, remainder) = (remainder, gcd % remainder);
        (rounds, next_rounds) = (next_rounds, rounds + u64::from(quotient) * next_rounds);
        source = source.other();
    }
    // The rounds that leave 0 are a full turn. `rounds` is at most half of one, so below 2³².
    (Inverse { gcd, source, rounds: rounds as u32 }, next_rounds)
}

/// The greatest common divisor of the capacities. From empty pots every level is a multiple of it.
#[cfg(feature = "std")]
pub(crate) fn gcd(query: Query) -> u32 {
    inverse(query).gcd
}
