//! The forgiving reader: the answer that a person would see in an output that failed, and each
//! *slip* between that and the format.
//!
//! It never changes a verdict. It serves to show the bug behind a slip, which the strict reader
//! does not reach. Where it cannot tell what was meant, it says nothing.

mod mentions;
mod pieces;
mod sequence;
mod single;
mod slip;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::Range;

pub(crate) use self::slip::{Slip, Sort};
use super::Verdict;
use super::strict::tokens::{BYTE_ORDER_MARK, BYTES_PER_ANSWER, is_space};
use super::strict::walk::Walk;
use super::strict::{Flaw, Replayed, judge_answer};
use crate::text::quote;
use crate::{Operation, Plan};

/// An output's slips, and what would become of it without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mending {
    /// The first of each sort.
    pub(crate) slips: Vec<Slip>,
    pub(crate) meant: Replayed,
    /// Words that we do not know, and what they were taken for. One output cannot show whether
    /// `keine Loesung` is "impossible" or an error, so only a report on a whole run may believe them.
    pub(crate) guesses: BTreeSet<(Meaning, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meaning {
    Fill,
    Drop,
    Pour,
    Impossible,
}

impl Meaning {
    pub(super) fn of(operation: Operation) -> Self {
        match operation {
            Operation::Fill(_) => Self::Fill,
            Operation::Drop(_) => Self::Drop,
            Operation::Pour(_) => Self::Pour,
        }
    }
}

impl Mending {
    pub(crate) fn verdict(&self) -> Verdict {
        self.meant.as_ref().map_or_else(|flaw| flaw.verdict(), |_| Verdict::Accepted)
    }
}

/// Reads an `output` in which the strict reader found `flaw`. It must be all that was printed.
pub(super) fn mend(flaw: &Flaw, output: &[u8]) -> Option<Mending> {
    // This spares most wrong answers the slow reading: a well-formed one can only be reversed.
    let may_have_slips = matches!(flaw.verdict(), Verdict::Malformed | Verdict::CountMismatch)
        || flaw.walk.may_be_reversed();
    if !may_have_slips || output.len() as u64 >= BYTES_PER_ANSWER {
        return None;
    }
    let output = String::from_utf8_lossy(output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output));
    let (statement, query) = (flaw.problem.statement(), flaw.walk.query());
    let (mut draft, pieces) = (Draft { output: &output, ..Draft::default() }, pieces::of(&output));
    let mentions = match statement.lists_operations {
        true => mentions::find(query, &pieces)?,
        false => Vec::new(),
    };
    match &mentions[..] {
        [] => single::read(&mut draft, statement, &pieces)?,
        mentions => sequence::read(&mut draft, query, &pieces, mentions)?,
    }
    draft.note_other_text();
    let Draft { count, operations, mut slips, guesses, .. } = draft;
    slips.sort_by_key(|slip| slip.sort);
    slips.first()?;

    let mut walk = Walk::new(query);
    operations.into_iter().for_each(|operation| walk.take(operation));
    let meant = judge_answer(flaw.problem, crate::solve(query).map(Plan::len), count, walk);
    Some(Mending { slips, meant, guesses })
}

/// An answer as it is being read.
#[derive(Default)]
struct Draft<'a> {
    output: &'a str,
    /// `None` for "impossible".
    count: Option<i128>,
    operations: Vec<Operation>,
    guesses: BTreeSet<(Meaning, String)>,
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
            let line = 1 + ends.count() as u64;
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
