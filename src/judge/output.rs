//! One whole output, to its record and its cause.

use std::io::{self, BufRead, Read, Write};

use super::cause::{Cause, letters};
use super::record::{Printed, Record};
use super::replay::{Then, judge_bytes, judge_next};
use super::text::quote;
use super::tokens::{BYTES_PER_ANSWER, Token, Tokens, classify, is_space, words};
use super::{Rejection, Verdict, write};
use crate::{Plan, Query};

pub(crate) struct Judged {
    pub(crate) record: Record,
    pub(crate) cause: Cause,
    pub(crate) output_hash: u32,
}

/// Reads `output` to its end, or to the limit, which gives `None`. Its first MiB is left in `start`
/// to describe a wrong answer; only huge pots need more.
pub(crate) fn judge(
    query: Query,
    mut output: impl BufRead,
    start: &mut Vec<u8>,
) -> io::Result<Option<Judged>> {
    start.clear();
    let mut first = output.by_ref().take(BYTES_PER_ANSWER);
    while let bytes @ [_, ..] = first.fill_buf()? {
        start.extend_from_slice(bytes);
        let len = bytes.len();
        first.consume(len);
    }
    let (plan, output_hash) = (crate::solve(query), crc32fast::hash(start));
    if first.limit() > 0 && is_our_text(plan, start) {
        let (record, cause) = (Record::Accepted(plan), Cause::default());
        return Ok(Some(Judged { record, cause, output_hash }));
    }
    let mut tokens = Tokens::new(start.as_slice().chain(output));
    let judged = judge_next(&mut tokens, query, Then::End)?;
    if tokens.overflows()? {
        return Ok(None);
    }
    let (record, cause) = match judged {
        Ok(plan) => (Record::Accepted(plan), Cause::default()),
        Err(rejection) => {
            let answer = rejection
                .cause
                .plan()
                .map_or_else(|| Printed::of(query, start), |it| Printed::Regular(Some(it)));
            let record = Record::Failed(rejection.verdict(), answer);
            (record, wrong_answer(rejection, start))
        }
    };
    Ok(Some(Judged { record, cause, output_hash }))
}

/// The usual case, which needs no replay.
fn is_our_text(plan: Option<Plan>, output: &[u8]) -> bool {
    /// Writing succeeds for as long as it matches what is left.
    struct Expected<'a>(&'a [u8]);

    impl Write for Expected<'_> {
        fn write(&mut self, text: &[u8]) -> io::Result<usize> {
            self.0 = self.0.strip_prefix(text).ok_or(io::ErrorKind::InvalidData)?;
            Ok(text.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut rest = Expected(output);
    write::write_judge(&mut rest, plan).is_ok() && rest.0.is_empty()
}

/// The judge names the first word that is out of place. With the whole output at hand, we can
/// often say more: that the answer is right but for one thing.
fn wrong_answer(rejection: Rejection, output: &[u8]) -> Cause {
    let (query, is_malformed) = (rejection.query(), rejection.verdict() == Verdict::Malformed);
    let nearly_right = is_malformed.then(|| nearly_right(query, output)).flatten();
    nearly_right.unwrap_or(rejection.cause)
}

fn nearly_right(query: Query, output: &[u8]) -> Option<Cause> {
    let head = crate::solve(query).map_or("impossible".into(), |plan| plan.len().to_string());
    let (before, operations) = output.split_at(start_of_last_operations(output));
    let before = before.trim_ascii();
    judge_bytes(query, &[head.as_bytes(), b" ", operations].concat()).ok()?;
    if before.is_empty() && !operations.trim_ascii().is_empty() {
        let text =
            format!("the operations are right, but their count is missing: print {head} first");
        return Some(Cause::new("no count", text));
    }
    // A sign or a digit just before the count is part of it.
    let is_apart = |extra: &&[u8]| extra.last().is_some_and(|it| !b"+-.0123456789".contains(it));
    let extra = before.strip_suffix(head.as_bytes()).filter(is_apart)?.trim_ascii();
    let first_word = extra.split(|&byte| is_space(byte)).next().unwrap_or_default();
    let text = format!("the answer is right, but {} comes before it", quote(extra));
    let mut cause = Cause::new(format!("before the answer {}", letters(first_word)), text);
    cause.add("Print no prompt, and send debug output to stderr");
    Some(cause)
}

fn start_of_last_operations(output: &[u8]) -> usize {
    let words = output.rsplit(|&byte| is_space(byte));
    let operations =
        words.take_while(|it| matches!(classify(it), Token::Operation(_) | Token::End));
    output.len().saturating_sub(operations.map(|word| word.len() + 1).sum())
}

pub(crate) fn starts_with_right_answer(query: Query, output: &[u8]) -> bool {
    let due = crate::solve(query).map_or(0, Plan::len).saturating_add(1);
    let words = Vec::from_iter(words(output).take(due.try_into().unwrap_or(usize::MAX)));
    judge_bytes(query, &words.join(&b' ')).is_ok()
}
