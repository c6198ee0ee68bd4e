//! The two ways into the judge. [`Output`] gives one whole output its record and its cause.
//! [`Answers`] reads the many answers that a checker gets in one text.

use std::io::{self, BufRead, Read};

use super::problem::{BYTES_PER_ANSWER, Problem};
use super::record::{Printed, Record};
use super::strict::frames::Shape;
use super::strict::tokens::{Token, Tokens};
use super::strict::{Then, replay, replay_bytes};
use super::words::Cause;
use super::{Rejection, Verdict};
use crate::Query;

pub(crate) struct Judged {
    pub(crate) record: Record,
    /// It is empty for an accepted answer.
    pub(crate) cause: Cause,
}

/// Judges outputs one after another, and keeps the beginning of the last.
pub(crate) struct Output {
    problem: Problem,
    /// It holds up to a MiB, which is the whole output unless the pots are huge.
    beginning: Vec<u8>,
}

impl Output {
    pub(crate) fn new(problem: Problem) -> Self {
        Self { problem, beginning: Vec::new() }
    }

    /// Reads `output` to its end. Gives `None` if it is past the limit.
    pub(crate) fn judge(
        &mut self,
        query: Query,
        mut output: impl BufRead,
    ) -> io::Result<Option<Judged>> {
        self.beginning.clear();
        let mut first = output.by_ref().take(BYTES_PER_ANSWER);
        while let bytes @ [_, ..] = first.fill_buf()? {
            self.beginning.extend_from_slice(bytes);
            let len = bytes.len();
            first.consume(len);
        }
        let replayed = if first.limit() > 0 {
            replay_bytes(self.problem, query, &self.beginning)
        } else {
            let mut tokens = Tokens::new(self.problem, self.beginning.as_slice().chain(output));
            let replayed = replay(&mut tokens, query, Then::End)?;
            if tokens.overflows()? {
                return Ok(None);
            }
            replayed
        };
        Ok(Some(match replayed {
            Ok(plan) => Judged { record: Record::Accepted(plan), cause: Cause::default() },
            Err(flaw) => {
                let printed = match flaw.plan() {
                    Some(plan) => Printed::Regular(Some(plan)),
                    None => Printed::of(self.problem, query, &self.beginning),
                };
                let record = Record::Failed(flaw.verdict(), printed);
                Judged { record, cause: Cause::with_slips(flaw, &self.beginning) }
            }
        }))
    }

    pub(crate) fn beginning(&self) -> &[u8] {
        &self.beginning
    }

    pub(crate) fn hash(&self) -> u32 {
        crc32fast::hash(&self.beginning)
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::of(self.problem, &self.beginning)
    }

    /// The verdict on the answer that an unfinished output begins with, if that is well formed.
    pub(crate) fn verdict_of_beginning(&self, query: Query) -> Option<Verdict> {
        let mut tokens = Tokens::new(self.problem, &self.beginning[..]);
        let replayed = replay(&mut tokens, query, Then::More).ok()?;
        let verdict = replayed.map_or_else(|it| it.verdict(), |_| Verdict::Accepted);
        Some(verdict).filter(|it| !it.is_about_format())
    }
}

/// The answers in one text, as a checker gets them.
pub(crate) struct Answers<R>(Tokens<R>);

impl<R: BufRead> Answers<R> {
    pub(crate) fn new(problem: Problem, text: R) -> Self {
        Self(Tokens::new(problem, text))
    }

    pub(crate) fn is_empty(&mut self) -> io::Result<bool> {
        Ok(self.0.peek()? == Token::End)
    }

    /// Judges the next answer. After a rejection there is no telling where the next one begins.
    pub(crate) fn judge(&mut self, query: Query, then: Then) -> io::Result<Result<(), Rejection>> {
        Ok(replay(&mut self.0, query, then)?.map(drop).map_err(Rejection::of))
    }

    /// Judges a text that is still unread as the answer to one query. Only then are its slips
    /// named: among many answers, there is no telling which words belong to which.
    pub(crate) fn judge_whole(&mut self, query: Query) -> io::Result<Result<(), Rejection>> {
        let problem = self.0.problem;
        let text = self.0.input();
        let mut beginning = Vec::new();
        text.take(BYTES_PER_ANSWER).read_to_end(&mut beginning)?;
        let mut tokens = Tokens::new(problem, beginning.as_slice().chain(text));
        let replayed = replay(&mut tokens, query, Then::End)?;
        Ok(replayed.map(drop).map_err(|flaw| Rejection::with_slips(flaw, &beginning)))
    }
}
