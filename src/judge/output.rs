//! One whole output, to its record and its cause.

use std::io::{self, BufRead, Read};

use super::cause::Cause;
use super::frames::Shape;
use super::problem::Problem;
use super::record::{Printed, Record};
use super::replay::{Then, replay, replay_bytes};
use super::tokens::{BYTES_PER_ANSWER, Tokens};
use super::{Verdict, reading};
use crate::{Plan, Query};

pub(crate) struct Judged {
    pub(crate) record: Record,
    /// Empty for an accepted answer.
    pub(crate) cause: Cause,
}

/// Judges outputs one after another, and keeps the start of the last.
pub(crate) struct Output {
    problem: Problem,
    /// Up to a MiB; only huge pots need more.
    start: Vec<u8>,
}

impl Output {
    pub(crate) fn new(problem: Problem) -> Self {
        Self { problem, start: Vec::new() }
    }

    /// Reads `output` to its end, or to the limit, which gives `None`.
    pub(crate) fn judge(
        &mut self,
        query: Query,
        mut output: impl BufRead,
    ) -> io::Result<Option<Judged>> {
        self.start.clear();
        let mut first = output.by_ref().take(BYTES_PER_ANSWER);
        while let bytes @ [_, ..] = first.fill_buf()? {
            self.start.extend_from_slice(bytes);
            let len = bytes.len();
            first.consume(len);
        }
        let replayed = if first.limit() > 0 {
            replay_bytes(self.problem, query, &self.start)
        } else {
            let mut tokens = Tokens::new(self.problem, self.start.as_slice().chain(output));
            let replayed = replay(&mut tokens, query, Then::End)?;
            if tokens.overflows()? {
                return Ok(None);
            }
            replayed
        };
        Ok(Some(match replayed {
            Ok(plan) => Judged { record: Record::Accepted(plan), cause: Cause::default() },
            Err(rejection) => {
                let printed = match rejection.cause.wrong().and_then(|wrong| wrong.plan()) {
                    Some(plan) => Printed::Regular(Some(plan)),
                    None => Printed::of(self.problem, query, &self.start),
                };
                let record = Record::Failed(rejection.verdict(), printed);
                Judged { record, cause: reading::look_behind(rejection, &self.start).cause }
            }
        }))
    }

    pub(crate) fn start(&self) -> &[u8] {
        &self.start
    }

    pub(crate) fn hash(&self) -> u32 {
        crc32fast::hash(&self.start)
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::of(self.problem, &self.start)
    }

    /// The verdict on the answer that an unfinished output starts with, if one can be seen there.
    pub(crate) fn first_answer(&self, query: Query) -> Option<Verdict> {
        // A flood is long, and a few lines past any answer are enough to see where that ends.
        let lines = crate::solve(query).map_or(0, Plan::len).saturating_add(200);
        let lines = self
            .start
            .split_inclusive(|&byte| byte == b'\n')
            .take(lines.try_into().unwrap_or(usize::MAX));
        let start = &self.start[..lines.map(<[u8]>::len).sum()];
        let Err(rejection) = replay_bytes(self.problem, query, start) else {
            return Some(Verdict::Accepted);
        };
        let rejection = reading::look_behind(rejection, start);
        match (rejection.cause.mending(), rejection.verdict()) {
            (Some(mending), _) => mending.guessed_word.is_none().then_some(mending.verdict),
            (None, Verdict::Malformed | Verdict::CountMismatch) => None,
            (None, verdict) => Some(verdict),
        }
    }
}
