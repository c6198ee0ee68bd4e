//! Which queries to use: a selection, narrowed by a filter.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Filter, QueryFile, random};
use crate::Query;
use crate::judge::Suite;
use crate::judge::text::counted;
use crate::program::files;

/// A selection is held in memory, and must fit in a baseline.
pub(crate) const MAX_QUERIES: u32 = 5_000_000;

pub(crate) enum Selection {
    Suite(Suite),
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
    pub(crate) fn select(self, filter: &Filter) -> Result<Vec<Query>> {
        let mut queries = match self {
            Self::Suite(suite) => suite.into_iter().collect(),
            Self::File(path) => {
                let (limit, name) = (MAX_QUERIES as usize, files::name(&path));
                let queries =
                    QueryFile::open(&path)?.take(limit + 1).collect::<Result<Vec<_>>>()?;
                ensure!(queries.len() <= limit, "{name} has over {limit} queries");
                ensure!(!queries.is_empty(), "{name} holds no query, so the selection is empty");
                queries
            }
            Self::Random { count, seed, max_capacity } => {
                return random::sample(count, seed, max_capacity, filter);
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
