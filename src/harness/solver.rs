//! The solver's command, and the judging of one query in a process of its own.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::process::{Ending, Process};
use crate::Query;
use crate::baseline::{Answer, Record};
use crate::judge::Verdict;
use crate::judge::replay::{Judged, Then, judge_next, too_much_output};
use crate::judge::tokens::{BYTES_PER_ANSWER, Tokens};
use crate::text::printable;

pub(crate) struct Solver {
    pub(crate) command: Vec<OsString>,
    pub(super) timeout: Duration,
    /// Set to end every running process at once.
    pub(super) stop: AtomicBool,
}

pub(crate) struct Outcome {
    pub(crate) record: Record,
    /// Empty for an accepted answer.
    pub(crate) cause: String,
    /// Whether its process was given other queries too.
    pub(crate) shared_process: bool,
}

impl Outcome {
    pub(super) fn judged(query: Query, judged: Judged, output: &[u8]) -> Self {
        let (record, cause) = match judged {
            Ok(answer) => (Record::Accepted(answer), String::new()),
            Err(it) => (Record::Failed(it.verdict(), Answer::of(query, output)), it.cause),
        };
        Self { record, cause, shared_process: true }
    }

    fn unfinished(verdict: Verdict, cause: String) -> Self {
        Self { record: Record::Failed(verdict, Answer::Unfinished), cause, shared_process: true }
    }

    pub(super) fn flooded() -> Self {
        Self::unfinished(Verdict::OutputLimit, format!("it printed {}", too_much_output()))
    }
}

impl Solver {
    pub(crate) fn new(command: Vec<OsString>, timeout: Duration) -> Self {
        Self { command, timeout, stop: AtomicBool::new(false) }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || super::is_interrupted()
    }

    /// Gives a new process `queries`, and lets `read` have its output. Also returns how it ended,
    /// as an outcome unless that was with success or by the reader's choice.
    pub(super) fn execute<T>(
        &self,
        queries: &[Query],
        timeout: Duration,
        read: impl FnOnce(&mut Process) -> io::Result<T>,
    ) -> Result<(T, Option<Outcome>)> {
        let input: String = queries.iter().map(|query| format!("{query}\n")).collect();
        let is_stopped = || self.is_stopped();
        let mut process = Process::start(&self.command, input.as_bytes(), timeout, &is_stopped)
            .map_err(|error| self.cannot_start(&error))?;
        let value = read(&mut process)?;
        let (ending, stderr) = process.finish();
        ensure!(!self.is_stopped(), "the run was stopped");
        let failure = match ending {
            Ending::Exited(status) if !status.success() => {
                let mut cause = format!("it ended with {status}").replacen(':', "", 1);
                if !stderr.trim_ascii().is_empty() {
                    cause += &format!("; stderr ends \"{}\"", printable(stderr.trim_ascii()));
                }
                Some(Outcome::unfinished(Verdict::Crash, cause))
            }
            Ending::TimedOut => {
                let cause = format!("it was still running after {} s", self.timeout.as_secs_f64());
                Some(Outcome::unfinished(Verdict::Timeout, cause))
            }
            Ending::Exited(_) | Ending::Cut => None,
        };
        Ok((value, failure))
    }

    pub(crate) fn alone(&self, query: Query) -> Result<Outcome> {
        let (judged, failure) = self.execute(&[query], self.timeout, |process| {
            // The start is kept to describe a wrong answer. Only huge pots need more.
            let mut start = Vec::new();
            process.take(BYTES_PER_ANSWER).read_to_end(&mut start)?;
            let judged =
                judge_unless_flood(query, start.as_slice().chain(BufReader::new(process)))?;
            Ok(judged.map(|judged| Outcome::judged(query, judged, &start)))
        })?;
        let outcome = judged.map_or_else(Outcome::flooded, |judged| failure.unwrap_or(judged));
        Ok(Outcome { shared_process: false, ..outcome })
    }

    fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        let (program, name) = (&self.command[0], printable(self.command[0].as_bytes()));
        let hint = match (Path::new(program).is_file(), name.contains('/')) {
            _ if error.kind() != io::ErrorKind::NotFound => String::new(),
            (true, true) => "; the file is there, so check the interpreter on its #! line".into(),
            (true, false) => format!("; for the file in this directory write ./{name}"),
            _ if name.contains(' ') => {
                "; no shell is used, so give each argument separately".into()
            }
            _ => String::new(),
        };
        anyhow!("cannot start {name}: {error}{hint}")
    }
}

/// Reads `output` to its end, or to the limit, which gives `None`.
pub(super) fn judge_unless_flood(query: Query, output: impl BufRead) -> io::Result<Option<Judged>> {
    let mut tokens = Tokens::new(output);
    let judged = judge_next(&mut tokens, query, Then::End)?;
    Ok((!tokens.overflows()?).then_some(judged))
}
