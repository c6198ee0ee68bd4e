//! What the strict reader found, put into words.

use super::Kind;
use crate::Levels;
use crate::judge::Verdict;
use crate::judge::strict::tokens::{Token, words};
use crate::judge::strict::walk::{Detour, Walk};
use crate::judge::strict::{Expected, Flaw, Seen};
use crate::text::{counted, letters, quote};

impl Flaw {
    pub(super) fn kind(&self) -> Kind {
        match (&self.seen, self.verdict()) {
            (Seen::Token { found: Token::End, .. }, _) => Kind::Plain,
            (Seen::Token { found: Token::PastLimit, .. }, _) => Kind::TooMuch,
            (Seen::Token { found: Token::Operation(_), .. }, _) => Kind::StrayOperation,
            (Seen::Token { text, .. }, _) => {
                Kind::Word(letters(words(text).next().unwrap_or_default()))
            }
            (_, Verdict::CountMismatch) if self.walk.steps() == 0 => Kind::CountAlone,
            (_, Verdict::MissesTarget | Verdict::WrongCount)
                if crate::solve(self.walk.query()).is_none() =>
            {
                Kind::NoSolution
            }
            _ => Kind::Plain,
        }
    }

    pub(super) fn summary(&self) -> String {
        let place = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let what = match &self.seen {
            Seen::Token { expected, found, text } => self.unexpected(*expected, *found, text),
            Seen::Answer { verdict, count } => self.wrong_answer(*verdict, *count),
        };
        place + &what
    }

    /// What the solver answered, for a table.
    pub(crate) fn answer_in_short(&self) -> String {
        match (self.plan(), &self.seen) {
            (None, Seen::Answer { count: Some(count), verdict: Verdict::WrongCount }) => {
                count.to_string()
            }
            (None, Seen::Answer { count: Some(_), .. }) => counted(self.walk.steps(), "step"),
            (plan, _) => self.problem.in_short(plan),
        }
    }

    fn unexpected(&self, expected: Expected, found: Token, text: &[u8]) -> String {
        let found = match found {
            Token::End => "the end of the output".into(),
            Token::PastLimit => self.problem.too_much_output(),
            Token::Operation(operation) => operation.to_string(),
            _ => quote(text),
        };
        let impossible = self.problem.statement().impossible;
        let levels = levels_after(&self.walk);
        match expected {
            Expected::Answer => format!("expected a count or {impossible}, found {found}"),
            Expected::Operation => format!(
                "expected FILL(i), DROP(i), POUR(1,2) or POUR(2,1), with i = 1 or 2, found {found}; \
                 {levels}"
            ),
            Expected::EndOfOperations => {
                format!("expected the end of the answer, found {found}; {levels}")
            }
            Expected::End => format!("expected the end of the answer, found {found}"),
        }
    }

    fn wrong_answer(&self, verdict: Verdict, count: Option<i128>) -> String {
        let walk = &self.walk;
        let target = walk.query().c();
        let steps = walk.steps();
        let impossible = self.problem.statement().impossible;
        let levels = levels_after(walk);
        let found = match (verdict, count) {
            (_, None) => format!("it says {impossible}, but {target} can be reached"),
            (Verdict::WrongCount, Some(count)) => format!("it says {count}"),
            (Verdict::CountMismatch, Some(count)) if steps == 0 => {
                format!(
                    "the count is {count} but no operation follows (print each after the count)"
                )
            }
            (Verdict::CountMismatch, Some(count)) => {
                format!("the count is {count} but the operations number {steps}; {levels}")
            }
            (Verdict::MissesTarget, _) => format!("{levels}, not {target}"),
            _ => levels,
        };
        let earlier = walk.first_solved().filter(|&step| step < steps);
        let earlier = earlier.map(|step| format!("; step {step} had already left {target}"));
        let best = match crate::solve(walk.query()) {
            Some(plan) => format!("the shortest answer has {}", counted(plan.len(), "step")),
            None => format!("no sequence leaves {target}"),
        };
        format!("{found}{}; {best}", earlier.unwrap_or_default())
    }

    /// Says where a wrong sequence first fell behind a shortest one. There is nothing to say if the
    /// query has no solution.
    pub(super) fn first_mistake(&self) -> Option<String> {
        if !matches!(self.verdict(), Verdict::MissesTarget | Verdict::NotShortest) {
            return None;
        }
        let Some(Detour { step, from, operation }) = self.walk.first_wasted_move() else {
            let end = self.walk.position();
            let next = end.hint()?;
            let early = counted(end.steps_left()?, "step");
            return Some(format!("No move is wasted, but it stops {early} early: {next} is next"));
        };
        let Levels { one, two } = from.levels();
        let better = match from.hint() {
            Some(hint) => format!("{hint} is better"),
            None if from.is_solved() => "it should have stopped".into(),
            None => return None,
        };
        Some(format!(
            "Step {step} is the first to waste a move: {operation} with {one} and {two} in the \
             pots, where {better}"
        ))
    }
}

fn levels_after(walk: &Walk) -> String {
    let Levels { one, two } = walk.position().levels();
    format!("after {} the pots hold {one} and {two}", counted(walk.steps(), "step"))
}
