//! What a process is allowed.

use std::iter::Sum;
use std::ops::Add;
use std::time::Duration;

use super::Harness;
use crate::Query;

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// How long we wait for its next whole answer, or for its end.
    pub(super) wait: Duration,
    /// How much it may print.
    pub(super) bytes: u64,
}

/// What some processes took in all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub(super) time: Duration,
    pub(super) bytes: u64,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { time: self.time + other.time, bytes: self.bytes + other.bytes }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Self::add)
    }
}

impl Harness<'_> {
    /// The problem's own limit on output, and `wait`.
    pub(super) fn allowance(&self, queries: &[Query], wait: Duration) -> Allowance {
        // UTF-16 takes two bytes for a character, and two for its mark.
        let bytes = 2 * (self.problem.output_limit(queries) + 1);
        Allowance { wait, bytes }
    }

    /// Two queries can work between two answers, so a batch gets twice the timeout. A solver that
    /// prints only at its end takes longer, so it also gets twice the known `cost` of the queries.
    pub(super) fn allowance_of_batch(&self, queries: &[Query], cost: Cost) -> Allowance {
        let plain = self.allowance(queries, 2 * self.timeout);
        Allowance { wait: plain.wait + 2 * cost.time, bytes: plain.bytes + 2 * cost.bytes }
    }
}
