//! The flags that choose queries, shared by `pots cases` and `pots test`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::value_parser;

use crate::MAX_TABLE_CAPACITY;
use crate::judge::Suite;
use crate::program::files;
use crate::program::queries::{Filter, MAX_QUERIES, Selection, parse_steps};

pub(super) const DEFAULT_SELECTION: Selection = Selection::Suite(Suite::Edge);

#[derive(clap::Args)]
#[command(next_help_heading = "Selection")]
pub(super) struct SelectionFlags {
    /// A named set of queries [default: edge]
    #[arg(long, group = "selection")]
    suite: Option<SuiteName>,
    /// The queries in a file, one a line (- is stdin)
    #[arg(long, value_name = "FILE", group = "selection")]
    input: Option<PathBuf>,
    /// N valid queries, drawn at random
    #[arg(long, value_name = "N", group = "selection")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_QUERIES)))]
    random: Option<u32>,
    /// The seed for --random [default: 0]
    #[arg(long, value_name = "S", requires = "random", conflicts_with_all = ["suite", "input"])]
    seed: Option<u64>,
    /// The largest pot for --random [default: 100]
    #[arg(long, value_name = "N", requires = "random", conflicts_with_all = ["suite", "input"])]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_capacity: Option<u32>,
    /// Keep the queries whose answer has N steps, or N to M (either end may be left out)
    #[arg(long, value_name = "N[..M]", value_parser = parse_steps)]
    steps: Option<RangeInclusive<u64>>,
    /// Keep one query of those that differ only by swapping the pots or by a common factor
    #[arg(long)]
    distinct: bool,
}

impl SelectionFlags {
    /// The selection that the flags name, if any.
    pub(super) fn named(&self) -> Option<Selection> {
        if let Some(count) = self.random {
            let max_capacity = self.max_capacity.unwrap_or(MAX_TABLE_CAPACITY);
            return Some(Selection::Random { count, seed: self.seed.unwrap_or(0), max_capacity });
        }
        let suite = self.suite.map(|name| match name {
            SuiteName::Sample => Suite::Sample,
            SuiteName::Edge => Suite::Edge,
            SuiteName::Small => Suite::Small,
            SuiteName::All => Suite::All,
        });
        suite.map(Selection::Suite).or(self.input.clone().map(Selection::File))
    }

    pub(super) fn filter(&self) -> Filter {
        Filter { steps: self.steps.clone(), distinct: self.distinct }
    }

    pub(super) fn reads_stdin(&self) -> bool {
        self.input.as_deref().is_some_and(files::is_stdin)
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
