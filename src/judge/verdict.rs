//! What a solver's reply amounts to.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The judgement on one query. An output gets the first of the five faults that applies, in the
/// order listed. It displays as its [`name`](Verdict::name), and parses from that.
///
/// ```
/// use pots::judge::Verdict;
///
/// assert_eq!("not-shortest".parse(), Ok(Verdict::NotShortest));
/// assert_eq!("wrong".parse::<Verdict>(), Err(pots::Error::UnknownVerdict));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest sequence, or `impossible` where there is none.
    Accepted,
    /// No answer, a token that does not belong, or anything after the last answer.
    Malformed,
    /// The number of operations is not the count.
    CountMismatch,
    /// `impossible`, for a query that has a solution.
    FalseImpossible,
    /// After the last operation neither pot holds the target.
    MissesTarget,
    /// It ends with the target, in more steps than needed.
    NotShortest,
    /// The solver panicked, was killed or exited with a failure status.
    Crash,
    /// The solver ran out of time.
    Timeout,
    /// The solver printed far more than the answer needs.
    OutputLimit,
    /// The wrong number of steps, in a problem whose answer is that number alone.
    WrongCount,
}

impl Verdict {
    /// Baseline files store a verdict as its index here, so new ones go at the end.
    pub(crate) const ALL: [Self; 10] = [
        Self::Accepted,
        Self::Malformed,
        Self::CountMismatch,
        Self::FalseImpossible,
        Self::MissesTarget,
        Self::NotShortest,
        Self::Crash,
        Self::Timeout,
        Self::OutputLimit,
        Self::WrongCount,
    ];

    /// Whether the output was not even a well-formed answer.
    pub(crate) fn is_about_format(self) -> bool {
        matches!(self, Self::Malformed | Self::CountMismatch)
    }

    /// The name in reports, such as `not-shortest`. It stays the same between releases.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Malformed => "malformed",
            Self::CountMismatch => "count-mismatch",
            Self::FalseImpossible => "false-impossible",
            Self::MissesTarget => "misses-target",
            Self::NotShortest => "not-shortest",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
            Self::WrongCount => "wrong-count",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|verdict| verdict.name() == name).ok_or(Error::UnknownVerdict)
    }
}
