//! Notices from a run's first queries that the rest would show nothing more.

use std::fmt;

use crate::Query;
use crate::judge::words::Kind;
use crate::judge::{Suite, Verdict};
use crate::program::harness::Harness;
use crate::program::outcome::Outcome;

/// This many must fail alike.
const FIRST_QUERIES: usize = 8;
/// A suite's first queries may all have a pot of 1, and share a bug that no others have. So a crash
/// must also strike this many from further on, and the statement's examples.
const PROBES: usize = 8;

/// It displays as the reason for stopping.
#[derive(PartialEq)]
pub(super) enum Hopeless {
    TimesOut,
    CrashesSilently(Kind),
}

impl Hopeless {
    fn of(outcome: &Outcome) -> Option<Self> {
        match outcome.verdict() {
            Verdict::Timeout => Some(Self::TimesOut),
            _ => {
                outcome.is_silent_crash().then(|| Self::CrashesSilently(outcome.cause.kind.clone()))
            }
        }
    }
}

/// The signs in the first outcomes of a run.
#[derive(Default)]
pub(super) struct Signs(Vec<Option<Hopeless>>);

impl Signs {
    /// Takes the next outcome of a run of `queries`.
    pub(super) fn add(
        &mut self,
        outcome: &Outcome,
        harness: &Harness,
        queries: &[Query],
    ) -> Option<Hopeless> {
        if self.0.len() == FIRST_QUERIES || queries.len() <= FIRST_QUERIES {
            return None;
        }
        self.0.push(Hopeless::of(outcome));
        let sign = Hopeless::of(outcome).filter(|_| self.0.len() == FIRST_QUERIES)?;
        let is_same = |other: &Option<Hopeless>| other.as_ref() == Some(&sign);
        let later = &queries[FIRST_QUERIES..];
        let spread = later.iter().rev().step_by(later.len().div_ceil(PROBES)).copied();
        let mut probes = harness.problem.suite(Suite::Sample).into_iter().chain(spread);
        let fails_too = |query| {
            harness.alone(query, harness.timeout).is_ok_and(|it| is_same(&Hopeless::of(&it)))
        };
        (self.0.iter().all(is_same) && (sign == Hopeless::TimesOut || probes.all(fails_too)))
            .then_some(sign)
    }
}

impl fmt::Display for Hopeless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stopped because the first {FIRST_QUERIES} queries all ")?;
        f.write_str(match self {
            Self::TimesOut => "timed out. If the solver is only slow, raise --timeout;",
            Self::CrashesSilently(_) => {
                "crashed alike before any output, as did the other ones tried;"
            }
        })?;
        f.write_str(" --keep-going runs the rest.")
    }
}
