//! The rules that choose the `edge` suite where pots are large and the answer is only a count.
//! They are for the faults of `rules.rs`, and also for counts and sums that pass 16 bits, a missing
//! test of the target's size, and a result left from the case before. `tests/cli/pour1/edge.rs`
//! plants each.

use super::query;
use super::rules::{FACTORS, hardest_targets, in_both_orders};
use crate::Query;

const MAX: u32 = 40_000;

/// The statement's examples, the other problem's, and targets above both pots.
/// Many solvers hang on those, and each hang costs a timeout, so there are few.
const KNOWN: [[u32; 3]; 9] = [
    [2, 5, 3],
    [2, 3, 4],
    [3, 5, 4],
    [6, 9, 5],
    [3, 5, 8],
    [1, 1, MAX],
    [39_998, 39_999, MAX],
    [20_000, 30_000, MAX],
    [32_767, 32_769, 32_770],
];
/// Pairs along the rim of the domain, on both sides of 15 and 16 bits, and at the round sizes that
/// arrays are given.
const LANDMARKS: [[u32; 2]; 16] = [
    [1, MAX],
    [3, MAX],
    [20_000, MAX],
    [25_537, MAX],
    [30_000, MAX],
    [39_998, MAX],
    [39_999, MAX],
    [MAX, MAX],
    [2, 39_999],
    [32_767, 32_769],
    [7, 32_768],
    [17_711, 28_657],
    [9_999, 10_000],
    [1_000, 1_001],
    [100, 257],
    [7, 10],
];

pub(super) fn queries() -> Vec<Query> {
    // In order, these also put every sort of answer after every other, within one process.
    let tiny =
        (1..=4).flat_map(|b| (1..=b).flat_map(move |a| (1..=b + 1).map(move |c| query(a, b, c))));
    let landmarks = LANDMARKS.into_iter().flat_map(|[a, b]| {
        let plain = [1, a, a + 1, b - 1, b].into_iter().filter(move |&c| c <= b);
        plain.map(move |c| query(a, b, c)).chain(hardest_targets(a, b))
    });
    let factors = FACTORS
        .into_iter()
        .chain([997, 4_999])
        .flat_map(|factor| [5 * factor, 5 * factor + 2].map(|c| query(4 * factor, 7 * factor, c)));
    in_both_orders(
        tiny.chain(KNOWN.map(|[a, b, c]| query(a, b, c))).chain(landmarks).chain(factors),
    )
}
