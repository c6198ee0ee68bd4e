//! The flags that choose queries, shared by `pots cases` and `pots test`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use crate::judge::Suite;
use crate::queries::{MAX_QUERIES, Source};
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
        let source = if let Some(path) = &self.input {
            Source::File(path.clone())
        } else if let Some(count) = self.random {
            let max_capacity = self.max_capacity.unwrap_or(MAX_TABLE_CAPACITY);
            Source::Random { count, seed: self.seed.unwrap_or(0), max_capacity }
        } else {
            Source::Suite(match self.suite {
                Some(SuiteName::Sample) => Suite::Sample,
                Some(SuiteName::Edge) | None => Suite::Edge,
                Some(SuiteName::Small) => Suite::Small,
                Some(SuiteName::All) => Suite::All,
            })
        };
        source.queries()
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
