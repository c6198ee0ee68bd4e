//! The words for a failure: what went wrong with one query, and what a run's answers have in common.

mod flaw;
pub(crate) mod habits;
mod kind;
pub(super) mod rejection;
pub(crate) mod saved;

pub(crate) use self::kind::Kind;
use super::Verdict;
use super::forgiving::{self, Mending};
use super::strict::Flaw;
use crate::text::{letters, quote};

/// Printable sentences, without their full stops. The common ones are worded only when they are
/// shown: a run can have millions, and a report shows a few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cause {
    pub(crate) kind: Kind,
    flaw: Option<Box<Flaw>>,
    /// In place of the flaw, for an output with slips: its start, in quotation marks.
    printed: Option<Box<str>>,
    mending: Option<Box<Mending>>,
    /// These follow the flaw's own.
    sentences: Vec<String>,
}

impl Cause {
    pub(crate) fn new(kind: Kind, sentence: String) -> Self {
        Self { kind, sentences: vec![sentence], ..Self::default() }
    }

    /// The flaw in `output`, which is all that the solver printed, and what that seems to mean.
    pub(super) fn with_slips(flaw: Box<Flaw>, output: &[u8]) -> Self {
        let mending = forgiving::mend(&flaw, output).map(Box::new);
        let cause = match &mending {
            Some(_) => {
                Self { kind: Kind::Slips, printed: Some(quote(output).into()), ..Self::default() }
            }
            None => flaw.into(),
        };
        Self { mending, ..cause }
    }

    pub(crate) fn add(&mut self, sentence: impl Into<String>) {
        self.sentences.push(sentence.into());
    }

    /// What the solver seems to have meant, if its output has slips of format.
    pub(crate) fn mending(&self) -> Option<&Mending> {
        self.mending.as_deref()
    }

    /// The cause that would remain without the slips.
    pub(crate) fn mended(&self) -> Self {
        let flaw = self.mending().and_then(|mending| mending.meant.clone().err());
        Self { flaw, sentences: self.sentences.clone(), ..Self::default() }
    }

    /// Without the slips, for a report that names those of all outputs in one place.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let of_flaw = self.flaw.iter().flat_map(|it| [Some(it.summary()), it.first_mistake()]);
        let printed = self.printed.iter().map(|quoted| format!("it printed {quoted}"));
        of_flaw.flatten().chain(printed).chain(self.sentences.clone()).collect()
    }

    /// The same, less what a reader can see from the solver's answer and the right one.
    pub(crate) fn sentences_beside_answers(&self) -> Vec<String> {
        use Verdict::{FalseImpossible, NotShortest, WrongCount};
        let verdict = self.flaw.as_ref().map(|flaw| flaw.verdict());
        let is_summary_plain = matches!(verdict, Some(FalseImpossible | NotShortest | WrongCount));
        self.sentences().split_off(is_summary_plain.into())
    }

    pub(crate) fn in_one_line(&self) -> String {
        let Some(mending) = self.mending() else {
            return self.sentences().join(". ");
        };
        let these = if mending.slips.len() == 1 { "this" } else { "these" };
        let slips =
            mending.slips.values().map(|(line, sentence)| format!("line {line}: {sentence}"));
        let mut rest = self.mended().sentences();
        match mending.verdict() {
            Verdict::Accepted => {
                rest.insert(0, format!("With {these} mended, the answer is right"))
            }
            verdict => rest[0] = format!("With {these} mended, it is {verdict}: {}", rest[0]),
        }
        Vec::from_iter(slips.chain(rest)).join(". ")
    }
}

impl From<Box<Flaw>> for Cause {
    fn from(flaw: Box<Flaw>) -> Self {
        Self { kind: flaw.kind(), flaw: Some(flaw), ..Self::default() }
    }
}
