//! The strict reader: it replays one answer, and only it decides verdicts.

pub(crate) mod frames;
pub(crate) mod tokens;
pub(super) mod walk;

use std::io::{self, BufRead};

use self::tokens::{Token, Tokens};
use self::walk::Walk;
use super::Verdict;
use super::problem::{Problem, plan_of_count};
use crate::{Plan, Query};

/// The solver's own plan (`None` for "impossible"), or why it is wrong.
pub(crate) type Replayed = Result<Option<Plan>, Box<Flaw>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub(super) problem: Problem,
    /// `None` for an answer that the solver meant but did not print.
    pub(super) line: Option<u64>,
    /// The operations that were read.
    pub(super) walk: Walk,
    pub(super) seen: Seen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    /// A token that does not belong, with its text.
    Token { expected: Expected, found: Token, text: Vec<u8> },
    /// A whole answer. Its count is `None` for "impossible", and negative only where a count is
    /// the whole answer.
    Answer { verdict: Verdict, count: Option<i128> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expected {
    Answer,
    Operation,
    EndOfOperations,
    End,
}

impl Flaw {
    pub(crate) fn verdict(&self) -> Verdict {
        match self.seen {
            Seen::Token { .. } => Verdict::Malformed,
            Seen::Answer { verdict, .. } => verdict,
        }
    }

    /// The answer as a plan, if it is plainly one.
    pub(crate) fn plan(&self) -> Option<Plan> {
        let Seen::Answer { verdict, count } = self.seen else { return None };
        let (walk, count) = (&self.walk, u64::try_from(count?).ok()?);
        match verdict {
            Verdict::WrongCount => Some(plan_of_count(walk.query(), count)),
            _ => (count == walk.steps() && !walk.has_detour()).then(|| walk.cycle()),
        }
    }
}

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
    tokens.allow_answer();
    let count = match tokens.next()? {
        Token::Count(count) => Some(i128::from(count)),
        Token::Negative(count) => Some(count.into()),
        Token::Impossible => None,
        other => return Ok(unexpected(tokens, other, Expected::Answer, Walk::new(query))),
    };
    let shortest = ours.map(Plan::len);
    let is_count_right = count == shortest.map(i128::from);
    let has_operations = problem.statement().lists_operations && count.is_some();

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

    let is_complete = !has_operations || Some(walk.steps().into()) >= count;
    let next = tokens.peek()?;
    if !ends_answer(next, then, is_complete) {
        let expected = match (has_operations, is_complete) {
            (true, false) => Expected::Operation,
            (true, true) => Expected::EndOfOperations,
            (false, _) => Expected::End,
        };
        return Ok(unexpected(tokens, next, expected, walk));
    }
    Ok(judge_answer(problem, shortest, count, walk).map_err(|mut flaw| {
        let is_about_moves = matches!(flaw.verdict(), Verdict::MissesTarget | Verdict::NotShortest);
        flaw.line = Some(if is_about_moves { last_line } else { count_line });
        flaw
    }))
}

/// Judges a count and the operations that came with it. `None` stands for "impossible".
pub(super) fn judge_answer(
    problem: Problem,
    shortest: Option<u64>,
    count: Option<i128>,
    walk: Walk,
) -> Replayed {
    let is_count_right = count == shortest.map(i128::from);
    let verdict = match (count, problem.statement().lists_operations) {
        (None, _) if is_count_right => return Ok(None),
        (None, _) => Verdict::FalseImpossible,
        (_, false) if is_count_right => {
            return Ok(shortest.map(|len| plan_of_count(walk.query(), len)));
        }
        (_, false) => Verdict::WrongCount,
        _ if count != Some(walk.steps().into()) => Verdict::CountMismatch,
        _ if !walk.position().is_solved() => Verdict::MissesTarget,
        _ if !is_count_right => Verdict::NotShortest,
        // Every shortest sequence is a cycle, so its first step and its length describe it.
        _ => return Ok(Some(walk.cycle())),
    };
    Err(Box::new(Flaw { problem, line: None, walk, seen: Seen::Answer { verdict, count } }))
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

fn unexpected(
    tokens: &Tokens<impl BufRead>,
    found: Token,
    expected: Expected,
    walk: Walk,
) -> Replayed {
    let seen = Seen::Token { expected, found, text: tokens.text().into() };
    Err(Box::new(Flaw { problem: tokens.problem, line: Some(tokens.line()), walk, seen }))
}
