//! The forgiving reader: the answer that a person would see in an output that failed, and each
//! *slip* between that and the format.
//!
//! It never changes a verdict. It serves to show the bug behind a slip, which the strict reader
//! does not reach. Where it cannot tell what was meant, it says nothing.

mod scan;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use self::scan::Count;
use super::Verdict;
use super::problem::{BYTES_PER_ANSWER, Statement};
use super::strict::tokens::{BYTE_ORDER_MARK, is_space};
use super::strict::walk::Walk;
use super::strict::{Flaw, Replayed, judge_answer};
use crate::text::{off_by, quote};
use crate::{Operation, Plan};

/// They are in the order in which an output would have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slip {
    TextBefore,
    Count,
    WordForImpossible,
    Spelling,
    Verb,
    NoSpace,
    TextInside,
    TextAfter,
    Twice,
}

/// An output's slips, and what would become of it without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mending {
    pub(crate) slips: BTreeMap<Slip, Instance>,
    pub(crate) meant: Replayed,
}

/// The first place where an output makes some slip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instance {
    pub(crate) line: usize,
    pub(crate) sentence: String,
}

impl Mending {
    pub(crate) fn verdict(&self) -> Verdict {
        self.meant.as_ref().map_or_else(|flaw| flaw.verdict(), |_| Verdict::Accepted)
    }
}

/// Reads an `output` in which the strict reader found `flaw`. It must be all that was printed.
pub(super) fn mend(flaw: &Flaw, output: &[u8]) -> Option<Mending> {
    if !flaw.verdict().is_about_format() || output.len() as u64 >= BYTES_PER_ANSWER {
        return None;
    }
    let text = String::from_utf8_lossy(output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output));
    let found = read_repeated(flaw, &text).or_else(|| read(flaw, &text))?;
    (!found.mending.slips.is_empty()).then_some(found.mending)
}

/// The answer in a text, which may have no slips.
struct Found {
    mending: Mending,
    /// Whether the text has a count or a word for "impossible", and not only operations.
    has_count: bool,
}

/// Reads a text that is one answer twice over, as `while (!feof(stdin))` prints it.
fn read_repeated(flaw: &Flaw, text: &str) -> Option<Found> {
    let text = text.trim_end();
    let middle = text.len() - text.trim_start().len().div_ceil(2);
    let (first, second) = text.split_at_checked(middle)?;
    let second = second.trim_start();
    if first.trim() != second {
        return None;
    }
    // With no count, `FILL(1) POUR(1,2) FILL(1) POUR(1,2)` is one sequence.
    let mut found = read(flaw, first).filter(|found| found.has_count)?;
    let line = line_at(text, text.len() - second.len());
    let sentence = "the answer is printed twice: print it once".into();
    found.mending.slips.insert(Slip::Twice, Instance { line, sentence });
    Some(found)
}

fn read(flaw: &Flaw, text: &str) -> Option<Found> {
    let statement = flaw.problem.statement();
    let mut walk = Walk::new(flaw.walk.query());
    let shortest = crate::solve(walk.query()).map(Plan::len);
    let operations = if statement.lists_operations { scan::operations(text)? } else { Vec::new() };

    let mut draft = Draft { text, taken: Vec::new(), slips: BTreeMap::new() };
    let count = match operations[..] {
        [] => draft.read_lone_answer(statement)?,
        _ => Some(draft.read_sequence(&operations, shortest)?),
    };
    operations.iter().for_each(|(_, operation)| walk.take(*operation));
    let meant = judge_answer(flaw.problem, shortest, count, walk);
    let has_count = draft.taken.len() > operations.len();
    Some(Found { mending: Mending { slips: draft.slips, meant }, has_count })
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// An answer as it is being read.
struct Draft<'a> {
    text: &'a str,
    /// The parts of the text that are the answer.
    taken: Vec<Range<usize>>,
    slips: BTreeMap<Slip, Instance>,
}

impl Draft<'_> {
    /// Reads an answer that has no operations. Gives `Some(None)` for "impossible". A line that is
    /// nothing but an answer beats one such as `gcd = 1`, and two of equal standing must agree.
    fn read_lone_answer(&mut self, statement: &Statement) -> Option<Option<i128>> {
        let mut counts = scan::counts(self.text, 0..self.text.len());
        if statement.lists_operations {
            // Here -1 is not the answer's own form, so after a label it may be any debug value.
            let is_word =
                |count: &Count| self.text[count.span.clone()].starts_with(char::is_alphabetic);
            counts.retain(|count| count.value.is_none() && (count.is_whole_line || is_word(count)));
        }
        let best = counts.iter().min_by_key(|count| !count.is_whole_line)?;
        if counts.iter().any(|it| it.is_whole_line == best.is_whole_line && it.value != best.value)
        {
            return None;
        }
        match best.value {
            Some(count) => self.take(&best.span, Slip::Count, &count.to_string()),
            None => self.take(&best.span, Slip::WordForImpossible, statement.impossible),
        }
        self.note_other_text();
        Some(best.value)
    }

    /// Reads a count and its `operations`, and gives how many of those there are.
    fn read_sequence(
        &mut self,
        operations: &[(Range<usize>, Operation)],
        shortest: Option<u64>,
    ) -> Option<i128> {
        for (span, operation) in operations {
            let meant = operation.as_str();
            let is_same_verb = self.text[span.start..][..4].eq_ignore_ascii_case(&meant[..4]);
            self.take(span, if is_same_verb { Slip::Spelling } else { Slip::Verb }, meant);
        }
        let len = operations.len() as i128;
        let first = &operations[0].0;
        let last = &operations.last()?.0;
        let before = scan::counts(self.text, 0..first.start);
        let after = scan::counts(self.text, last.end..self.text.len());
        let agrees = |count: &&Count| count.value == Some(len);
        let is_just_before =
            |count: &&Count| self.text[count.span.end..first.start].trim().is_empty();

        let is_confirmed = before.iter().chain(&after).any(|count| agrees(&count));
        if let Some(count) = before.iter().rfind(agrees) {
            self.take(&count.span, Slip::Count, &len.to_string());
        } else if let Some(Count { span, .. }) = after.iter().find(agrees) {
            self.taken.push(span.clone());
            self.slip(Slip::Count, span, |it| format!("the count {it} comes last: print it first"));
        } else if let Some(Count { span, value: Some(count), .. }) =
            before.last().filter(is_just_before)
        {
            // If the count is right, then operations are missing, and that is no slip.
            if shortest.map(i128::from) == Some(*count) && *count > len {
                return None;
            }
            self.taken.push(span.clone());
            let off = off_by(count - len);
            self.slip(Slip::Count, span, |it| {
                format!("the count {it} is {off} for the operations printed")
            });
        } else {
            self.slip(Slip::Count, first, |it| {
                format!("the count is missing: print {len} before {it}")
            });
        }
        self.note_other_text();
        // With no count to go by, other text could be operations in words that we do not know.
        let has_text =
            [Slip::TextInside, Slip::TextAfter].iter().any(|it| self.slips.contains_key(it));
        (is_confirmed || !has_text).then_some(len)
    }

    /// Takes a part of the text as `meant`, with a slip if it is written otherwise.
    fn take(&mut self, span: &Range<usize>, otherwise: Slip, meant: &str) {
        if self.text[span.clone()] != *meant {
            self.slip(otherwise, span, |it| format!("for {it} write {meant}"));
        }
        self.taken.push(span.clone());
    }

    /// Notes a slip, unless the output has made it before. `sentence` is given the quoted text.
    fn slip(&mut self, slip: Slip, span: &Range<usize>, sentence: impl FnOnce(String) -> String) {
        self.slips.entry(slip).or_insert_with(|| {
            let line = line_at(self.text, span.start);
            Instance { line, sentence: sentence(quote(&self.text[span.clone()])) }
        });
    }

    fn note_other_text(&mut self) {
        let mut taken = self.taken.clone();
        taken.sort_by_key(|span| span.start);
        self.note_text(Slip::TextBefore, "comes before", 0..taken[0].start);
        for pair in taken.windows(2) {
            if pair[0].end == pair[1].start {
                self.slip(Slip::NoSpace, &pair[1], |it| format!("{it} runs on: give it a line"));
            }
            self.note_text(Slip::TextInside, "stands inside", pair[0].end..pair[1].start);
        }
        self.note_text(Slip::TextAfter, "comes after", taken[taken.len() - 1].end..self.text.len());
    }

    fn note_text(&mut self, slip: Slip, place: &str, gap: Range<usize>) {
        let mut text = gap.filter(|&at| !is_space(self.text.as_bytes()[at]));
        if let Some(first) = text.next() {
            let advice = "print only the answer, and send the rest to stderr";
            let span = first..text.next_back().unwrap_or(first) + 1;
            self.slip(slip, &span, |it| format!("{it} {place} the answer: {advice}"));
        }
    }
}
