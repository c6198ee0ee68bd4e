//! What sets apart the failures that have one verdict.

use crate::judge::Verdict;
use crate::text::quote;

/// Failures with one verdict and one kind are likely to be one bug.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// The failure has nothing that would set it apart.
    #[default]
    Plain,
    /// The output has slips of format, which a report names in one place.
    Slips,
    /// The output has a word that does not belong. Only its letters are kept, since numbers vary.
    Word(String),
    /// An operation stands where none belongs.
    StrayOperation,
    /// No operation follows the count.
    CountAlone,
    /// The solver gives a sequence or a count for a query that has no solution.
    NoSolution,
    /// The output is past its limit, or has more answers than there are queries.
    TooMuch,
    /// The process opened its stdout again, and so may have lost some of its output.
    ReopenedStdout,
    /// A batch ended well, but answers are missing.
    TooFew,
    /// A batch ended well, but answers are missing or have run together.
    Unsplit,
    /// The process printed a right answer, and did not stop.
    AfterAnswer,
    /// The process printed a right answer, and then exited with any status but 0.
    StatusAfterRightAnswer,
    /// The process printed a wrong answer, and then exited with any status but 0.
    StatusAfterWrongAnswer,
    /// The process ended with this signal or status, and stated no error.
    Ending(String),
    /// Stderr states an error at this line of the solver's source.
    ErrorAtLine(String),
    /// Stderr states this error, and names no line. Numbers are left out, since they vary.
    Error(String),
    /// The report already keeps apart as many kinds as it can.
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
            Self::Other => "the failures have not been told apart",
        };
        fixed.into()
    }
}
