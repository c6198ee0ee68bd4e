//! The rules that choose the `edge` suite. `tests/judge/edge.rs` plants faults of each sort.
//!
//! - Every query up to 4: depth-first search, pouring one way, a missing move, looking in one pot.
//! - Pairs along the rim: an array one short, state keys that collide, a short queue.
//! - The hardest query of each kind: wrong shortcuts, special cases and ties.
//! - Every length, capacity and target: short path buffers, and faults at a single value.
//!
//! The rules look at queries whose first pot is not the larger; mirroring adds the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::query;
use crate::formula::gcd;
use crate::judge::problem::Problem;
use crate::{MAX_TABLE_CAPACITY, Plan, Pot, Query};

/// The statement's example, and queries that have exposed faults in real solvers.
const KNOWN: [[u32; 3]; 4] = [[3, 5, 4], [6, 9, 5], [33, 100, 9], [70, 71, 30]];
/// Pairs along the rim of the domain, and a few of the sizes between.
const LANDMARKS: [[u32; 2]; 10] = [
    [1, 100],
    [2, 100],
    [3, 100],
    [25, 100],
    [98, 100],
    [99, 100],
    [100, 100],
    [7, 10],
    [17, 32],
    [63, 64],
];
/// Common factors that a test of parity, or of a few primes, would overlook.
pub(super) const FACTORS: [u32; 6] = [3, 4, 5, 7, 11, 13];

pub(super) fn queries() -> Vec<Query> {
    let candidates =
        Problem::Pots.queries_up_to(MAX_TABLE_CAPACITY).filter(|query| query.a() <= query.b());
    let mut by_len = BTreeMap::<_, Vec<_>>::new();
    candidates.for_each(|query| by_len.entry(len(query)).or_default().push(query));

    let mut chosen: Vec<Query> = Problem::Pots.queries_up_to(4).collect();
    chosen.extend(KNOWN.map(|[a, b, c]| query(a, b, c)));
    chosen.extend(LANDMARKS.into_iter().flat_map(|[a, b]| telling_targets(a, b)));
    chosen.extend(FACTORS.map(|factor| query(4 * factor, 7 * factor, 5 * factor + 2)));
    // Candidates come by length and then by size, so the last of each kind is its hardest.
    let mut hardest = BTreeMap::new();
    hardest.extend(by_len.values().flatten().map(|&query| (kind(query), query)));
    chosen.extend(hardest.into_values());
    cover_every_value(&mut chosen, &by_len);
    in_both_orders(chosen)
}

/// Sorted, with each query once.
pub(super) fn in_both_orders(chosen: impl IntoIterator<Item = Query>) -> Vec<Query> {
    let both_orders = chosen.into_iter().flat_map(|it| [it, query(it.b(), it.a(), it.c())]);
    both_orders.collect::<BTreeSet<_>>().into_iter().collect()
}

fn len(query: Query) -> Option<u64> {
    crate::solve(query).map(Plan::len)
}

/// The least and greatest targets, the smaller pot itself, and the hardest target from each pot.
fn telling_targets(a: u32, b: u32) -> impl Iterator<Item = Query> {
    [1, a, b - 1, b].map(|c| query(a, b, c)).into_iter().chain(hardest_targets(a, b))
}

/// For each pot, the target with the longest answer that starts by filling it.
pub(super) fn hardest_targets(a: u32, b: u32) -> impl Iterator<Item = Query> {
    let mut hardest = [None, None];
    for query in (1..=a.max(b)).map(|c| query(a, b, c)) {
        if let Some(plan) = crate::solve(query) {
            let of_pot = &mut hardest[plan.source() as usize];
            *of_pot = (*of_pot).max(Some((plan.len(), query)));
        }
    }
    hardest.into_iter().flatten().map(|(_, query)| query)
}

/// Queries of one kind take the same branches in a solver that reasons about the numbers.
fn kind(query: Query) -> impl Ord {
    let [a, b, c] = [query.a(), query.b(), query.c()];
    let gcd = gcd(query);
    let pots = (gcd == 1, gcd.is_multiple_of(2), gcd == a, a == b);
    let answer = crate::solve(query).map(|plan| {
        let is_tie = plan.len() + 1 == u64::from((a + b) / gcd);
        (plan.len().min(3), plan.source() == Pot::One, is_tie)
    });
    (pots, answer, c > a)
}

/// Adds queries until every length of answer, every capacity and every target occurs.
fn cover_every_value(chosen: &mut Vec<Query>, by_len: &BTreeMap<Option<u64>, Vec<Query>>) {
    // The longest answers leave the least choice, so they pick first.
    for (&wanted, candidates) in by_len.iter().rev() {
        if chosen.iter().all(|&query| len(query) != wanted) {
            chosen.extend(most_novel(chosen, candidates).or(candidates.last().copied()));
        }
    }
    for candidates in by_len.values() {
        while let Some(query) = most_novel(chosen, candidates) {
            chosen.push(query);
        }
    }
}

/// The candidate with the most capacities and targets that `chosen` lacks, if any has one.
fn most_novel(chosen: &[Query], candidates: &[Query]) -> Option<Query> {
    // A query covers two capacities but one target, so a target is worth twice as much.
    let mut capacities = [1; 101];
    let mut targets = [2; 101];
    for query in chosen {
        capacities[query.a() as usize] = 0;
        capacities[query.b() as usize] = 0;
        targets[query.c() as usize] = 0;
    }
    let novelty = |it: &Query| -> u8 {
        capacities[it.a() as usize] + capacities[it.b() as usize] + targets[it.c() as usize]
    };
    candidates.iter().copied().max_by_key(novelty).filter(|query| novelty(query) > 0)
}
