//! Which queries to use: a suite, a file or a seeded sample.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::files;
use crate::judge::Suite;
use crate::queries::{MAX_QUERIES, QueryFile};
use crate::{MAX_TABLE_CAPACITY, Query};

#[derive(clap::Args)]
#[command(next_help_heading = "Selection")]
pub(super) struct Selection {
    /// A named set of queries [default: edge]
    #[arg(long, group = "source")]
    suite: Option<SuiteName>,
    /// The queries in a file, one a line (- is stdin)
    #[arg(long, value_name = "FILE", group = "source")]
    input: Option<PathBuf>,
    /// N valid queries, drawn at random
    #[arg(long, value_name = "N", group = "source")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_QUERIES)))]
    random: Option<u32>,
    /// The seed for --random [default: 0]
    #[arg(long, value_name = "S", requires = "random", conflicts_with_all = ["suite", "input"])]
    seed: Option<u64>,
    /// The largest pot for --random [default: 100]
    #[arg(long, value_name = "N", requires = "random", conflicts_with_all = ["suite", "input"])]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_capacity: Option<u32>,
}

impl Selection {
    pub(super) fn is_given(&self) -> bool {
        self.suite.is_some() || self.input.is_some() || self.random.is_some()
    }

    pub(super) fn queries(&self) -> Result<Vec<Query>> {
        if let Some(path) = &self.input {
            let limit = MAX_QUERIES as usize;
            let queries = QueryFile::open(path)?.take(limit + 1).collect::<Result<Vec<_>>>()?;
            ensure!(queries.len() <= limit, "{} has over {limit} queries", files::name(path));
            Ok(queries)
        } else if let Some(count) = self.random {
            let mut random = SplitMix64(self.seed.unwrap_or(0));
            let max = self.max_capacity.unwrap_or(MAX_TABLE_CAPACITY);
            Ok((0..count).map(|_| random.query(max)).collect())
        } else {
            let suite = match self.suite {
                Some(SuiteName::Sample) => Suite::Sample,
                Some(SuiteName::Edge) | None => Suite::Edge,
                Some(SuiteName::Small) => Suite::Small,
                Some(SuiteName::All) => Suite::All,
            };
            Ok(suite.into_iter().collect())
        }
    }
}

/// Apart from [`Suite`], so that clap stays out of the public API.
#[derive(Clone, Copy, clap::ValueEnum)]
enum SuiteName {
    /// 3 5 4
    Sample,
    /// At most 400 queries, chosen to expose faults
    Edge,
    /// The 1,222 queries with pots up to 12
    Small,
    /// All 671,650 valid queries
    All,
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
