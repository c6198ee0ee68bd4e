//! Words for what a process did.

use std::time::Duration;

use super::solver::Ending;
use super::stderr;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::words::{Cause, Kind};
use crate::program::outcome::Outcome;
use crate::text::{counted, quote};

/// `None` if it ended well. It was allowed `time`.
pub(super) fn of_ending(
    problem: Problem,
    ending: &Ending,
    time: Duration,
) -> Option<(Verdict, Cause)> {
    Some(match ending {
        Ending::Well => return None,
        Ending::Crashed(how) => {
            (Verdict::Crash, Cause::new(Kind::Ending(how.clone()), format!("it ended with {how}")))
        }
        Ending::TimedOut => {
            let seen = format!("it was still running after {} s", time.as_millis() as f64 / 1e3);
            (Verdict::Timeout, Cause::new(Kind::Plain, seen))
        }
        Ending::Flooded => flood(problem),
    })
}

pub(super) fn flood(problem: Problem) -> (Verdict, Cause) {
    (
        Verdict::OutputLimit,
        Cause::new(Kind::Plain, format!("it printed {}", problem.too_much_output())),
    )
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

/// Adds what a process wrote to stderr. If it `has_no_answer` to tell its failures apart, the error
/// does that.
pub(super) fn add_stderr(cause: &mut Cause, stderr: &[u8], has_no_answer: bool) {
    let stderr::Excerpt { sentences, error } = stderr::excerpt(stderr);
    sentences.into_iter().for_each(|sentence| cause.add(sentence));
    if let Some(error) = error.filter(|_| has_no_answer) {
        cause.kind = Kind::Error(error);
    }
}

/// Adds to a crash, a timeout or a flood what had been printed by then, which got `verdict`.
pub(super) fn add_stdout(cause: &mut Cause, start: &[u8], verdict: Option<Verdict>) {
    if verdict == Some(Verdict::Accepted) {
        cause.add(format!("Its stdout starts with a right answer, {}", quote(start)));
        if cause.kind == Kind::Plain {
            cause.kind = Kind::AfterAnswer;
        }
    } else if !start.trim_ascii().is_empty() {
        cause.add(format!("Its stdout starts {}", quote(start)));
    }
}

pub(super) fn too_few(answers: &[Outcome], asked: usize) -> (Verdict, Cause) {
    let (printed, asked) =
        (counted(answers.len() as u64, "answer"), counted(asked as u64, "query"));
    let seen = format!("it printed {printed} to {asked}, and exited with status 0");
    miscount(Cause::new(Kind::TooFew, seen), answers)
}

pub(super) fn too_many(answers: &[Outcome]) -> (Verdict, Cause) {
    let asked = counted(answers.len() as u64, "answer");
    let seen = format!("it printed more than the {asked} asked for");
    miscount(Cause::new(Kind::TooMuch, seen), answers)
}

fn miscount(mut cause: Cause, answers: &[Outcome]) -> (Verdict, Cause) {
    if let Some(at) = answers.iter().position(|answer| answer.verdict() == Verdict::Malformed) {
        let seen = answers[at].cause.sentences().join(". ");
        cause.add(format!("Where answer {} was due, {seen}", at + 1));
    }
    (Verdict::Malformed, cause)
}

/// For a `wrong` answer to `query` in a batch, which did not come `again` in another process.
pub(super) fn other_answer(query: Query, wrong: &Outcome, again: &Outcome) -> (Verdict, Cause) {
    let seen =
        format!("its answer to {query} is {}: {}", wrong.verdict(), wrong.cause.in_one_line());
    let mut cause = Cause::new(Kind::Plain, seen);
    cause.add(format!("In another process it gave another answer, which is {}", again.verdict()));
    (wrong.verdict(), cause)
}
