//! Seeded samples of the valid queries.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::Filter;
use crate::judge::problem::Problem;
use crate::text::counted;
use crate::{Levels, MAX_TABLE_CAPACITY, Plan, Pot, Query};

/// A search gives up after this many draws that the filter refuses.
const MISSES_ALLOWED: usize = 2_000_000;
/// Each draw that passes allows this many more misses.
const MISSES_PER_HIT: usize = 4;

pub(super) fn sample(
    problem: Problem,
    count: u32,
    seed: u64,
    max_capacity: u32,
    filter: &Filter,
) -> Result<Vec<Query>> {
    let mut random = SplitMix64(seed);
    let count = count as usize;
    if *filter == Filter::default() {
        Ok((0..count).map(|_| random.query(problem, max_capacity)).collect())
    } else if max_capacity <= MAX_TABLE_CAPACITY {
        let pool = problem.queries_up_to(max_capacity).filter(filter.sieve()).collect();
        random.choose(count, pool, filter)
    } else {
        random.search(problem, count, max_capacity, filter)
    }
}

/// This generator is written out because a seed must give the same queries in every release, which no library of
/// random numbers promises for its ranges.
struct SplitMix64(u64);

impl SplitMix64 {
    fn below(&mut self, end: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) % end
    }

    /// A number from `least` to `most`, or `None` if there is no such number.
    fn between(&mut self, least: u64, most: u64) -> Option<u64> {
        Some(least + self.below(most.checked_sub(least)? + 1))
    }

    /// Drawing again until the target is valid makes every valid query equally likely.
    fn query(&mut self, problem: Problem, max: u32) -> Query {
        loop {
            let [a, b, c] = [(); 3].map(|()| self.below(max.into()) as u32 + 1);
            match Query::new(a, b, c) {
                Ok(query) if problem.is_valid_target(query) => return query,
                _ => {}
            }
        }
    }

    /// Draws `count` of the queries in `pool`, which have all passed `filter`.
    fn choose(
        &mut self,
        count: usize,
        mut pool: Vec<Query>,
        filter: &Filter,
    ) -> Result<Vec<Query>> {
        let needed = if filter.distinct { count } else { 1 };
        let left = counted(pool.len() as u64, "query");
        ensure!(pool.len() >= needed, "the filter leaves {left}, too few for --random {count}");
        let draw = |_| {
            let index = self.below(pool.len() as u64) as usize;
            if filter.distinct { pool.swap_remove(index) } else { pool[index] }
        };
        Ok((0..count).map(draw).collect())
    }

    /// Draws until `count` queries pass the filter. This is for pots too large to list every query.
    fn search(
        &mut self,
        problem: Problem,
        count: usize,
        max: u32,
        filter: &Filter,
    ) -> Result<Vec<Query>> {
        let mut found = Vec::new();
        let mut passes = filter.sieve();
        let mut draws = 0;
        while found.len() < count {
            ensure!(
                draws < MISSES_ALLOWED + (1 + MISSES_PER_HIT) * found.len(),
                "the filter left {} in {draws} draws, too few for --random {count}",
                counted(found.len() as u64, "query")
            );
            draws += 1;
            let query = match &filter.steps {
                Some(steps) => self.query_near(steps, max),
                None => Some(self.query(problem, max)),
            };
            found.extend(query.filter(&mut passes));
        }
        Ok(found)
    }

    /// Draws a query whose target one pot's cycle reaches in a number of steps within `steps`. The
    /// other pot's cycle may be shorter, so the caller must still filter it. Among large pots, plain
    /// draws would almost never have a given length.
    fn query_near(&mut self, steps: &RangeInclusive<u64>, max: u32) -> Option<Query> {
        let least = *steps.start();
        let max = u64::from(max);
        // No answer has more steps than the pots have litres together.
        let a = self.between(least.saturating_sub(max).max(1), max)?;
        let b = self.between(least.saturating_sub(a).max(1), max)?;
        let len = self.between(least, (a + b).min(*steps.end()))?;
        let capacities = Levels { one: a as u32, two: b as u32 };
        let source = Pot::two_if(self.below(2) == 1);
        let levels = Plan::new(capacities, source, len).steps().last()?.levels;
        // The target is the level of a pot that is part full, if there is one.
        let is_in_pot_one = (1..capacities.one).contains(&levels.one) || levels.two == 0;
        let target = if is_in_pot_one { levels.one } else { levels.two };
        Query::new(capacities.one, capacities.two, target).ok().filter(|_| target > 0)
    }
}
