//! What became of one query.

use std::time::Duration;

use arrayvec::ArrayVec;

use crate::judge::Verdict;
use crate::judge::cause::Cause;
use crate::judge::tokens::{BYTE_ORDER_MARK, Token, classify, is_space, words};
use crate::{Plan, Pot, Query};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) record: Record,
    /// Empty for an accepted answer.
    pub(crate) cause: Cause,
    /// The CRC-32 of what it printed, where that is known.
    pub(crate) output_hash: Option<u32>,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// A process of its own, which ran for this long.
    Alone(Duration),
    /// A process that was given `len` queries, `before` of them before this one, and was allowed
    /// to keep us waiting for `patience`.
    Batch {
        before: usize,
        len: usize,
        patience: Duration,
    },
    Baseline,
}

impl Outcome {
    /// An outcome of which only the record has survived.
    pub(crate) fn saved(record: Record) -> Self {
        Self { record, cause: Cause::default(), output_hash: None, origin: Origin::Baseline }
    }

    pub(super) fn unfinished(verdict: Verdict, cause: Cause, origin: Origin) -> Self {
        let record = Record::Failed(verdict, Printed::Unfinished);
        Self { record, cause, output_hash: None, origin }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.record.verdict()
    }

    pub(crate) fn failed(&self) -> bool {
        self.verdict() != Verdict::Accepted
    }

    /// How long the query took, if it had a process to itself.
    pub(crate) fn time(&self) -> Option<Duration> {
        if let Origin::Alone(time) = self.origin { Some(time) } else { None }
    }
}

/// The part of an outcome that is the same whenever the solver does the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    Accepted(Option<Plan>),
    Failed(Verdict, Printed),
}

impl Record {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted(_) => Verdict::Accepted,
            Self::Failed(verdict, _) => *verdict,
        }
    }

    /// Whether the solver ended well, having printed no word at all.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Failed(_, Printed::Other { excerpt, .. }) if excerpt.is_empty())
    }
}

/// A wrong answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Printed {
    /// None can be given: what a solver prints before it dies or is stopped depends on timing.
    Unfinished,
    /// `impossible`, or a count and that many steps of a cycle.
    Regular(Option<Plan>),
    /// Taken from the words joined by spaces, so that line endings do not matter.
    Other { hash: u32, excerpt: ArrayVec<u8, { Printed::EXCERPT_BYTES }> },
}

impl Printed {
    const EXCERPT_BYTES: usize = 32;

    pub(crate) fn of(query: Query, output: &[u8]) -> Self {
        let output = output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output);
        if let Some(answer) = regular(query, words(output)) {
            return Self::Regular(answer);
        }
        let text = with_single_spaces(output);
        let text = text.trim_ascii();
        let excerpt = text.iter().copied().take(Self::EXCERPT_BYTES).collect();
        Self::Other { hash: crc32fast::hash(text), excerpt }
    }
}

/// In passes that compile to vector instructions, which is faster than copying word by word.
fn with_single_spaces(output: &[u8]) -> Vec<u8> {
    let mut text =
        Vec::from_iter(output.iter().map(|&byte| if is_space(byte) { b' ' } else { byte }));
    if text.windows(2).fold(false, |found, pair| found | ((pair[0] == b' ') & (pair[1] == b' '))) {
        text.dedup_by(|x, y| [*x, *y] == *b"  ");
    }
    text
}

fn regular<'a>(
    query: Query,
    mut words: impl Iterator<Item = &'a [u8]> + Clone,
) -> Option<Option<Plan>> {
    let len = match classify(words.next()?) {
        Token::Count(len) => len,
        Token::Impossible if words.next().is_none() => return Some(None),
        _ => return None,
    };
    let mut cycles =
        [Pot::One, Pot::Two].map(|pot| Plan::new(query.capacities(), pot, len)).into_iter();
    cycles
        .find(|plan| plan.operations().map(|it| it.as_str().as_bytes()).eq(words.clone()))
        .map(Some)
}
