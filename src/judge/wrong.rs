//! A well-formed answer that is not right, put into words.

use super::Verdict;
use super::problem::{Problem, plan_of_count};
use super::walk::Walk;
use crate::Plan;
use crate::text::counted;

/// A length of `None` stands for "impossible".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Wrong {
    pub(super) problem: Problem,
    pub(super) verdict: Verdict,
    /// `None` for an answer that the solver meant but did not print.
    pub(super) line: Option<u64>,
    /// Negative only where a count is the whole answer, and any number is a wrong one.
    pub(super) count: Option<i128>,
    pub(super) shortest: Option<u64>,
    pub(super) walk: Walk,
}

impl Wrong {
    pub(super) fn kind(&self) -> &'static str {
        match self.verdict {
            Verdict::CountMismatch if self.walk.steps() == 0 => "count alone",
            Verdict::MissesTarget | Verdict::WrongCount if self.shortest.is_none() => "impossible",
            _ => "",
        }
    }

    /// The answer as a plan, if it is plainly one.
    pub(super) fn plan(&self) -> Option<Plan> {
        let (walk, count) = (&self.walk, u64::try_from(self.count?).ok()?);
        match self.verdict {
            Verdict::WrongCount => Some(plan_of_count(walk.query(), count)),
            _ => (count == walk.steps() && !walk.has_detour()).then(|| walk.cycle()),
        }
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let (walk, target, steps) = (&self.walk, self.walk.query().c(), self.walk.steps());
        let found = match (self.verdict, self.count) {
            (Verdict::CountMismatch, Some(count)) if steps == 0 => {
                format!(
                    "the count is {count} but no operation follows (print each after the count)"
                )
            }
            (Verdict::CountMismatch, Some(count)) => {
                format!("the count is {count} but the operations number {steps}; {walk}")
            }
            (Verdict::WrongCount, Some(count)) => match self.shortest {
                Some(len) => {
                    format!("it says {count}, which is {}", off_by(count - i128::from(len)))
                }
                None => format!("it says {count}"),
            },
            (Verdict::FalseImpossible, _) => {
                format!(
                    "it says {}, but {target} can be reached",
                    self.problem.statement().impossible
                )
            }
            (Verdict::MissesTarget, _) => format!("{walk}, not {target}"),
            _ => walk.to_string(),
        };
        let earlier = walk.first_solved().filter(|&step| step < steps);
        let earlier = earlier.map(|step| format!("; step {step} had already left {target}"));
        let best = match self.shortest {
            Some(len) => format!("the shortest answer has {}", counted(len, "step")),
            None => format!("no sequence leaves {target}"),
        };
        let line = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let summary = format!("{line}{found}{}; {best}", earlier.unwrap_or_default());
        let is_about_moves = matches!(self.verdict, Verdict::MissesTarget | Verdict::NotShortest);
        [summary]
            .into_iter()
            .chain(is_about_moves.then(|| walk.first_mistake()).flatten())
            .collect()
    }
}

/// `1 too low`, `2 too high`.
pub(super) fn off_by(excess: i128) -> String {
    format!("{} too {}", excess.unsigned_abs(), if excess < 0 { "low" } else { "high" })
}
