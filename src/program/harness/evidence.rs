//! Words for what a process did.

use std::time::Duration;

use super::stderr;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::words::flaw::too_much_output;
use crate::judge::words::{Cause, Kind};
use crate::program::outcome::{Outcome, is_little};
use crate::text::{counted, quote};

/// Whether a process ended by a signal or an exception. `how` completes "it ended with".
pub(super) fn is_kill(how: &str) -> bool {
    !how.starts_with("exit status")
}

pub(super) fn crash(how: &str) -> Cause {
    let kind = if is_kill(how) { Kind::Killed(how.into()) } else { Kind::Exited(how.into()) };
    Cause::new(kind, format!("it ended with {how}"))
}

/// Adds to a failure what its process wrote to stderr. Where there is no answer to tell failures
/// apart, the error does.
pub(super) fn add_stderr(failure: &mut Outcome, stderr: &[u8]) {
    let stderr::Excerpt { sentences, error } = stderr::excerpt(stderr);
    sentences.into_iter().for_each(|sentence| failure.cause.add(sentence));
    if failure.verdict() == Verdict::Crash || failure.record.is_blank() {
        failure.cause.kind = error.map_or(failure.cause.kind.clone(), Kind::Error);
    }
}

fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e3).round() / 1e3
}

pub(super) fn timeout(patience: Duration) -> Cause {
    Cause::new(Kind::Plain, format!("it was still running after {} s", seconds(patience)))
}

pub(super) fn silence(answered: usize, asked: usize, patience: Duration) -> Cause {
    let (answers, seconds) = (counted(answered as u64, "answer"), seconds(patience));
    let seen = format!("it printed {answers} to {asked} queries");
    Cause::new(Kind::Silence, format!("{seen}, and then kept us waiting for over {seconds} s"))
}

/// Adds to a timeout how much of the process's `age` it spent computing.
pub(super) fn add_cpu_time(timeout: &mut Cause, cpu_time: Duration, age: Duration) {
    let advice = match is_little(cpu_time, age) {
        true => ". If the machine is busy, try fewer --jobs or a longer --timeout",
        false => "",
    };
    timeout.add(format!(
        "It got {} s of CPU time in {} s{advice}",
        seconds(cpu_time),
        seconds(age)
    ));
}

pub(super) fn flood() -> Cause {
    Cause::new(Kind::Plain, format!("it printed {}", too_much_output()))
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

pub(super) fn too_few(answers: &[Outcome], asked: usize) -> Cause {
    let printed = counted(answers.len() as u64, "answer");
    let seen = format!("it printed {printed} to {asked} queries, and exited with status 0");
    with_first_malformed(Cause::new(Kind::TooFew, seen), answers)
}

pub(super) fn too_many(answers: &[Outcome]) -> Cause {
    let asked = counted(answers.len() as u64, "answer");
    let seen = format!("it printed more than the {asked} asked for");
    with_first_malformed(Cause::new(Kind::TooMuch, seen), answers)
}

pub(super) fn spoils(previous: Query) -> Cause {
    let seen =
        format!("the wrong answer just before it, to {previous}, differs when no query follows");
    let mut cause = Cause::new(Kind::SpoilsPrevious, seen);
    cause.add("A guess: it prints other words before its own answer");
    cause
}

fn with_first_malformed(mut cause: Cause, answers: &[Outcome]) -> Cause {
    if let Some(at) = answers.iter().position(|answer| answer.verdict() == Verdict::Malformed) {
        let seen = answers[at].cause.sentences().join(". ");
        cause.add(format!("Where answer {} was due, {seen}", at + 1));
    }
    cause
}
