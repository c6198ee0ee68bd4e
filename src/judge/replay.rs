//! Replays one answer and gives its verdict.

use std::io::{self, BufRead};

use super::rejection::Cause;
use super::tokens::{BYTES_PER_ANSWER, BYTES_PER_STEP, Token, Tokens};
use super::walk::Walk;
use super::{Rejection, Verdict, hints};
use crate::text::{counted, quote};
use crate::{Plan, Query};

/// The solver's own plan (`None` for `impossible`), or why it is wrong.
pub(crate) type Judged = Result<Option<Plan>, Rejection>;

/// Whether another answer is due after this one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    More,
    End,
}

pub(crate) fn judge_bytes(query: Query, output: &[u8]) -> Judged {
    judge_next(&mut Tokens::new(output), query, Then::End).expect("memory can be read")
}

pub(crate) fn judge_next(
    tokens: &mut Tokens<impl BufRead>,
    query: Query,
    then: Then,
) -> io::Result<Judged> {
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
        _ => return Ok(Ok(count.map(|len| Plan::new(query.capacities(), walk.source(), len)))),
    };
    reject(verdict, Wrong { verdict, line, count, shortest }.cause(query, &walk))
}

fn misplaced(tokens: &Tokens<impl BufRead>, token: Token, expected: &str, end: &str) -> Cause {
    let found = match token {
        Token::End => "the end of the output".into(),
        Token::PastLimit => too_much_output(),
        Token::Operation(operation) => operation.to_string(),
        Token::Count(_) | Token::Impossible | Token::Junk => quote(tokens.text()),
    };
    let text = format!("line {}: expected {expected}, found {found}", tokens.place().line);
    match hints::for_misplaced(token, tokens.text()) {
        Some(hint) => Cause::new(hint.kind, format!("{text} ({}){end}", hint.advice)),
        None => Cause::new(found, text + end),
    }
}

pub(crate) fn too_much_output() -> String {
    format!(
        "more output than the limit of {BYTES_PER_ANSWER} bytes plus {BYTES_PER_STEP} for each \
         step of the shortest answer"
    )
}

/// A well-formed answer that is not right. A length of `None` stands for `impossible`.
struct Wrong {
    verdict: Verdict,
    line: u64,
    count: Option<u64>,
    shortest: Option<u64>,
}

impl Wrong {
    fn cause(&self, query: Query, walk: &Walk) -> Cause {
        let (target, steps) = (query.c(), walk.steps());
        let (kind, found) = match (self.verdict, self.count) {
            (Verdict::CountMismatch, Some(count)) if steps == 0 => (
                "count alone",
                format!(
                    "the count is {count} but no operation follows (print each after the count)"
                ),
            ),
            (Verdict::CountMismatch, Some(count)) => {
                ("", format!("the count is {count} but the operations number {steps}; {walk}"))
            }
            (Verdict::FalseImpossible, _) => {
                ("", format!("it says impossible, but {target} can be reached"))
            }
            (Verdict::MissesTarget, _) => (
                if self.shortest.is_none() { "impossible" } else { "" },
                format!("{walk}, not {target}"),
            ),
            _ => ("", walk.to_string()),
        };
        let earlier = walk.first_solved().filter(|&step| step < steps);
        let earlier = earlier.map(|step| format!("; step {step} had already left {target}"));
        let best = match self.shortest {
            Some(len) => format!("the shortest answer has {}", counted(len, "step")),
            None => format!("no sequence leaves {target}"),
        };
        let text = format!("line {}: {found}{}; {best}", self.line, earlier.unwrap_or_default());
        let mut cause = Cause::new(kind, text);
        if matches!(self.verdict, Verdict::MissesTarget | Verdict::NotShortest)
            && let Some(mistake) = walk.first_mistake()
        {
            cause.add(&mistake);
        }
        cause
    }
}
