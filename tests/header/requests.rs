//! What a header is asked.

use crate::oracle;
use crate::probe::Request;

/// Each capacity at which a type is about to widen or just has, with the bytes of `pots_litres`
/// and of `pots_count`.
pub const WIDTH_EDGES: [(u32, u8, u8); 12] = [
    (1, 1, 1),
    (127, 1, 1),
    (128, 1, 2),
    (255, 1, 2),
    (256, 2, 2),
    (32_767, 2, 2),
    (32_768, 2, 4),
    (65_535, 2, 4),
    (65_536, 4, 4),
    (2_147_483_647, 4, 4),
    (2_147_483_648, 4, 8),
    (4_294_967_295, 4, 8),
];

/// All 671,650 queries.
pub fn every_query(operations_wanted: u32) -> Vec<Request> {
    oracle::domain().map(|query| Request::Solve { query, operations_wanted }).collect()
}

/// A query for each entry of the compact table, with its whole answer.
pub fn every_pair(max_capacity: u32) -> Vec<Request> {
    let pairs = oracle::pairs().filter(|&(a, b)| a <= b && b <= max_capacity);
    let query = |(a, b)| [a, b, b - oracle::gcd(a, b)];
    pairs.map(|pair| Request::Solve { query: query(pair), operations_wanted: u32::MAX }).collect()
}

/// A hint from every position of pots up to `largest`, for each target that fits and one more.
pub fn every_position(largest: u32) -> Vec<Request> {
    let mut requests = Vec::new();
    for (a, b) in oracle::pairs().filter(|&(a, b)| a.max(b) <= largest) {
        for (one, two) in (0..=a).flat_map(|one| (0..=b).map(move |two| (one, two))) {
            let hint = |c| Request::Hint { position: [a, b, c, one, two] };
            requests.extend((0..=a.max(b) + 1).map(hint));
        }
    }
    requests
}

/// The longest answers, every name, and `count` seeded calls of each function. The numbers lean
/// towards the limits, and some pass them.
pub fn samples(max_capacity: u32, count: usize) -> Vec<Request> {
    let mut requests = Vec::from_iter((0..8).map(|operation| Request::Name { operation }));
    let a = max_capacity;
    let b = (max_capacity - 1).max(1);
    // Enough to wrap a 16-bit counter.
    let operations_wanted = 70_000;
    for (a, b, c) in [(a, b, a / 2), (b, a, a / 2), (a, 1, a / 2), (1, a, a.div_ceil(2))] {
        requests.push(Request::Solve { query: [a, b, c], operations_wanted });
        let levels = [(0, 0), (a, b), (1, 1), (a - 1, b - 1)];
        requests.extend(levels.map(|(one, two)| Request::Hint { position: [a, b, c, one, two] }));
    }

    let widest = [255, 65_535, u32::MAX].into_iter().find(|&it| it >= max_capacity).unwrap();
    let mut random = fastrand::Rng::with_seed(max_capacity.into());
    let mut up_to = |limit: u32| match random.u8(..6) {
        0 => random.u32(..=limit.min(2)),
        1 | 2 => limit - random.u32(..=limit.min(2)),
        _ => random.u32(..=limit),
    };
    for index in 0..count {
        let a = up_to(max_capacity).max(1);
        let b = up_to(max_capacity).max(1);
        let mut position = [a, b, up_to(a.max(b)), up_to(a), up_to(b)];
        let mut query = [a, b, position[2]];
        requests.push(Request::Apply { position, operation: index as u32 % 8 });
        if index % 8 == 0 {
            // Numbers that would be in range if they were cut to a narrower type.
            let spoilt = &mut query[index / 8 % 3];
            *spoilt =
                [0, spoilt.wrapping_add(1 << 8), spoilt.wrapping_add(1 << 16), up_to(u32::MAX)]
                    [index / 8 % 4];
            position[index / 8 % 5] = up_to(widest);
        }
        requests.push(Request::Solve { query, operations_wanted: 20 });
        requests.push(Request::SolveWithoutPlan { query });
        requests.push(Request::Hint { position });
    }
    requests
}
