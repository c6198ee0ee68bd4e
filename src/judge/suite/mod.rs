//! The named sets of queries.

mod edge;

use super::problem::Problem;
use crate::{MAX_TABLE_CAPACITY, Query};

/// A set of queries. Iterating gives them ordered by `a`, then `b`, then `c`.
///
/// ```
/// use pots::judge::Suite;
///
/// assert_eq!(Suite::All.into_iter().count(), 671_650);
/// assert!(Suite::Edge.into_iter().count() <= 400);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suite {
    /// The statement's example, `3 5 4`.
    Sample,
    /// At most 400 queries, chosen to expose the usual faults; [`Suite::All`] can find more. It may
    /// change between releases; the others do not.
    Edge,
    /// The 1,222 valid queries with capacities up to 12.
    Small,
    /// All 671,650 valid queries.
    All,
}

impl IntoIterator for Suite {
    type Item = Query;
    type IntoIter = std::vec::IntoIter<Query>;

    fn into_iter(self) -> Self::IntoIter {
        Problem::Pots.suite(self).into_iter()
    }
}

impl Problem {
    pub(crate) fn suite(self, suite: Suite) -> Vec<Query> {
        match suite {
            Suite::Sample => {
                self.statement().sample.iter().map(|&[a, b, c]| query(a, b, c)).collect()
            }
            Suite::Edge => edge::queries(self),
            Suite::Small => self.queries_up_to(12).collect(),
            Suite::All => self.queries_up_to(MAX_TABLE_CAPACITY).collect(),
        }
    }

    /// Every valid query with no number above `max`.
    pub(crate) fn queries_up_to(self, max: u32) -> impl Iterator<Item = Query> {
        let targets = move |a, b| {
            (1..=max).map(move |c| query(a, b, c)).take_while(move |&it| self.is_valid_target(it))
        };
        (1..=max).flat_map(move |a| (1..=max).flat_map(move |b| targets(a, b)))
    }
}

fn query(a: u32, b: u32, c: u32) -> Query {
    Query::new(a, b, c).expect("capacities start at 1")
}
