//! A verdict against a solver, with what a person needs to fix it.

use std::fmt;

use super::Cause;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::strict::Flaw;

/// Why an answer was not accepted. It displays as the verdict, the query and the message.
///
/// ```
/// let rejection = pots::judge::check(pots::Query::new(3, 5, 5)?, "1\nfill(2)\n").unwrap_err();
/// assert!(rejection.to_string().starts_with("malformed on 3 5 5: line 2: "));
/// assert!(rejection.message().contains("write FILL(2)"));
/// # Ok::<(), pots::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    problem: Problem,
    query: Query,
    verdict: Verdict,
    cause: Cause,
}

impl Rejection {
    pub(crate) fn new(problem: Problem, query: Query, verdict: Verdict, cause: Cause) -> Self {
        Self { problem, query, verdict, cause }
    }

    pub(in crate::judge) fn of(flaw: Box<Flaw>) -> Self {
        Self::new(flaw.problem, flaw.walk.query(), flaw.verdict(), flaw.into())
    }

    /// Names any slips in `output`, which must be all that the solver printed.
    pub(in crate::judge) fn with_slips(flaw: Box<Flaw>, output: &[u8]) -> Self {
        Self::new(flaw.problem, flaw.walk.query(), flaw.verdict(), Cause::with_slips(flaw, output))
    }

    /// The query that was answered wrongly.
    #[must_use]
    pub fn query(&self) -> Query {
        self.query
    }

    /// The verdict, which is never [`Verdict::Accepted`].
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// What is wrong, and a correct answer, on one line that is safe to print. The wording may
    /// change between releases.
    #[must_use]
    pub fn message(&self) -> String {
        format!("{}. {}", self.cause.in_one_line(), self.problem.correction(self.query))
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} on {}: {}", self.verdict, self.query, self.message()))
    }
}

impl std::error::Error for Rejection {}
