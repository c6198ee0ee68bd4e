//! Which queries to use: a selection, narrowed by a filter.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Filter, input, random};
use crate::Query;
use crate::judge::Suite;
use crate::judge::problem::Problem;
use crate::program::files;
use crate::text::counted;

/// A selection is held in memory, and must fit in a baseline.
pub(crate) const MAX_QUERIES: u32 = 5_000_000;

pub(crate) enum Selection {
    Suite(Suite),
    /// Every valid query with no number above this.
    UpTo(u32),
    File(PathBuf),
    Random {
        count: u32,
        seed: u64,
        max_capacity: u32,
    },
    /// A baseline's queries.
    Saved(Vec<Query>),
}

impl Selection {
    /// At least one query.
    pub(crate) fn select(self, problem: Problem, filter: &Filter) -> Result<Vec<Query>> {
        let limit = MAX_QUERIES as usize;
        let mut queries = match self {
            Self::Suite(suite) => problem.suite(suite),
            Self::UpTo(max) => {
                ensure!(
                    problem.queries_up_to(max).nth(limit).is_none(),
                    "there are over {limit} queries up to {max}; --random N draws some of them"
                );
                problem.queries_up_to(max).collect()
            }
            Self::File(path) => {
                let (queries, name) =
                    (input::read_either_form(problem, &path)?, files::name(&path));
                ensure!(queries.len() <= limit, "{name} has over {limit} queries");
                ensure!(!queries.is_empty(), "{name} holds no query, so the selection is empty");
                queries
            }
            Self::Random { count, seed, max_capacity } => {
                return random::sample(problem, count, seed, max_capacity, filter);
            }
            Self::Saved(queries) => queries,
        };
        let offered = counted(queries.len() as u64, "query");
        queries.retain(filter.sieve());
        ensure!(!queries.is_empty(), "the selection is empty: of {offered}, none passes --steps");
        Ok(queries)
    }

    /// Whether these are a sample of the queries, so that a smaller one may fail too.
    pub(crate) fn is_sparse(&self) -> bool {
        matches!(self, Self::Suite(Suite::Edge) | Self::Random { .. })
    }
}
