//! Dividing a batch's output into one answer for each query, even if it is garbled.

use std::io;

use super::solver::Outcome;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::replay::{Then, judge_next};
use crate::judge::tokens::{Token, Tokens};

/// Past this many stray lines for each query, splitting is left to shorter batches.
const MAX_PIECES_PER_QUERY: usize = 64;
/// Confirming where an answer starts and ends costs two more processes. In a garbled output, this
/// many failures are all confirmed; of more, a sample is.
const FEW_FAILURES: usize = 16;
const SAMPLES: usize = 4;

/// The right answers at the start of `output`: in the usual case all, in one pass.
pub(super) fn accepted_prefix(queries: &[Query], output: &[u8]) -> Vec<Outcome> {
    let mut tokens = Tokens::new(output);
    let accepted = queries.iter().zip(1..).map_while(|(&query, number)| {
        let then = if number == queries.len() { Then::End } else { Then::More };
        let answer = judge_next(&mut tokens, query, then).ok()?.ok()?;
        Some(Outcome::judged(query, Ok(answer), &[]))
    });
    accepted.collect()
}

pub(super) fn starts_an_answer(text: &[u8]) -> bool {
    text.windows(2).any(|pair| matches!(pair, [b'\n', b'0'..=b'9' | b'i']))
}

/// A guess at where each answer starts.
pub(super) struct Split<'a> {
    output: &'a [u8],
    /// From 0 to the length of the output.
    cuts: Vec<usize>,
    /// Whether stray lines had to be assigned to one answer or its neighbour.
    has_strays: bool,
}

/// A count, `impossible` or a stray line, with the operations after it.
struct Piece {
    start: usize,
    is_stray: bool,
}

/// The ways to make `count` answers of the output, likeliest first.
pub(super) fn candidates(output: &[u8], count: usize) -> Vec<Split<'_>> {
    let pieces = pieces(output, count * MAX_PIECES_PER_QUERY).unwrap_or_default();
    let heads = || pieces.iter().filter(|piece| !piece.is_stray);
    let after_heads = pieces.windows(2).filter(|pair| !pair[0].is_stray).map(|pair| pair[1].start);
    let per_answer = (pieces.len() / count).max(1);
    // Where each answer but the first starts: if all have as many pieces, if strays come before
    // their answers, and if they come after.
    let mut guesses: Vec<Vec<usize>> = vec![
        pieces.iter().step_by(per_answer).skip(1).map(|piece| piece.start).collect(),
        after_heads.take(heads().count().saturating_sub(1)).collect(),
        heads().skip(1).map(|piece| piece.start).collect(),
    ];
    guesses.retain(|starts| starts.len() + 1 == count && !pieces.is_empty());
    guesses.dedup();
    let has_strays = pieces.len() != count;
    let split = |starts: Vec<usize>| Split {
        output,
        cuts: [&[0], &starts[..], &[output.len()]].concat(),
        has_strays,
    };
    guesses.into_iter().map(split).collect()
}

fn pieces(output: &[u8], max: usize) -> io::Result<Vec<Piece>> {
    let (mut tokens, mut pieces) = (Tokens::new(output), Vec::new());
    while pieces.len() <= max {
        tokens.allow_answer();
        let start = tokens.operations(0, drop)?.offset as usize;
        match tokens.next()? {
            Token::End => return Ok(pieces),
            Token::PastLimit => break,
            token => pieces.push(Piece { start, is_stray: token == Token::Junk }),
        }
    }
    Ok(Vec::new())
}

impl Split<'_> {
    pub(super) fn answers(&self) -> impl Iterator<Item = &[u8]> {
        self.cuts.windows(2).map(|cuts| self.output[cuts[0]..cuts[1]].trim_ascii_start())
    }

    /// The answers to the first `count` queries.
    pub(super) fn before(&self, count: usize) -> &[u8] {
        &self.output[..self.cuts[count]]
    }

    /// The cuts worth a process to confirm, each as the number of queries before it.
    pub(super) fn doubtful_cuts(&self, outcomes: &[Outcome]) -> Vec<usize> {
        let positions = |wanted: fn(Verdict) -> bool| {
            Vec::from_iter((0..outcomes.len()).filter(|&at| wanted(outcomes[at].record.verdict())))
        };
        // A lost answer and an extra one shift all those between, which then fail.
        let failed = positions(|verdict| verdict != Verdict::Accepted);
        let mut cuts = Vec::from_iter(failed.get(failed.len() / 2).copied());
        let garbled = positions(|verdict| verdict == Verdict::Malformed);
        let suspects = if failed.len() <= FEW_FAILURES && (self.has_strays || !garbled.is_empty()) {
            failed
        } else if self.has_strays {
            garbled.iter().copied().step_by(garbled.len().div_ceil(SAMPLES).max(1)).collect()
        } else {
            Vec::new()
        };
        cuts.extend(suspects.into_iter().flat_map(|at| [at, at + 1]));
        cuts.retain(|cut| (1..outcomes.len()).contains(cut));
        cuts.sort_unstable();
        cuts.dedup();
        cuts
    }
}
