//! What went wrong with one query.

use std::borrow::Cow;

use super::reading::Mending;
use super::wrong::Wrong;

/// Never shown. Failures with one verdict and one kind are likely to be one bug.
pub(crate) type Kind = Cow<'static, str>;

/// Printable sentences, without their full stops. The common ones are worded only when they are
/// shown: a run can have millions, and a report shows a few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cause {
    pub(crate) kind: Kind,
    seen: Option<Seen>,
    pub(super) mending: Option<Box<Mending>>,
    further: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Seen {
    Sentence(String),
    Wrong(Box<Wrong>),
}

impl Cause {
    pub(crate) fn new(kind: impl Into<Kind>, sentence: String) -> Self {
        Self { kind: kind.into(), seen: Some(Seen::Sentence(sentence)), ..Self::default() }
    }

    pub(crate) fn add(&mut self, sentence: impl Into<String>) {
        self.further.push(sentence.into());
    }

    /// The answer, if it is well formed.
    pub(super) fn wrong(&self) -> Option<&Wrong> {
        if let Some(Seen::Wrong(wrong)) = &self.seen { Some(wrong) } else { None }
    }

    /// What the solver seems to have meant, if its output has slips of format.
    pub(crate) fn mending(&self) -> Option<&Mending> {
        self.mending.as_deref()
    }

    /// For a report that names the slips of all outputs in one place.
    pub(crate) fn sentences_without_slips(&self) -> Vec<String> {
        let seen = match &self.seen {
            None => Vec::new(),
            Some(Seen::Sentence(sentence)) => vec![sentence.clone()],
            Some(Seen::Wrong(wrong)) => wrong.sentences(),
        };
        [seen, self.further.clone()].concat()
    }

    pub(crate) fn in_one_line(&self) -> String {
        match self.mending().filter(|mending| mending.is_plausible()) {
            Some(mending) => [mending.sentences(), self.further.clone()].concat().join(". "),
            None => self.sentences_without_slips().join(". "),
        }
    }
}

impl From<Wrong> for Cause {
    fn from(wrong: Wrong) -> Self {
        Self {
            kind: wrong.kind().into(),
            seen: Some(Seen::Wrong(Box::new(wrong))),
            ..Self::default()
        }
    }
}

/// Enough of a solver's text to tell kinds apart, without the numbers that vary with the query.
pub(crate) fn letters(text: impl AsRef<[u8]>) -> String {
    String::from_utf8_lossy(text.as_ref())
        .chars()
        .filter(|it| it.is_alphabetic())
        .take(40)
        .collect()
}
