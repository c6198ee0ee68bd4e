//! Words for what a process did.

use std::time::Duration;

use super::solver::{Crash, Manner};
use super::stderr;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::words::{Cause, Kind};
use crate::program::outcome::{Fault, Outcome};
use crate::text::{counted, quote};

pub(super) fn crash(crash: &Crash) -> Fault {
    let seen = format!("it ended with {}", crash.words);
    Fault { verdict: Verdict::Crash, cause: Cause::new(Kind::Ending(crash.words.clone()), seen) }
}

/// For a process that exited with a status after it had printed an `answer`. In C, a `main` that
/// returns nothing leaves any value as the status, so the status tells no failures apart.
pub(super) fn note_stray_status(cause: &mut Cause, answer: Verdict) {
    cause.kind = match answer {
        Verdict::Accepted => Kind::StatusAfterRightAnswer,
        _ => Kind::StatusAfterWrongAnswer,
    };
    cause.add(
        "A judge needs exit status 0. In C or C++, write `int main` and end it with `return 0`",
    );
}

/// Adds the next step for a crash, where one is known.
pub(super) fn add_advice(cause: &mut Cause, crash: &Crash, stderr: &[u8]) {
    let is_memory_or_arithmetic =
        crash.manner == Manner::Trap || stderr::tells_of_corruption(stderr);
    if is_memory_or_arithmetic && !stderr::has_sanitizer_report(stderr) {
        cause.add("To find the line in C or C++, build with -fsanitize=address,undefined -g and test again");
    }
}

pub(super) fn timeout(allowed: Duration) -> Fault {
    let seen = format!("it was still running after {} s", seconds(allowed));
    Fault { verdict: Verdict::Timeout, cause: Cause::new(Kind::Plain, seen) }
}

/// The timeout of a shared process.
pub(super) fn no_further_answer(answered: usize, wait: Duration) -> Fault {
    let answers = counted(answered as u64, "well-formed answer");
    let seen = format!("it printed {answers}, and was still running {} s later", seconds(wait));
    Fault { verdict: Verdict::Timeout, cause: Cause::new(Kind::Plain, seen) }
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1e3
}

pub(super) fn flood(problem: Problem) -> Fault {
    let seen = format!("it printed {}", problem.too_much_output());
    Fault { verdict: Verdict::OutputLimit, cause: Cause::new(Kind::Plain, seen) }
}

/// For a process that opened its stdout again. It may have lost all but the end of its output, so
/// any advice on the format of what is left could be false.
pub(super) fn reopened_stdout() -> Cause {
    let seen = "it opened its stdout again, and left no well-formed output in it";
    let advice = "Stdout is a file, so each `> /dev/stdout` empties it: leave that redirection out";
    let mut cause = Cause::new(Kind::ReopenedStdout, seen.into());
    cause.add(advice);
    cause
}

/// Adds what a process wrote to stderr. Gives the kind of the error, if one is stated there.
pub(super) fn add_stderr(cause: &mut Cause, stderr: &[u8]) -> Option<Kind> {
    let stderr::Excerpt { sentences, error } = stderr::excerpt(stderr);
    for sentence in sentences {
        cause.add(sentence);
    }
    error
}

/// The same for a query that failed alone. Failures that have no answer are told apart by their error.
pub(super) fn add_stderr_of_query(outcome: &mut Outcome, stderr: &[u8]) {
    let error = add_stderr(&mut outcome.cause, stderr);
    let has_no_answer = outcome.verdict() == Verdict::Crash || outcome.record.is_blank();
    if has_no_answer && let Some(error) = error {
        outcome.cause.kind = error;
    }
}

/// Adds the `beginning` of what a process printed. If that holds an answer, it has a `verdict`.
pub(super) fn add_stdout(cause: &mut Cause, beginning: &[u8], verdict: Option<Verdict>) {
    if verdict == Some(Verdict::Accepted) {
        cause.add(format!("Its stdout starts with a right answer, {}", quote(beginning)));
        if cause.kind == Kind::Plain {
            cause.kind = Kind::AfterAnswer;
        }
    } else if !beginning.trim_ascii().is_empty() {
        cause.add(format!("Its stdout starts {}", quote(beginning)));
    }
}

pub(super) fn too_few(answers: &[Outcome], asked: usize) -> Fault {
    // Two answers that have run together look like one that is malformed, or like one wrong count.
    let may_be_two =
        |answer: &Outcome| matches!(answer.verdict(), Verdict::Malformed | Verdict::WrongCount);
    if answers.iter().any(may_be_two) {
        let seen =
            format!("it exited with status 0, but its output does not split into {asked} answers");
        return miscount(Cause::new(Kind::Unsplit, seen), answers);
    }
    let printed = counted(answers.len() as u64, "answer");
    let asked = counted(asked as u64, "query");
    let seen = format!("it printed {printed} to {asked}, and exited with status 0");
    miscount(Cause::new(Kind::TooFew, seen), answers)
}

pub(super) fn too_many(answers: &[Outcome]) -> Fault {
    let asked = counted(answers.len() as u64, "answer");
    let seen = format!("it printed more than the {asked} asked for");
    miscount(Cause::new(Kind::TooMuch, seen), answers)
}

fn miscount(mut cause: Cause, answers: &[Outcome]) -> Fault {
    if let Some(at) = answers.iter().position(|answer| answer.verdict() == Verdict::Malformed) {
        let seen = answers[at].cause.sentences().join(". ");
        cause.add(format!("Where answer {} was due, {seen}", at + 1));
    }
    Fault { verdict: Verdict::Malformed, cause }
}

/// For a `wrong` answer to `query` in a batch.
pub(super) fn wrong_answer(query: Query, wrong: &Outcome) -> Fault {
    let verdict = wrong.verdict();
    let seen = format!("its answer to {query} is {verdict}: {}", wrong.cause.in_one_line());
    Fault { verdict, cause: Cause::new(Kind::Plain, seen) }
}

/// The same, if that answer did not come `again` in another process.
pub(super) fn other_answer(query: Query, wrong: &Outcome, again: &Outcome) -> Fault {
    let Fault { verdict, mut cause } = wrong_answer(query, wrong);
    cause.add(format!("In another process it gave another answer, which is {}", again.verdict()));
    Fault { verdict, cause }
}

/// For a `query` that a batch accepted, and that `failed` in another process.
pub(super) fn right_in_another_batch(query: Query, failed: &Outcome) -> Fault {
    let mut cause = Cause::new(Kind::Plain, failed.cause.in_one_line());
    cause.add(format!("In a larger batch {query} was accepted"));
    Fault { verdict: failed.verdict(), cause }
}
