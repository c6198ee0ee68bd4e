//! The verdicts of a run, in constant memory.

use std::collections::BTreeMap;
use std::fmt;

use super::{Rejection, Verdict};
use crate::Query;
use crate::text::counted;

/// A count for each verdict, and the smallest query that failed with each. It displays as a short
/// report, however much failed.
///
/// ```
/// use pots::judge::{self, Suite, Verdict};
///
/// let report = judge::test(Suite::Small, |_| "impossible");
/// assert_eq!(report.total(), 1222);
/// let smallest = report.failures().next().unwrap();
/// assert_eq!(smallest.verdict(), Verdict::FalseImpossible);
/// assert_eq!(smallest.query().to_string(), "1 1 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a failing solver shows only in the report"]
pub struct Report(pub(super) Tally<Verdict, Result<(), Rejection>>);

impl Report {
    /// Whether there was a query, and every query was accepted.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.total() > 0 && self.failures().next().is_none()
    }

    /// The number of queries judged.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.0.total()
    }

    /// The number of queries that got `verdict`.
    #[must_use]
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.0.count(verdict)
    }

    /// For each verdict that a query failed with, the smallest such query: by the larger pot, then
    /// by `a`, `b` and `c`.
    pub fn failures(&self) -> impl Iterator<Item = &Rejection> {
        self.0.0.values().filter_map(|class| class.detail.as_ref().err())
    }
}

pub(crate) fn headline(total: u64, accepted: u64) -> String {
    format!("{}: {accepted} accepted, {} failed", counted(total, "query"), total - accepted)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&headline(self.total(), self.count(Verdict::Accepted)))?;
        if self.total() == 0 {
            f.write_str("\n\nNothing was judged, which is no pass.")?;
        }
        for failure in self.failures() {
            let verdict = failure.verdict();
            let query = failure.query();
            write!(f, "\n\n{verdict}: {}, the smallest seen is {query}", self.count(verdict))?;
            write!(f, "\n  {}", failure.message())?;
        }
        Ok(())
    }
}

/// Sorts the queries that are easiest to follow by hand first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    larger_pot: u32,
    query: Query,
}

pub(crate) fn size(query: Query) -> Size {
    Size { larger_pot: query.a().max(query.b()), query }
}

/// Counts of classes of query, each with its smallest member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally<Key, Detail>(pub(crate) BTreeMap<Key, Class<Detail>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Class<Detail> {
    pub(crate) count: u64,
    pub(crate) smallest: Query,
    pub(crate) detail: Detail,
}

impl<Key, Detail> Default for Tally<Key, Detail> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Key: Ord, Detail: Clone> Tally<Key, Detail> {
    pub(crate) fn add(&mut self, key: Key, query: Query, detail: &Detail) {
        let first = || Class { count: 0, smallest: query, detail: detail.clone() };
        let class = self.0.entry(key).or_insert_with(first);
        class.count += 1;
        if size(query) < size(class.smallest) {
            class.smallest = query;
            class.detail = detail.clone();
        }
    }

    pub(crate) fn count(&self, key: Key) -> u64 {
        self.0.get(&key).map_or(0, |class| class.count)
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.values().map(|class| class.count).sum()
    }
}
