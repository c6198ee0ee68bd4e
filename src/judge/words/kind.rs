//! What sets apart the failures that have one verdict.

use crate::judge::Verdict;
use crate::text::quote;

/// Failures with one verdict and one kind are likely to be one bug.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// The verdict says it all.
    #[default]
    Plain,
    /// The output has slips of format, which a report names in one place.
    Slips,
    /// A word that does not belong, in letters alone.
    Word(String),
    StrayOperation,
    CountAlone,
    /// A sequence or a count for a query that has no solution.
    NoSolution,
    TooMuch,
    /// A process that opened its stdout again, and so may have lost some of its output.
    ReopenedStdout,
    /// A batch that ended well, with answers missing.
    TooFew,
    /// A batch that ended well, with answers that are missing or have run together.
    Unsplit,
    /// A process that printed a right answer, and did not stop.
    AfterAnswer,
    /// A process that printed a right answer, and then exited with any status but 0.
    StatusAfterRightAnswer,
    /// The same after a wrong answer.
    StatusAfterWrongAnswer,
    /// A process that ended with this signal or status, and stated no error.
    Ending(String),
    /// An error on stderr, at this line of the solver's source.
    ErrorAtLine(String),
    /// An error on stderr that names no line, without its numbers.
    Error(String),
    /// Any past the number that a report keeps apart.
    Other,
}

impl Kind {
    /// Whether the solver stated an error on its stderr.
    pub(crate) fn is_error(&self) -> bool {
        matches!(self, Self::ErrorAtLine(_) | Self::Error(_))
    }

    /// What the failures of this kind have in common, and the others with that `verdict` do not.
    pub(crate) fn distinction(&self, verdict: Verdict) -> String {
        let fixed = match self {
            Self::Word(letters) if !letters.is_empty() => {
                return format!("the first stray word has the letters {}", quote(letters));
            }
            Self::Ending(words) => return format!("the solver ends with {words}"),
            Self::ErrorAtLine(line) => return format!("stderr states an error at line {line}"),
            Self::Plain => match verdict {
                Verdict::Malformed => "the output has no answer at all",
                Verdict::CountMismatch => "some operations follow the count",
                Verdict::Timeout | Verdict::OutputLimit => "no right answer has been printed",
                _ => "the query has a solution",
            },
            Self::Slips => "the output has slips of format",
            Self::Word(_) => "the first stray word has no letters",
            Self::StrayOperation => "an operation stands where none belongs",
            Self::CountAlone => "no operation follows the count",
            Self::NoSolution => "the query has no solution",
            Self::TooMuch => "there is too much output",
            Self::ReopenedStdout => "the solver opens its stdout again",
            Self::TooFew | Self::Unsplit => "answers are missing",
            Self::AfterAnswer => "a right answer has been printed",
            Self::StatusAfterRightAnswer => "the solver exits after a right answer",
            Self::StatusAfterWrongAnswer => "the solver exits after a wrong answer",
            Self::Error(_) => "stderr states the error below",
            Self::Other => "the causes vary",
        };
        fixed.into()
    }
}
