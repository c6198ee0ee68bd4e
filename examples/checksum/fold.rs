//! The same checksums for the host and the devices.

use pots::{Levels, Operation, Plan, Position, Query};

/// Every valid query whose first pot holds `a` litres.
pub fn row(a: u32) -> impl Iterator<Item = Query> {
    (1..=100).flat_map(move |b| (1..=a.max(b)).filter_map(move |c| Query::new(a, b, c).ok()))
}

/// Folds each answer's length (0 if impossible) and its operations.
pub fn checksum(solve: impl Fn(Query) -> Option<Plan>) -> u32 {
    (1..=100).flat_map(row).map(solve).fold(0, |sum, plan| {
        let operations = plan.into_iter().flat_map(Plan::operations);
        let sum = add(sum, plan.map_or(0, Plan::len) as u32);
        operations.fold(sum, |sum, operation| add(sum, operation.index() as u32))
    })
}

/// For every seventh query of a [`row`], a position on the rim and one that is seldom on it.
pub fn positions(a: u32) -> impl Iterator<Item = Position> {
    row(a).step_by(7).zip(0..).flat_map(move |(query, n)| {
        let (one, two) = (n % (a + 1), n / 2 % (query.b() + 1));
        [two, n % 2 * query.b()]
            .into_iter()
            .flat_map(move |two| Position::new(query, Levels { one, two }))
    })
}

/// Folds the hint and the steps left for all [`positions`], and for pots that need all 32 bits.
pub fn positions_checksum(advise: impl Fn(Position) -> Option<(Operation, u64)>) -> u32 {
    let large = (1..=1000).flat_map(|n| {
        let query = Query::new(u32::MAX - n, u32::MAX - n * n, u32::MAX / n)?;
        Position::new(query, Levels { one: query.a() / n, two: n / 2 })
    });
    (1..=100).flat_map(positions).chain(large).map(advise).fold(0, |sum, advice| {
        let (hint, left) = advice.map_or((6, 0), |(hint, left)| (hint.index() as u32, left));
        [hint, left as u32, (left >> 32) as u32].into_iter().fold(sum, add)
    })
}

fn add(sum: u32, value: u32) -> u32 {
    sum.wrapping_mul(31).wrapping_add(value)
}
