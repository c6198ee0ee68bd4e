//! Why a query failed.

use super::Kind;
use crate::judge::Verdict;
use crate::judge::forgiving::{self, Mending};
use crate::judge::strict::Flaw;
use crate::text::quote;

/// A cause gives printable sentences, without their full stops. Those about an output are worded only
/// when they are shown, since a run can have millions of failures and a report shows a few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cause {
    pub(crate) kind: Kind,
    output: InOutput,
    /// These sentences follow the ones about the output.
    notes: Vec<String>,
}

/// What was found wrong with a solver's output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum InOutput {
    /// The output is right, or it is not what the failure is about.
    #[default]
    Nothing,
    Flaw(Box<Flaw>),
    /// The slips say more than the flaw that the strict reader found, so they take its place.
    Slips(Box<Slipped>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Slipped {
    /// The beginning of the output, in quotation marks.
    quoted: String,
    mending: Mending,
}

impl Slipped {
    fn printed(&self) -> String {
        format!("it printed {}", self.quoted)
    }
}

impl Cause {
    pub(crate) fn new(kind: Kind, sentence: String) -> Self {
        Self { kind, output: InOutput::Nothing, notes: vec![sentence] }
    }

    /// Names the slips in `output` if it has any, and otherwise its `flaw`. The output must be all that
    /// the solver printed.
    pub(in crate::judge) fn with_slips(flaw: Box<Flaw>, output: &[u8]) -> Self {
        let Some(mending) = forgiving::mend(&flaw, output) else { return flaw.into() };
        let slipped = Slipped { quoted: quote(output), mending };
        Self { kind: Kind::Slips, output: InOutput::Slips(slipped.into()), notes: Vec::new() }
    }

    pub(crate) fn add(&mut self, sentence: impl Into<String>) {
        self.notes.push(sentence.into());
    }

    /// What the strict reader found, if the output has no slips.
    pub(super) fn flaw(&self) -> Option<&Flaw> {
        if let InOutput::Flaw(flaw) = &self.output { Some(flaw) } else { None }
    }

    /// What the solver seems to have meant, if its output has slips.
    pub(crate) fn mending(&self) -> Option<&Mending> {
        if let InOutput::Slips(slipped) = &self.output { Some(&slipped.mending) } else { None }
    }

    /// The cause that would remain without the slips.
    pub(crate) fn mended(&self) -> Self {
        let output = match self.mending().map(|mending| &mending.meant) {
            Some(Err(flaw)) => InOutput::Flaw(flaw.clone()),
            _ => InOutput::Nothing,
        };
        Self { kind: Kind::Plain, output, notes: self.notes.clone() }
    }

    /// These do not name the slips, since a report names those of all outputs in one place.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        match &self.output {
            InOutput::Nothing => {}
            InOutput::Flaw(flaw) => {
                sentences.push(flaw.summary());
                sentences.extend(flaw.first_mistake());
            }
            InOutput::Slips(slipped) => sentences.push(slipped.printed()),
        }
        sentences.extend_from_slice(&self.notes);
        sentences
    }

    /// The sentences for a reader who sees the solver's answer beside the right one.
    pub(crate) fn sentences_beside_answers(&self) -> Vec<String> {
        use Verdict::{FalseImpossible, NotShortest, WrongCount};
        let mut sentences = self.sentences();
        // For these verdicts the summary only repeats the two answers.
        if let Some(FalseImpossible | NotShortest | WrongCount) = self.flaw().map(Flaw::verdict) {
            sentences.remove(0);
        }
        sentences
    }

    /// The whole cause, with any slips.
    pub(crate) fn in_one_line(&self) -> String {
        self.mending().map_or_else(|| self.sentences(), |it| self.slips_and_rest(it)).join(". ")
    }

    /// The sentences for a reader who is told of the slips nowhere else.
    pub(crate) fn sentences_with_slips(&self) -> Vec<String> {
        let InOutput::Slips(slipped) = &self.output else { return self.sentences() };
        [vec![slipped.printed()], self.slips_and_rest(&slipped.mending)].concat()
    }

    /// Names each slip, and then what would remain without them.
    fn slips_and_rest(&self, mending: &Mending) -> Vec<String> {
        let slips =
            mending.slips.values().map(|slip| format!("line {}: {}", slip.line, slip.sentence));
        let these = if mending.slips.len() == 1 { "this" } else { "these" };
        let mut rest = self.mended().sentences();
        match mending.verdict() {
            Verdict::Accepted => {
                rest.insert(0, format!("With {these} mended, the answer is right"))
            }
            verdict => rest[0] = format!("With {these} mended, it is {verdict}: {}", rest[0]),
        }
        slips.chain(rest).collect()
    }
}

impl From<Box<Flaw>> for Cause {
    fn from(flaw: Box<Flaw>) -> Self {
        Self { kind: flaw.kind(), output: InOutput::Flaw(flaw), notes: Vec::new() }
    }
}
