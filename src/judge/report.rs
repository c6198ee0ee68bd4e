//! The verdicts of a run, in constant memory.

use std::fmt;

use super::tally::Tally;
use super::{Rejection, Verdict};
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
    /// Whether every query was accepted, which is also so if there were none.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The number of queries judged.
    pub fn total(&self) -> u64 {
        self.0.total()
    }

    /// The number of queries that got `verdict`.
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
        for failure in self.failures() {
            let (verdict, query) = (failure.verdict(), failure.query());
            write!(f, "\n\n{verdict}: {}, the smallest is {query}", self.count(verdict))?;
            write!(f, "\n  {}", failure.message())?;
        }
        Ok(())
    }
}
