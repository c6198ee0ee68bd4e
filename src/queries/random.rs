//! Seeded samples of the valid queries.

use crate::Query;

pub(super) fn sample(count: u32, seed: u64, max_capacity: u32) -> Vec<Query> {
    let mut random = SplitMix64(seed);
    (0..count).map(|_| random.query(max_capacity)).collect()
}

/// Written here because a seed must give the same queries in every release, which no library of
/// random numbers promises for its ranges.
struct SplitMix64(u64);

impl SplitMix64 {
    fn up_to(&mut self, max: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % u64::from(max)) as u32 + 1
    }

    /// Drawing again until the target fits makes every valid query equally likely.
    fn query(&mut self, max: u32) -> Query {
        loop {
            let [a, b, c] = [(); 3].map(|()| self.up_to(max));
            match Query::new(a, b, c) {
                Ok(query) if c <= a.max(b) => return query,
                _ => {}
            }
        }
    }
}
