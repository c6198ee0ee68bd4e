//! A verdict against a solver, with what a person needs to fix it.

use std::fmt;

use super::Verdict;
use super::cause::Cause;
use crate::{Plan, Query};

/// The operations shown from each end of a long answer.
const END_STEPS: u64 = 4;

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
    query: Query,
    verdict: Verdict,
    pub(crate) cause: Cause,
}

impl Rejection {
    pub(crate) fn new(query: Query, verdict: Verdict, cause: Cause) -> Self {
        Self { query, verdict, cause }
    }

    /// The query that was answered wrongly.
    pub fn query(&self) -> Query {
        self.query
    }

    /// The verdict, which is never [`Verdict::Accepted`].
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// What is wrong, and a correct answer, on one line that is safe to print. The wording may
    /// change between releases.
    pub fn message(&self) -> String {
        format!("{}. {}", self.cause.in_one_line(), correction(self.query))
    }
}

pub(crate) fn correction(query: Query) -> String {
    format!("A correct answer: {}", abridged(crate::solve(query)).join(" "))
}

/// The lines of an answer, without the middle of a long one.
pub(crate) fn abridged(answer: Option<Plan>) -> Vec<String> {
    let Some(plan) = answer else { return vec!["impossible".into()] };
    let mut lines = vec![plan.len().to_string()];
    let mut steps = plan.steps();
    if plan.len() > 2 * END_STEPS + 2 {
        lines
            .extend(steps.by_ref().take(END_STEPS as usize).map(|step| step.operation.to_string()));
        lines.push(format!("[{} more]", plan.len() - 2 * END_STEPS));
        steps.skip_to(plan.len() - END_STEPS);
    }
    lines.extend(steps.map(|step| step.operation.to_string()));
    lines
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} on {}: {}", self.verdict, self.query, self.message()))
    }
}

impl std::error::Error for Rejection {}
