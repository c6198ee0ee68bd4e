//! The ways in which an output can differ from the answer that it means.

use std::fmt;

/// Sorted as they would be met in an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    TextBefore,
    CountMissing,
    CountMisplaced,
    CountSpelling,
    CountOff,
    WordForImpossible,
    Spelling,
    Verb,
    Reversed,
    NoSpace,
    TextBetween,
    TextAfter,
}

/// It displays as a sentence, without its full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slip {
    pub(crate) sort: Sort,
    pub(crate) line: u64,
    /// The solver's text, in quotation marks.
    pub(super) quoted: String,
    /// What the sentence needs beside that, such as the right spelling.
    pub(super) detail: String,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { quoted, detail, .. } = self;
        let advice = "print only the answer, and send the rest to stderr";
        match self.sort {
            Sort::TextBefore => write!(f, "{quoted} comes before the answer: {advice}"),
            Sort::TextBetween => write!(f, "{quoted} stands inside the answer: {advice}"),
            Sort::TextAfter => write!(f, "{quoted} comes after the answer: {advice}"),
            Sort::CountMissing => write!(f, "the count is missing: print {detail} before {quoted}"),
            Sort::CountMisplaced => {
                write!(f, "the count {quoted} follows the operations: print it first")
            }
            Sort::CountSpelling => {
                write!(f, "for {quoted} write {detail}, in digits with no sign or leading zero")
            }
            Sort::CountOff => {
                write!(f, "the count {quoted} is {detail} for the operations printed")
            }
            Sort::WordForImpossible => {
                write!(f, "for {quoted} write {detail}, if there is no solution")
            }
            Sort::Spelling => {
                write!(f, "for {quoted} write {detail}, in capitals and without spaces")
            }
            Sort::Verb => write!(f, "for {quoted} write {detail}"),
            Sort::Reversed => write!(
                f,
                "the operations are in reverse order: {quoted} is the last, not the first"
            ),
            Sort::NoSpace => write!(f, "{quoted} runs on from the word before: give each a line"),
        }
    }
}
