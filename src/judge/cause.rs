//! What went wrong with one query.

use std::borrow::Cow;

use super::wrong::Wrong;

/// Never shown. Failures with one verdict and one kind are likely to be one bug.
pub(crate) type Kind = Cow<'static, str>;

/// Printable sentences, without their full stops.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cause {
    pub(crate) kind: Kind,
    /// Worded only when it is shown: a run can have millions, and a report shows a few.
    wrong: Option<Box<Wrong>>,
    further: Vec<String>,
}

impl Cause {
    pub(crate) fn new(kind: impl Into<Kind>, sentence: String) -> Self {
        Self { kind: kind.into(), wrong: None, further: vec![sentence] }
    }

    pub(crate) fn add(&mut self, sentence: impl Into<String>) {
        self.further.push(sentence.into());
    }

    /// The answer as a plan, if the judge saw that it is one.
    pub(crate) fn plan(&self) -> Option<crate::Plan> {
        let Wrong { walk, count, .. } = self.wrong.as_deref()?;
        (*count == Some(walk.steps()) && !walk.has_detour()).then(|| walk.cycle())
    }

    pub(crate) fn sentences(&self) -> impl Iterator<Item = String> {
        self.wrong.iter().flat_map(|wrong| wrong.sentences()).chain(self.further.iter().cloned())
    }

    pub(crate) fn in_one_line(&self) -> String {
        Vec::from_iter(self.sentences()).join(". ")
    }
}

impl From<Wrong> for Cause {
    fn from(wrong: Wrong) -> Self {
        Self { kind: wrong.kind().into(), wrong: Some(Box::new(wrong)), further: Vec::new() }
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
