//! The flags that choose queries, shared by `pots cases` and `pots test`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ValueEnum, value_parser};

use crate::judge::Suite;
use crate::judge::problem::Problem;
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
    /// The largest pot for --suite all [default: 100] or --random [default: the problem's limit]
    #[arg(long, value_name = "N")]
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
    pub(super) fn named(&self, problem: Problem) -> Result<Option<Selection>> {
        if let Some(count) = self.random {
            let seed = self.seed.unwrap_or(0);
            let max_capacity = self.max_capacity.unwrap_or(problem.statement().max_capacity);
            return Ok(Some(Selection::Random { count, seed, max_capacity }));
        }
        Ok(Some(match (self.suite, self.max_capacity) {
            (Some(SuiteName::All), Some(max)) => Selection::UpTo(max),
            (_, Some(_)) => bail!("--max-capacity goes with --random or with --suite all"),
            (Some(SuiteName::Sample), _) => Selection::Suite(Suite::Sample),
            (Some(SuiteName::Edge), _) => Selection::Suite(Suite::Edge),
            (Some(SuiteName::Small), _) => Selection::Suite(Suite::Small),
            (Some(SuiteName::All), _) => Selection::Suite(Suite::All),
            (None, _) => return Ok(self.input.clone().map(Selection::File)),
        }))
    }

    pub(super) fn input(&self) -> Option<&Path> {
        self.input.as_deref()
    }

    pub(super) fn filter(&self) -> Filter {
        Filter { steps: self.steps.clone(), distinct: self.distinct }
    }
}

/// This repeats [`Suite`], so that clap stays out of the public API.
#[derive(Clone, Copy, ValueEnum)]
enum SuiteName {
    /// The statement's examples
    Sample,
    /// At most 400 queries, chosen to expose faults
    Edge,
    /// Every valid query up to 12
    Small,
    /// Every valid query up to 100, or up to --max-capacity
    All,
}
