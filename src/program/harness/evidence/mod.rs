//! Words for what a process did, and the ordinary mistakes that its output gives away.

mod sanitizer;
mod traceback;

use std::time::Duration;

use crate::Query;
use crate::judge::Verdict;
use crate::judge::cause::{Cause, letters};
use crate::judge::output::Output;
use crate::judge::replay::too_much_output;
use crate::program::outcome::{Finding, Outcome};
use crate::text::{counted, printable, quote};

const STDERR_LINES_SHOWN: usize = 6;
const CHARS_SHOWN: usize = 160;
const ENDLESS_LOOP: &str = "A guess: its loop does not stop at the end of the input";

/// The kind of cause of a batch that ended well, with answers missing.
pub(super) const TOO_FEW: &str = "too few";
/// Starts the kind of cause of a process that was killed and left no word of why.
pub(crate) const KILLED: &str = "killed";

impl Finding {
    fn new(reporter: &'static str, error: &str, place: Option<&str>) -> Self {
        Self { reporter, error: shown(error.trim()), place: place.map(|it| shown(it.trim())) }
    }
}

fn shown(text: &str) -> String {
    printable(String::from_iter(text.chars().take(CHARS_SHOWN)))
}

/// What a sanitizer wrote to `stderr`, if one did.
pub(super) fn finding(stderr: &[u8]) -> Option<Finding> {
    sanitizer::finding(&String::from_utf8_lossy(stderr))
}

/// Whether a process ended by a signal or an exception. `how` completes "it ended with".
pub(super) fn is_kill(how: &str) -> bool {
    !how.starts_with("exit status")
}

pub(super) fn crash(how: &str, stderr: &[u8]) -> Cause {
    let (stderr, ended) = (String::from_utf8_lossy(stderr), format!("it ended with {how}"));
    if let Some(finding) = sanitizer::finding(&stderr).or_else(|| traceback::finding(&stderr)) {
        let name = letters(finding.error.split(": ").next().unwrap_or_default());
        let mut cause = Cause::new(name + finding.place.as_deref().unwrap_or_default(), ended);
        cause.add(finding.to_string());
        return cause;
    }
    let last_line = letters(stderr.trim_end().lines().next_back().unwrap_or_default());
    let kind = format!("{}{how}{last_line}", if is_kill(how) { KILLED } else { "" });
    with_stderr(kind, ended, &stderr)
}

fn with_stderr(kind: String, sentence: String, stderr: &str) -> Cause {
    let lines = Vec::from_iter(stderr.lines().filter(|line| !line.trim().is_empty()));
    match &lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..] {
        [] => Cause::new(kind, sentence),
        [line] => Cause::new(kind, format!("{sentence}; stderr ends \"{}\"", shown(line.trim()))),
        lines => {
            let mut cause = Cause::new(kind, format!("{sentence}; stderr ends with these lines"));
            lines
                .iter()
                .for_each(|line| cause.add(format!("| {}", shown(&line.replace('\t', "  ")))));
            cause
        }
    }
}

fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e3).round() / 1e3
}

pub(super) fn timeout(patience: Duration) -> Cause {
    Cause::new("", format!("it was still running after {} s", seconds(patience)))
}

pub(super) fn silence(answered: usize, asked: usize, patience: Duration) -> Cause {
    let (answers, seconds) = (counted(answered as u64, "answer"), seconds(patience));
    Cause::new(
        "silence",
        format!(
            "it printed {answers} to {asked} queries, and then kept us waiting for over {seconds} s"
        ),
    )
}

pub(super) fn flood() -> Cause {
    Cause::new("", format!("it printed {}", too_much_output()))
}

/// Adds to a crash, a timeout or a flood what had been printed by then. Also says whether that
/// holds an answer, right or wrong.
pub(super) fn with_output(
    verdict: Verdict,
    mut cause: Cause,
    query: Query,
    output: &Output,
) -> (Cause, bool) {
    let (first_answer, start) = (output.first_answer(query), quote(output.start()));
    if output.start().trim_ascii().is_empty() {
        cause.add("Nothing had reached its stdout");
    } else if first_answer != Some(Verdict::Accepted) {
        cause.add(format!("Its stdout starts {start}"));
    } else {
        cause.kind += " after the answer";
        cause.add(format!("Its stdout starts with a right answer, {start}"));
        if verdict != Verdict::Crash {
            cause.add(format!("It never exited. {ENDLESS_LOOP}"));
        }
    }
    (cause, first_answer.is_some())
}

pub(super) fn too_few(answers: &[Outcome], asked: usize, stderr: &[u8]) -> Cause {
    let printed = counted(answers.len() as u64, "answer");
    let seen = format!("it printed {printed} to {asked} queries, and exited with status 0");
    with_first_malformed(
        with_stderr(TOO_FEW.into(), seen, &String::from_utf8_lossy(stderr)),
        answers,
    )
}

pub(super) fn too_many(answers: &[Outcome]) -> Cause {
    let seen =
        format!("it printed more than the {} asked for", counted(answers.len() as u64, "answer"));
    with_first_malformed(Cause::new("too many", seen), answers)
}

fn with_first_malformed(mut cause: Cause, answers: &[Outcome]) -> Cause {
    let is_malformed = |(_, answer): &(_, &Outcome)| answer.verdict() == Verdict::Malformed;
    if let Some((number, odd)) = (1..).zip(answers).find(is_malformed) {
        cause.add(format!(
            "Where answer {number} was due, {}",
            odd.cause.sentences_without_slips().join(". ")
        ));
    }
    cause
}
