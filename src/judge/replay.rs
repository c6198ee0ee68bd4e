//! Replays one answer and gives its verdict. This is the strict reader: only it decides verdicts.

use std::io::{self, BufRead};

use super::cause::{Cause, letters};
use super::problem::{Problem, plan_of_count};
use super::tokens::{BYTES_PER_ANSWER, BYTES_PER_STEP, Token, Tokens, words};
use super::walk::Walk;
use super::wrong::Wrong;
use super::{Rejection, Verdict};
use crate::text::quote;
use crate::{Plan, Query};

/// The solver's own plan (`None` for "impossible"), or why it is wrong.
pub(super) type Replayed = Result<Option<Plan>, Rejection>;

/// Whether another answer is due after this one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    More,
    End,
}

pub(super) fn replay_bytes(problem: Problem, query: Query, output: &[u8]) -> Replayed {
    replay(&mut Tokens::new(problem, output), query, Then::End).expect("memory can be read")
}

pub(super) fn replay(
    tokens: &mut Tokens<impl BufRead>,
    query: Query,
    then: Then,
) -> io::Result<Replayed> {
    let (problem, ours) = (tokens.problem, crate::solve(query));
    let (statement, shortest) = (problem.statement(), ours.map(Plan::len));
    let reject = |verdict, cause| Ok(Err(Rejection::new(problem, query, verdict, cause)));
    tokens.allow_answer();
    let count = match tokens.next()? {
        Token::Count(count) => Some(i128::from(count)),
        Token::Negative(count) => Some(count.into()),
        Token::Impossible => None,
        other => {
            let expected = format!("a count or {}", statement.impossible);
            return reject(Verdict::Malformed, misplaced(tokens, other, &expected, ""));
        }
    };
    let is_count_right = count == shortest.map(i128::from);
    let has_operations = statement.lists_operations && count.is_some();

    let (mut walk, count_line) = (Walk::new(query), tokens.line());
    if let Some(ours) = ours.filter(|_| has_operations && is_count_right)
        && let Some(theirs) = tokens.shortest_cycle(query, ours)?
    {
        if ends_answer(tokens.peek()?, then, true) {
            return Ok(Ok(Some(theirs)));
        }
        theirs.operations().for_each(|operation| walk.take(operation));
    }
    let mut last_line = count_line;
    if has_operations {
        let needed = shortest.unwrap_or(0).saturating_sub(walk.steps());
        last_line = tokens.operations(needed, |operation| walk.take(operation))?;
    }

    let steps = i128::from(walk.steps());
    let is_complete = !has_operations || Some(steps) >= count;
    let next = tokens.peek()?;
    if !ends_answer(next, then, is_complete) {
        let expected = match is_complete {
            true => "the end of the answer",
            false => "FILL(i), DROP(i), POUR(1,2) or POUR(2,1), with i = 1 or 2",
        };
        let end = if has_operations { format!("; {walk}") } else { String::new() };
        return reject(Verdict::Malformed, misplaced(tokens, next, expected, &end));
    }
    let (verdict, line) = match count {
        None if shortest.is_some() => (Verdict::FalseImpossible, count_line),
        None => return Ok(Ok(None)),
        Some(_) if !has_operations && !is_count_right => (Verdict::WrongCount, count_line),
        Some(_) if !has_operations => return Ok(Ok(shortest.map(|len| plan_of_count(query, len)))),
        Some(count) if count != steps => (Verdict::CountMismatch, count_line),
        Some(_) if !walk.is_solved() => (Verdict::MissesTarget, last_line),
        Some(_) if !is_count_right => (Verdict::NotShortest, last_line),
        // Every shortest sequence is a cycle, so its first step and its length describe it.
        Some(_) => return Ok(Ok(Some(walk.cycle()))),
    };
    reject(verdict, Wrong { problem, verdict, line: Some(line), count, shortest, walk }.into())
}

fn ends_answer(next: Token, then: Then, is_complete: bool) -> bool {
    match next {
        Token::End => true,
        Token::Count(_) | Token::Negative(_) | Token::Impossible => then == Then::More,
        // Junk between two answers is more often a prompt for the second than the end of the first.
        Token::Junk => then == Then::More && is_complete,
        Token::Operation(_) | Token::PastLimit => false,
    }
}

fn misplaced(tokens: &Tokens<impl BufRead>, token: Token, expected: &str, end: &str) -> Cause {
    let (kind, found) = match token {
        Token::End => ("end".into(), "the end of the output".into()),
        Token::PastLimit => ("limit".into(), too_much_output()),
        Token::Operation(operation) => ("operation".into(), operation.to_string()),
        _ => (letters(words(tokens.text()).next().unwrap_or_default()), quote(tokens.text())),
    };
    Cause::new(kind, format!("line {}: expected {expected}, found {found}{end}", tokens.line()))
}

pub(crate) fn too_much_output() -> String {
    format!(
        "more output than the limit of {BYTES_PER_ANSWER} bytes plus {BYTES_PER_STEP} for each \
         step of the shortest answer"
    )
}
