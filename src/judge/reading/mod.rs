//! The forgiving reader: the answer that a person would see in an output that failed, and each
//! *slip* between that and the format.
//!
//! It never changes a verdict. It serves to show the bug behind a slip, which the strict reader
//! does not reach. Where it cannot tell what was meant, it says nothing.

mod moves;
mod pieces;
mod sequence;
mod single;
mod slip;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use self::slip::{Slip, Sort};
use super::cause::{Cause, letters};
use super::problem::Problem;
use super::replay::{Then, replay_bytes};
use super::tokens::{BYTE_ORDER_MARK, BYTES_PER_ANSWER, is_space};
use super::wrong::Wrong;
use super::{Rejection, Verdict};
use crate::text::quote;
use crate::{Operation, Plan, Query};

/// An output's slips, and what would become of it without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mending {
    /// The first of each sort.
    pub(crate) slips: Vec<Slip>,
    pub(crate) verdict: Verdict,
    /// Empty if the answer would be accepted.
    pub(crate) cause: Cause,
    /// The answer, if it would be accepted and is not "impossible".
    pub(super) plan: Option<Plan>,
    /// Words that we do not know, taken for "impossible" because the output has nothing else.
    pub(crate) guessed_word: Option<String>,
}

impl Mending {
    /// Whether one output is enough to believe it. Unknown words may be an error message.
    pub(super) fn is_plausible(&self) -> bool {
        self.guessed_word.is_none() || self.verdict == Verdict::Accepted
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let these = if self.slips.len() == 1 { "this" } else { "these" };
        let remains = match self.verdict {
            Verdict::Accepted => format!("With {these} mended, the answer is right"),
            verdict => {
                format!("With {these} mended, it is {verdict}: {}", self.cause.in_one_line())
            }
        };
        self.slips
            .iter()
            .map(|slip| format!("line {}: {slip}", slip.line))
            .chain([remains])
            .collect()
    }
}

/// Spares most wrong answers the slow reading: a well-formed one can only be in reverse order.
pub(super) fn may_have_slips(rejection: &Rejection) -> bool {
    matches!(rejection.verdict(), Verdict::Malformed | Verdict::CountMismatch)
        || rejection.cause.wrong().is_some_and(|wrong| wrong.walk.may_be_reversed())
}

/// Adds to a rejection what `output`, the whole of it, seems to mean.
pub(super) fn look_behind(rejection: Rejection, output: &[u8]) -> Rejection {
    look_behind_among(rejection, output, 1, Then::End)
}

/// The same for the answer that `text` starts with, on `first_line` of a longer output.
pub(super) fn look_behind_among(
    mut rejection: Rejection,
    text: &[u8],
    first_line: u64,
    then: Then,
) -> Rejection {
    let (problem, query) = (rejection.problem, rejection.query());
    let is_cut = then == Then::End && text.len() as u64 >= BYTES_PER_ANSWER;
    if is_cut || !may_have_slips(&rejection) {
        return rejection;
    }
    let text = String::from_utf8_lossy(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text));
    let output =
        if then == Then::More { first_answer(problem, query, &text) } else { Some(&*text) };
    let Some(mending) = output.and_then(|it| mend(problem, query, it, first_line)) else {
        return rejection;
    };
    // Without counts ahead of them, the operations of several answers cannot be told apart.
    let is_adrift =
        mending.slips.iter().any(|it| matches!(it.sort, Sort::CountMissing | Sort::CountMisplaced));
    if then == Then::More && is_adrift && mending.verdict != Verdict::Accepted {
        return rejection;
    }
    if mending.guessed_word.is_none() {
        rejection.cause = Cause::new("slips", format!("it printed {}", quote(&*text)));
    }
    rejection.cause.mending = Some(Box::new(mending));
    rejection
}

/// The lines up to the start of a second answer, if one is found.
fn first_answer(problem: Problem, query: Query, text: &str) -> Option<&str> {
    let statement = problem.statement();
    let (mut len, mut has_answer) = (0, false);
    for line in text.split_inclusive('\n') {
        let is_start = single::starts_answer(statement, line);
        if is_start && has_answer {
            return Some(&text[..len]);
        }
        let has_moves = || moves::find(query, &pieces::of(line)).is_some_and(|it| !it.is_empty());
        has_answer = has_answer || is_start || has_moves();
        len += line.len();
    }
    ((len as u64) < BYTES_PER_ANSWER).then_some(text)
}

fn mend(problem: Problem, query: Query, output: &str, first_line: u64) -> Option<Mending> {
    let (statement, pieces) = (problem.statement(), pieces::of(output));
    let moves = if statement.lists_operations { moves::find(query, &pieces)? } else { Vec::new() };
    let mut draft = Draft { output, first_line, ..Draft::default() };
    match &moves[..] {
        [] => single::read(&mut draft, statement, &pieces)?,
        moves => sequence::read(&mut draft, query, &pieces, moves)?,
    }
    draft.note_other_text();
    let Draft { count, operations, mut slips, guessed_word, .. } = draft;
    slips.sort_by_key(|slip| slip.sort);
    slips.first()?;

    let mut bare = count.map_or(statement.impossible.into(), |count| count.to_string());
    bare.extend(operations.iter().flat_map(|operation| ["\n", operation.as_str()]).chain(["\n"]));
    let (verdict, cause, plan) = match replay_bytes(problem, query, bare.as_bytes()) {
        Ok(plan) => (Verdict::Accepted, Cause::default(), plan),
        Err(wrong) => {
            (wrong.verdict(), Wrong { line: None, ..wrong.cause.wrong()?.clone() }.into(), None)
        }
    };
    Some(Mending { slips, verdict, cause, plan, guessed_word })
}

/// An answer as it is being read.
#[derive(Default)]
struct Draft<'a> {
    output: &'a str,
    first_line: u64,
    /// `None` for "impossible".
    count: Option<i128>,
    operations: Vec<Operation>,
    guessed_word: Option<String>,
    /// The parts of the output that are the answer.
    taken: Vec<Range<usize>>,
    slips: Vec<Slip>,
}

impl Draft<'_> {
    /// Takes a part of the output as `meant`, with a slip if it is written otherwise.
    fn take(&mut self, span: Range<usize>, otherwise: Sort, meant: &str) {
        if self.output[span.clone()] != *meant {
            self.slip(otherwise, span.clone(), meant);
        }
        self.taken.push(span);
    }

    fn slip(&mut self, sort: Sort, span: Range<usize>, detail: impl ToString) {
        if self.slips.iter().all(|slip| slip.sort != sort) {
            let ends = self.output.as_bytes()[..span.start].iter().filter(|&&it| it == b'\n');
            let line = self.first_line + ends.count() as u64;
            let (quoted, detail) = (quote(&self.output[span]), detail.to_string());
            self.slips.push(Slip { sort, line, quoted, detail });
        }
    }

    fn note_other_text(&mut self) {
        let mut taken = std::mem::take(&mut self.taken);
        taken.sort_by_key(|span| span.start);
        let mut end = None;
        for span in taken {
            match end {
                None => self.note_text(Sort::TextBefore, 0..span.start),
                Some(end) if end == span.start => self.slip(Sort::NoSpace, span.clone(), ""),
                Some(end) => self.note_text(Sort::TextBetween, end..span.start),
            }
            end = Some(span.end);
        }
        self.note_text(Sort::TextAfter, end.unwrap_or(0)..self.output.len());
    }

    fn note_text(&mut self, sort: Sort, gap: Range<usize>) {
        let bytes = &self.output.as_bytes()[gap.clone()];
        let is_text = |byte: &u8| !is_space(*byte);
        if let Some((first, last)) =
            bytes.iter().position(is_text).zip(bytes.iter().rposition(is_text))
        {
            self.slip(sort, gap.start + first..gap.start + last + 1, "");
        }
    }
}
