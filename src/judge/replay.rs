//! Replays one answer and gives its verdict.

use std::io::{self, BufRead};

use super::cause::Cause;
use super::tokens::{BYTES_PER_ANSWER, BYTES_PER_STEP, Token, Tokens};
use super::walk::Walk;
use super::wrong::Wrong;
use super::{Rejection, Verdict, advice};
use crate::judge::text::quote;
use crate::{Plan, Query};

/// The solver's own plan (`None` for `impossible`), or why it is wrong.
pub(crate) type Replayed = Result<Option<Plan>, Rejection>;

/// Whether another answer is due after this one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    More,
    End,
}

pub(crate) fn judge_bytes(query: Query, output: &[u8]) -> Replayed {
    judge_next(&mut Tokens::new(output), query, Then::End).expect("memory can be read")
}

pub(crate) fn judge_next(
    tokens: &mut Tokens<impl BufRead>,
    query: Query,
    then: Then,
) -> io::Result<Replayed> {
    let reject = |verdict, cause| Ok(Err(Rejection::new(query, verdict, cause)));
    let shortest = crate::solve(query).map(Plan::len);
    tokens.allow_answer();
    let count = match tokens.next()? {
        Token::Count(count) => Some(count),
        Token::Impossible => None,
        other => {
            let cause = misplaced(tokens, other, "a count or impossible", "");
            return reject(Verdict::Malformed, cause);
        }
    };
    let (mut walk, count_line) = (Walk::new(query), tokens.place().line);
    let last_line = match count {
        Some(_) => tokens.operations(shortest.unwrap_or(0), |it| walk.take(it))?.line,
        None => count_line,
    };

    let is_complete = walk.steps() >= count.unwrap_or(0);
    match (tokens.next()?, then) {
        (next @ Token::End, _) | (next @ (Token::Count(_) | Token::Impossible), Then::More) => {
            tokens.put_back(next);
        }
        // Junk between two answers is more often a prompt for the second than the end of the first.
        (next @ Token::Junk, Then::More) if is_complete => tokens.put_back(next),
        (other, _) => {
            let expected = if is_complete { "the end of the answer" } else { "an operation" };
            let cause = misplaced(tokens, other, expected, &format!("; {walk}"));
            return reject(Verdict::Malformed, cause);
        }
    }
    let (verdict, line) = match count {
        Some(count) if count != walk.steps() => (Verdict::CountMismatch, count_line),
        None if shortest.is_some() => (Verdict::FalseImpossible, count_line),
        Some(_) if !walk.is_solved() => (Verdict::MissesTarget, last_line),
        count if count != shortest => (Verdict::NotShortest, last_line),
        // Every shortest sequence is a cycle, so its first step and its length describe it.
        _ => return Ok(Ok(count.map(|_| walk.cycle()))),
    };
    reject(verdict, Wrong { verdict, line, count, shortest, walk }.into())
}

fn misplaced(tokens: &Tokens<impl BufRead>, token: Token, expected: &str, end: &str) -> Cause {
    let found = match token {
        Token::End => "the end of the output".into(),
        Token::PastLimit => too_much_output(),
        Token::Operation(operation) => operation.to_string(),
        Token::Count(_) | Token::Impossible | Token::Junk => quote(tokens.text()),
    };
    let text = format!("line {}: expected {expected}, found {found}", tokens.place().line);
    match advice::for_misplaced(token, tokens.text()) {
        Some(advice) => Cause::new(advice.kind, format!("{text} ({}){end}", advice.text)),
        None => Cause::new(found, text + end),
    }
}

pub(crate) fn too_much_output() -> String {
    format!(
        "more output than the limit of {BYTES_PER_ANSWER} bytes plus {BYTES_PER_STEP} for each \
         step of the shortest answer"
    )
}
