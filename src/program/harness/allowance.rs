//! What a process is allowed.

use std::iter::Sum;
use std::time::Duration;

use super::Harness;
use crate::Query;

#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    /// How long it may go without printing a further answer. A process with one query must also
    /// have ended by then.
    pub(super) patience: Duration,
    /// How much it may print.
    pub(super) bytes: u64,
}

/// What some queries were seen to take.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Need {
    pub(super) time: Duration,
    pub(super) bytes: u64,
}

impl Sum for Need {
    fn sum<I: Iterator<Item = Self>>(needs: I) -> Self {
        needs.fold(Self::default(), |total, need| Self {
            time: total.time + need.time,
            bytes: total.bytes + need.bytes,
        })
    }
}

impl Harness<'_> {
    /// The problem's own limit on output, and `patience`.
    pub(super) fn allowance(&self, queries: &[Query], patience: Duration) -> Allowance {
        // UTF-16 takes two bytes for a character, and two for its mark.
        let bytes = 2 * (self.problem.output_limit(queries) + 1);
        Allowance { patience, bytes }
    }

    /// A batch gets twice the timeout, so that a stall which would fail no query fails no batch. A
    /// solver that prints only at its end takes longer, so it also gets twice its known `need`.
    pub(super) fn allowance_of_batch(&self, queries: &[Query], need: Need) -> Allowance {
        let plain = self.allowance(queries, 2 * self.timeout);
        Allowance { patience: plain.patience + 2 * need.time, bytes: plain.bytes + 2 * need.bytes }
    }
}
