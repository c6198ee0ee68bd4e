//! Which queries to use: a suite, a file or a seeded sample.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{QueryFile, random};
use crate::judge::Suite;
use crate::{Query, files};

/// A selection is held in memory, and must fit in a baseline.
pub(crate) const MAX_QUERIES: u32 = 5_000_000;

pub(crate) enum Source {
    Suite(Suite),
    File(PathBuf),
    Random { count: u32, seed: u64, max_capacity: u32 },
}

impl Source {
    pub(crate) fn queries(&self) -> Result<Vec<Query>> {
        match self {
            Self::Suite(suite) => Ok(suite.into_iter().collect()),
            Self::File(path) => {
                let limit = MAX_QUERIES as usize;
                let queries = QueryFile::open(path)?.take(limit + 1).collect::<Result<Vec<_>>>()?;
                ensure!(queries.len() <= limit, "{} has over {limit} queries", files::name(path));
                Ok(queries)
            }
            &Self::Random { count, seed, max_capacity } => {
                Ok(random::sample(count, seed, max_capacity))
            }
        }
    }
}
