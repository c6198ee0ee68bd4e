//! An answer as (source pot, length), and its decoding into operations.
//!
//! Every shortest sequence repeats one round: fill the source pot (or drop the other, if that one
//! is full), then pour from the source. With capacities `s` and `t`, a round adds `s` litres or
//! removes `t`, so after `n` rounds the pots together hold `n·s mod (s + t)`. That total is all
//! the state that decoding needs. Lengths are even, or 1; with pots up to 100 the longest is 196.

use core::hint::select_unpredictable;
use core::iter::FusedIterator;

use crate::puzzle::{Levels, Operation, Pot, Query};

/// A shortest sequence of operations, decoded on demand.
///
/// It iterates over its [`operations`](Self::operations). It displays as the puzzle's output, less
/// the last newline; a width or a precision applies to each line.
///
/// ```
/// use pots::{Levels, Operation, Pot, Query};
///
/// let plan = pots::solve(Query::new(3, 5, 4)?).expect("4 litres can be measured");
/// assert_eq!(plan.len(), 6);
/// assert_eq!(plan.operations().next(), Some(Operation::Fill(Pot::Two)));
/// assert_eq!(plan.steps().last().unwrap().levels, Levels { one: 3, two: 4 });
/// assert!(plan.to_string().starts_with("6\nFILL(2)\nPOUR(2,1)\n"));
/// # Ok::<(), pots::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    capacities: Levels,
    source: Pot,
    len: u64,
}

impl Plan {
    #[inline]
    pub(crate) const fn new(capacities: Levels, source: Pot, len: u64) -> Self {
        Self { capacities, source, len }
    }

    /// The answer when the target shows without pouring: 0, a capacity, or more than either pot
    /// holds. `None` when there is work to do.
    #[inline]
    pub(crate) fn without_pouring(query: Query) -> Option<Option<Self>> {
        let (a, b, c) = (query.a(), query.b(), query.c());
        if c > a.max(b) {
            Some(None)
        } else if c == 0 || c == a || c == b {
            let source = Pot::two_if(c == b && c != a);
            Some(Some(Self::new(query.capacities(), source, u64::from(c != 0))))
        } else {
            None
        }
    }

    /// The shorter cycle to a target that needs pouring, given the rounds after which each source
    /// pot brings the total to the target.
    #[inline]
    pub(crate) fn shorter_cycle(query: Query, rounds_from_one: u64, rounds_from_two: u64) -> Self {
        // A target that fits in the source pot shows there a round earlier, beside a full pot.
        let from_one = rounds_from_one.wrapping_sub(u64::from(query.c() < query.a()));
        let from_two = rounds_from_two.wrapping_sub(u64::from(query.c() < query.b()));
        // The arithmetic wraps only for a plan that the caller goes on to discard.
        let len = from_one.min(from_two).wrapping_mul(2);
        Self::new(query.capacities(), Pot::two_if(from_two < from_one), len)
    }

    /// `then_some`, in a shape that compiles to no branch: a mix of possible and impossible queries
    /// would mispredict one.
    #[inline]
    pub(crate) fn only_if(self, reachable: bool) -> Option<Self> {
        let mut answer = Some(self);
        if !reachable {
            answer = None;
        }
        answer
    }

    /// The number of operations.
    #[inline]
    #[must_use]
    pub const fn len(self) -> u64 {
        self.len
    }

    /// Whether there is nothing to do, which is so only for a target of 0.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The pot that is filled and poured from; pot 1 in an empty plan.
    #[inline]
    #[must_use]
    pub const fn source(self) -> Pot {
        self.source
    }

    /// The operations, in order.
    #[inline]
    pub const fn operations(self) -> Operations {
        Operations(self.steps())
    }

    /// The operations, each with the levels that it leaves.
    #[inline]
    pub const fn steps(self) -> Steps {
        let Levels { one: source_capacity, two: other_capacity } =
            self.capacities.seen_from(self.source);
        Steps {
            source: self.source,
            source_capacity,
            other_capacity,
            total: 0,
            taken: 0,
            len: self.len,
        }
    }
}

impl IntoIterator for Plan {
    type Item = Operation;
    type IntoIter = Operations;

    #[inline]
    fn into_iter(self) -> Operations {
        self.operations()
    }
}

/// An operation and the levels that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// What is done.
    pub operation: Operation,
    /// What the pots hold afterwards.
    pub levels: Levels,
}

/// The iterator of [`Plan::steps`]. `nth`, `skip`, `last` and `count` take constant time.
///
/// Where `usize` is too narrow for the steps that are left, `count` gives `usize::MAX`.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Steps {
    source: Pot,
    source_capacity: u32,
    other_capacity: u32,
    /// The litres in both pots together.
    total: u64,
    /// The steps that are behind. It is odd exactly when a pour comes next.
    taken: u64,
    len: u64,
}

impl Steps {
    /// `len` steps from `levels`, where a pot is empty or full. They repeat the round that `first`
    /// is a part of.
    pub(crate) fn along_ring(
        capacities: Levels,
        levels: Levels,
        first: Operation,
        len: u64,
    ) -> Self {
        let (source, taken) = match first {
            Operation::Fill(source) => (source, 0),
            Operation::Drop(other) => (other.other(), 0),
            Operation::Pour(source) => (source, 1),
        };
        let total = u64::from(levels.one) + u64::from(levels.two);
        Self { total, taken, ..Plan::new(capacities, source, taken + len).steps() }
    }

    /// Changes the total as the next round does. Returns whether that fills rather than drops.
    #[inline]
    pub(crate) fn open_round(&mut self) -> bool {
        let (source, other) = (u64::from(self.source_capacity), u64::from(self.other_capacity));
        let fills = self.total < other;
        self.total =
            select_unpredictable(fills, self.total + source, self.total.wrapping_sub(other));
        fills
    }

    /// Skips ahead until `taken` steps are behind, or to the end if there are fewer.
    pub(crate) fn skip_to(&mut self, taken: u64) {
        let taken = taken.max(self.taken).min(self.len);
        // A fill adds the source's capacity to the total, and a drop takes away the other's, which
        // is the same modulo their sum. Each round has one of the two, as its first step.
        let rounds = taken.div_ceil(2) - self.taken.div_ceil(2);
        let total = u128::from(self.total) + u128::from(rounds) * u128::from(self.source_capacity);
        let both = u128::from(self.source_capacity) + u128::from(self.other_capacity);
        self.total = total.checked_rem(both).unwrap_or(0) as u64;
        self.taken = taken;
    }
}

impl Iterator for Steps {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if self.taken == self.len {
            return None;
        }
        self.taken += 1;
        let before = self.total;
        let (operation, in_other) = if self.taken.is_multiple_of(2) {
            (Operation::Pour(self.source), before.min(self.other_capacity.into()))
        } else if self.open_round() {
            (Operation::Fill(self.source), before)
        } else {
            (Operation::Drop(self.source.other()), 0)
        };
        let levels = Levels { one: (self.total - in_other) as u32, two: in_other as u32 };
        Some(Step { operation, levels: levels.seen_from(self.source) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.len - self.taken).ok();
        (left.unwrap_or(usize::MAX), left)
    }

    fn nth(&mut self, n: usize) -> Option<Step> {
        self.skip_to(self.taken.saturating_add(n as u64));
        self.next()
    }

    fn last(mut self) -> Option<Step> {
        self.skip_to(self.len.saturating_sub(1));
        self.next()
    }

    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Steps {}

/// The iterator of [`Plan::operations`]. It skips and counts as [`Steps`] does.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Operations(Steps);

impl Iterator for Operations {
    type Item = Operation;

    #[inline]
    fn next(&mut self) -> Option<Operation> {
        self.0.next().map(|step| step.operation)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn nth(&mut self, n: usize) -> Option<Operation> {
        self.0.nth(n).map(|step| step.operation)
    }

    fn last(self) -> Option<Operation> {
        self.0.last().map(|step| step.operation)
    }

    fn count(self) -> usize {
        self.0.count()
    }
}

impl FusedIterator for Operations {}
