//! Its `edge` must catch each planted fault, whichever pot it affects.

use crate::oracle::gcd;

type Query = [u32; 3];

/// The steps of pouring from the first pot until `is_done` holds for the levels, as POUR1's solvers
/// count them. `None` if that never ends.
fn pour([a, b, _]: Query, is_done: impl Fn(u32, u32) -> bool) -> Option<i64> {
    let mut from = a;
    let mut to = 0;
    let mut steps = 1;
    while !is_done(from, to) {
        (from, to) = match from.min(b - to) {
            _ if to == b => (from, 0),
            0 => (a, to),
            moved => (from - moved, to + moved),
        };
        steps += 1;
        if steps > 4 * i64::from(a + b) {
            return None;
        }
    }
    Some(steps)
}

fn one_way(query: Query) -> Option<i64> {
    pour(query, |from, to| from == query[2] || to == query[2])
}

fn both_ways([a, b, c]: Query, way: impl Fn(Query) -> Option<i64>) -> Option<i64> {
    Some(way([a, b, c])?.min(way([b, a, c])?))
}

fn is_possible([a, b, c]: Query) -> bool {
    c <= a.max(b) && c % gcd(a, b) == 0
}

/// A solver with this test for a solution.
fn guarded(query: Query, is_possible: bool) -> Option<i64> {
    if is_possible { both_ways(query, one_way) } else { Some(-1) }
}

fn right(query: Query) -> Option<i64> {
    guarded(query, is_possible(query))
}

/// A solver that knows which queries have a solution, and counts those so.
fn counting(query: Query, count: impl Fn(Query) -> Option<i64>) -> Option<i64> {
    if is_possible(query) { count(query) } else { Some(-1) }
}

fn wrong_if(query: Query, is_wrong: bool) -> Option<i64> {
    right(query).filter(|_| !is_wrong)
}

#[test]
fn faults_in_one_case() {
    type Fault = (&'static str, fn(Query) -> Option<i64>);
    let faults: [Fault; 24] = [
        ("no test of the size", |q @ [a, b, c]| guarded(q, c % gcd(a, b) == 0)),
        ("up to the sum", |q @ [a, b, c]| guarded(q, c <= a + b && c % gcd(a, b) == 0)),
        ("above either pot", |q @ [a, b, c]| guarded(q, is_possible(q) && c <= a.min(b))),
        ("above pot 1", |q @ [a, _, c]| guarded(q, is_possible(q) && c <= a)),
        ("the larger pot itself", |q @ [a, b, c]| guarded(q, is_possible(q) && c < a.max(b))),
        ("a pot's size takes two", |q| counting(q, |q| right(q).map(|it| it.max(2)))),
        ("equal pots", |q @ [a, b, _]| guarded(q, is_possible(q) && a != b)),
        ("parity", |q @ [a, b, c]| guarded(q, c <= a.max(b) && c % gcd(gcd(a, b), 2) == 0)),
        ("small primes", |q @ [a, b, c]| {
            guarded(q, c <= a.max(b) && c % gcd(gcd(a, b), 30_030) == 0)
        }),
        ("any common factor", |q @ [a, b, _]| guarded(q, is_possible(q) && gcd(a, b) == 1)),
        ("one way", |q| counting(q, one_way)),
        ("from the larger", |q| counting(q, |[a, b, c]| one_way([a.max(b), a.min(b), c]))),
        ("from the smaller", |q| counting(q, |[a, b, c]| one_way([a.min(b), a.max(b), c]))),
        ("watches the source", |q| {
            counting(q, |q| both_ways(q, |q| pour(q, |it, _| it == q[2]).or(Some(1 << 30))))
        }),
        ("watches the other", |q| {
            counting(q, |q| both_ways(q, |q| pour(q, |_, it| it == q[2]).or(Some(1 << 30))))
        }),
        ("a signed 16-bit count", |q| right(q).map(|it| (it as i16).into())),
        ("an unsigned 16-bit count", |q| counting(q, |q| right(q).map(|it| (it as u16).into()))),
        ("each way in 16 bits", |q| {
            counting(q, |q| both_ways(q, |q| one_way(q).map(|it| (it as u16).into())))
        }),
        ("a signed 16-bit pot", |q| wrong_if(q, q[0] > 32_767 && is_possible(q))),
        ("a 16-bit sum", |q| wrong_if(q, q[0] + q[1] > 65_535 && right(q) > Some(1))),
        ("gives up near the longest", |q| wrong_if(q, right(q) >= Some(79_996))),
        ("an array of 40000 pots", |q| wrong_if(q, q[0] == 40_000 && right(q) > Some(1))),
        ("an array of 40000 targets", |q| wrong_if(q, q[2] == 40_000 && is_possible(q))),
        ("an array as long as the pots", |q @ [a, b, c]| {
            wrong_if(q, c == a.max(b) + 1 && a > 30_000)
        }),
    ];
    let edge = super::cases("");
    let is_caught = |(_, solve): &Fault| {
        edge.iter().any(|&it| solve(it) != right(it))
            && edge.iter().any(|&it @ [a, b, c]| solve([b, a, c]) != right(it))
    };
    let missed = Vec::from_iter(faults.iter().filter(|it| !is_caught(it)).map(|it| it.0));
    assert!(missed.is_empty(), "edge misses {missed:?}");

    let ours = super::sh("pots cases --problem pour1 | pots --problem pour1").output();
    assert!(ours.lines().map(|it| it.parse().ok()).eq(edge.into_iter().map(right)));
}

/// A result left over from the case before, or a `return` in one branch, shows only if that branch
/// is followed by the right sort of case within one process.
#[test]
fn every_sort_of_case_follows_every_other() {
    let sort = |query @ [a, b, c]: Query| match right(query) {
        _ if c > a.max(b) => "too large",
        Some(-1) => "not a multiple",
        Some(1) => "one step",
        _ => "poured",
    };
    let edge = super::cases("");
    let pairs = edge.chunks(100).flat_map(|input| input.windows(2));
    let seen = std::collections::BTreeSet::from_iter(pairs.map(|it| (sort(it[0]), sort(it[1]))));
    assert_eq!(seen.len(), 16, "{seen:?}");
}
