//! What a baseline keeps of an output.

use arrayvec::ArrayVec;

use super::Verdict;
use super::problem::Problem;
use super::strict::tokens::{BYTE_ORDER_MARK, Token, classify, is_space, words};
use crate::{Plan, Pot, Query};

/// The part of an outcome that is the same whenever the solver does the same. A plan of `None` is
/// "impossible", and an answer that is a count alone is held as a plan from pot 1.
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

    /// Whether the solver crashed or was stopped.
    pub(crate) fn is_unfinished(&self) -> bool {
        matches!(self, Self::Failed(_, Printed::Unfinished))
    }

    /// Whether the solver ended well, having printed no word at all.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Self::Failed(_, Printed::Other { excerpt, .. }) if excerpt.is_empty())
    }
}

/// What a solver printed in place of a right answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Printed {
    /// The record has no answer, since what a solver prints before it dies or is stopped depends on timing.
    Unfinished,
    /// The output is `impossible`, or a count and that many steps of a cycle.
    Regular(Option<Plan>),
    /// Both fields are taken from the words joined by spaces, so that line endings do not matter.
    Other { hash: u32, excerpt: ArrayVec<u8, { Printed::EXCERPT_BYTES }> },
}

impl Printed {
    const EXCERPT_BYTES: usize = 32;

    pub(crate) fn of(problem: Problem, query: Query, output: &[u8]) -> Self {
        let output = output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output);
        if let Some(answer) = regular(problem, query, words(output)) {
            return Self::Regular(answer);
        }
        let text = with_single_spaces(output);
        let text = text.trim_ascii();
        let excerpt = text.iter().copied().take(Self::EXCERPT_BYTES).collect();
        Self::Other { hash: crc32fast::hash(text), excerpt }
    }
}

/// An excerpt is cut by bytes. This leaves out a last character that the cut has broken.
pub(crate) fn whole_chars(excerpt: &[u8]) -> &[u8] {
    match str::from_utf8(excerpt) {
        Err(error) if excerpt.len() == Printed::EXCERPT_BYTES && error.error_len().is_none() => {
            &excerpt[..error.valid_up_to()]
        }
        _ => excerpt,
    }
}

/// This works in passes that compile to vector instructions, which is faster than copying word by word.
fn with_single_spaces(output: &[u8]) -> Vec<u8> {
    let mut text =
        Vec::from_iter(output.iter().map(|&byte| if is_space(byte) { b' ' } else { byte }));
    if text.windows(2).fold(false, |found, pair| found | ((pair[0] == b' ') & (pair[1] == b' '))) {
        text.dedup_by(|x, y| [*x, *y] == *b"  ");
    }
    text
}

fn regular<'a>(
    problem: Problem,
    query: Query,
    mut words: impl Iterator<Item = &'a [u8]> + Clone,
) -> Option<Option<Plan>> {
    let len = match classify(problem, words.next()?) {
        Token::Count(len) if problem.statement().lists_operations => len,
        Token::Impossible if words.next().is_none() => return Some(None),
        _ => return None,
    };
    let mut cycles =
        [Pot::One, Pot::Two].map(|pot| Plan::new(query.capacities(), pot, len)).into_iter();
    cycles
        .find(|plan| plan.operations().map(|it| it.as_str().as_bytes()).eq(words.clone()))
        .map(Some)
}
