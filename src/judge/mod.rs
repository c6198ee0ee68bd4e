//! Judges other solvers' answers. Any shortest sequence is right, so an answer is replayed, not
//! compared.
//!
//! **This module needs the `std` feature.**
//!
//! [`check`] judges one output, and [`test()`] runs a closure over a [`Suite`]:
//!
//! ```
//! use pots::judge::{self, Suite, Verdict};
//!
//! // A solver that knows one trick.
//! let report = judge::test(Suite::Small, |query| match query.c() {
//!     c if c == query.a() => "1\nFILL(1)\n",
//!     _ => "impossible\n",
//! });
//! assert!(!report.passed());
//! assert_eq!(report.count(Verdict::FalseImpossible), 768);
//! ```

// `strict` decides every verdict, and knows nothing of the other two. `forgiving` finds the answer
// behind slips of format, and `words` says what either of them found.
pub(crate) mod forgiving;
pub(crate) mod strict;
pub(crate) mod words;

pub(crate) mod output;
pub(crate) mod problem;
pub(crate) mod record;
pub(crate) mod report;
mod suite;
mod verdict;
pub(crate) mod write;

use std::panic::{self, AssertUnwindSafe};

use self::problem::Problem;
pub use self::report::Report;
pub use self::suite::Suite;
pub use self::verdict::Verdict;
pub use self::words::rejection::Rejection;
use self::words::{Cause, Kind};
use crate::text::printable;
use crate::{Plan, Query, compact, formula};

/// Judges `output` as the whole of a solver's reply to `query`.
///
/// ```
/// use pots::{Query, judge};
///
/// let query = Query::new(3, 5, 5)?;
/// assert_eq!(judge::check(query, "1\r\nFILL(2)"), Ok(()));
///
/// let rejection = judge::check(query, "2\nDROP(1)\nFILL(2)\n").unwrap_err();
/// assert_eq!(rejection.verdict(), judge::Verdict::NotShortest);
/// # Ok::<(), pots::Error>(())
/// ```
///
/// # Errors
///
/// A [`Rejection`] unless the output is a shortest answer.
pub fn check(query: Query, output: impl AsRef<[u8]>) -> Result<(), Rejection> {
    let output = output.as_ref();
    let replayed = strict::replay_bytes(Problem::Pots, query, output);
    replayed.map(drop).map_err(|flaw| Rejection::with_slips(flaw, output))
}

/// Judges what `solver` returns for each query. A panic counts as [`Verdict::Crash`]; there is no
/// timeout. With no queries the report does not pass.
///
/// ```
/// # fn my_solver(query: pots::Query) -> String {
/// #     let Some(plan) = pots::solve(query) else { return "impossible".into() };
/// #     plan.operations().fold(plan.len().to_string(), |text, op| format!("{text}\n{op}"))
/// # }
/// let report = pots::judge::test(pots::judge::Suite::Edge, my_solver);
/// assert!(report.passed(), "{report}");
/// assert!(!pots::judge::test([], my_solver).passed());
/// ```
pub fn test<Output: AsRef<[u8]>>(
    queries: impl IntoIterator<Item = Query>,
    mut solver: impl FnMut(Query) -> Output,
) -> Report {
    let mut tally = report::Tally::default();
    for query in queries {
        let judged = match panic::catch_unwind(AssertUnwindSafe(|| solver(query))) {
            Ok(output) => check(query, output),
            Err(panic) => {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                let text = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
                let beginning: String = text.chars().take(200).collect();
                let cause = format!("the solver panicked: \"{}\"", printable(beginning));
                Err(Rejection::new(
                    Problem::Pots,
                    query,
                    Verdict::Crash,
                    Cause::new(Kind::Plain, cause),
                ))
            }
        };
        tally.add(
            judged.as_ref().map_or_else(Rejection::verdict, |()| Verdict::Accepted),
            query,
            &judged,
        );
    }
    Report(tally)
}

/// The same as [`crate::solve`]. Where the pots change with each call, the compact table is quicker.
pub(crate) fn solve_quickly(query: Query) -> Option<Plan> {
    compact::lookup(query).unwrap_or_else(|_| formula::solve(query))
}
