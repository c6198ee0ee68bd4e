//! Words for what a process did, and the ordinary mistakes that its output gives away.

mod traceback;

use std::time::Duration;

use super::Outcome;
use crate::judge::cause::{Cause, letters};
use crate::judge::replay::{judge_bytes, too_much_output};
use crate::judge::text::{counted, printable, quote};
use crate::judge::tokens::{Token, classify, is_space, words};
use crate::judge::{Rejection, Verdict};
use crate::{Plan, Query};

const STDERR_BYTES_SHOWN: usize = 300;
const ENDLESS_LOOP: &str = "A guess: its loop does not stop at the end of the input";

pub(super) fn crash(status: &str, stderr: &[u8]) -> Cause {
    let (stderr, ended) = (stderr.trim_ascii(), format!("it ended with {status}"));
    if let Some(traceback::Telling { error, place }) = traceback::telling(stderr) {
        let name = error.split(':').next().unwrap_or_default();
        let mut cause = Cause::new(letters(name), ended);
        cause.add(format!("Its traceback says \"{error}\"{place}"));
        return cause;
    }
    let end = &stderr[stderr.len().saturating_sub(STDERR_BYTES_SHOWN)..];
    let last_line = end.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let kind = format!("{status}{}", letters(last_line));
    match end {
        [] => Cause::new(kind, ended),
        _ => Cause::new(kind, format!("{ended}; stderr ends \"{}\"", printable(end))),
    }
}

pub(super) fn timeout(patience: Duration) -> Cause {
    let seconds = (patience.as_secs_f64() * 1e3).round() / 1e3;
    Cause::new("", format!("it was still running after {seconds} s"))
}

/// Adds to a crash or a timeout what had been printed by then.
pub(super) fn with_output(
    verdict: Verdict,
    mut cause: Cause,
    query: Query,
    output: &[u8],
) -> Cause {
    if output.trim_ascii().is_empty() {
        cause.add("Nothing had reached its stdout");
    } else if !starts_with_right_answer(query, output) {
        cause.add(format!("Its stdout starts {}", quote(output)));
    } else {
        cause.kind += " after the answer";
        cause.add(format!("Its stdout starts with a right answer, {}", quote(output)));
        if verdict == Verdict::Timeout {
            cause.add(format!("It never exited. {ENDLESS_LOOP}"));
        }
    }
    cause
}

pub(super) fn flood(query: Query, start: &[u8]) -> Cause {
    let mut cause = Cause::new("", format!("it printed {}", too_much_output()));
    if starts_with_right_answer(query, start) {
        cause.kind += "after the answer";
        cause.add(format!("It printed a right answer and never exited. {ENDLESS_LOOP}"));
    } else {
        cause.add(format!("Its stdout starts {}", quote(start)));
    }
    cause
}

/// For a batch that printed too few answers to `asked` queries, or with `None` too many.
pub(super) fn miscount(answers: &[Outcome], asked: Option<usize>) -> Cause {
    let printed = counted(answers.len() as u64, "answer");
    let mut cause = match asked {
        Some(asked) => Cause::new("too few", format!("it printed {printed} to {asked} queries")),
        None => Cause::new("too many", format!("it printed more than the {printed} asked for")),
    };
    let is_malformed = |(_, answer): &(_, &Outcome)| answer.verdict() == Verdict::Malformed;
    if let Some((number, odd)) = (1..).zip(answers).find(is_malformed) {
        cause.add(format!("Where answer {number} was due, {}", odd.cause.in_one_line()));
    }
    cause
}

/// The judge names the first word that is out of place. With the whole output at hand, we can
/// often say more: that the answer is right but for one thing.
pub(super) fn wrong_answer(rejection: Rejection, output: &[u8]) -> Cause {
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

fn starts_with_right_answer(query: Query, output: &[u8]) -> bool {
    let due = crate::solve(query).map_or(0, Plan::len).saturating_add(1);
    let words = Vec::from_iter(words(output).take(due.try_into().unwrap_or(usize::MAX)));
    judge_bytes(query, &words.join(&b' ')).is_ok()
}
