//! Words for what a process did, and the ordinary mistakes that its output gives away.

mod traceback;

use std::time::Duration;

use super::Outcome;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::cause::{Cause, letters};
use crate::judge::output::starts_with_right_answer;
use crate::judge::replay::too_much_output;
use crate::judge::text::{counted, printable, quote};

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
