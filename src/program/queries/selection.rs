//! Which queries to use: a selection, narrowed by a filter.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{random, read_either_form};
use crate::Query;
use crate::formula::gcd;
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
    /// The queries that pass `filter`. It is an error if there are none.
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
                let queries = read_either_form(problem, &path)?;
                let name = files::name(&path);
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

    /// Whether the selection is only a sample. If so, a query that it leaves out may be smaller than
    /// any that failed, and fail too.
    pub(crate) fn is_sparse(&self) -> bool {
        matches!(self, Self::Suite(Suite::Edge) | Self::Random { .. })
    }
}

/// Narrows a selection by difficulty, and to puzzles that really differ.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Filter {
    /// The lengths of answer to keep. An impossible query has none.
    pub(crate) steps: Option<RangeInclusive<u64>>,
    /// Whether to keep only one of the queries that are the same puzzle.
    pub(crate) distinct: bool,
}

impl Filter {
    /// A test to call on each query in turn. It remembers them, so that with `distinct` it passes
    /// only the first of those that are the same puzzle.
    pub(super) fn sieve(&self) -> impl FnMut(&Query) -> bool {
        let mut seen = HashSet::new();
        move |&query| {
            let len = || crate::solve(query).map(crate::Plan::len);
            let is_in = |steps: &RangeInclusive<u64>| len().is_some_and(|len| steps.contains(&len));
            let has_wanted_len = self.steps.as_ref().is_none_or(is_in);
            has_wanted_len && (!self.distinct || seen.insert(in_lowest_terms(query)))
        }
    }
}

/// The smaller pot, the larger and the target, without their common factor.
fn in_lowest_terms(query: Query) -> [u32; 3] {
    let of_pots = gcd(query);
    // `gcd` takes a query's capacities, so the target goes in as one. A target of 0 changes nothing.
    let factor = Query::new(of_pots, query.c(), 0).map_or(of_pots, gcd);
    [query.a().min(query.b()), query.a().max(query.b()), query.c()].map(|it| it / factor)
}

/// Reads `N`, `N..M`, `N..` or `..M`.
pub(crate) fn parse_steps(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let end = |text: &str, if_left_out| match text.trim() {
        "" => Some(if_left_out),
        digits => digits.parse().ok(),
    };
    let ends = match text.split_once("..") {
        Some((least, most)) => end(least, 0).zip(end(most.trim_start_matches('='), u64::MAX)),
        None => text.trim().parse().ok().map(|steps| (steps, steps)),
    };
    match ends {
        Some((least, most)) if least == most && least > 1 && least % 2 == 1 => {
            Err("a shortest answer has 1 step or an even number of them")
        }
        Some((least, most)) if least <= most => Ok(least..=most),
        Some(_) => Err("the range starts above its end"),
        None => Err("expected a number of steps, or a range such as 6..10, 6.. or ..10"),
    }
}
