//! A well-formed answer that is not right, put into words.

use super::Verdict;
use super::walk::Walk;
use crate::judge::text::counted;

/// A length of `None` stands for `impossible`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Wrong {
    pub(super) verdict: Verdict,
    pub(super) line: u64,
    pub(super) count: Option<u64>,
    pub(super) shortest: Option<u64>,
    pub(super) walk: Walk,
}

impl Wrong {
    pub(super) fn kind(&self) -> &'static str {
        match self.verdict {
            Verdict::CountMismatch if self.walk.steps() == 0 => "count alone",
            Verdict::MissesTarget if self.shortest.is_none() => "impossible",
            _ => "",
        }
    }

    pub(super) fn sentences(&self) -> impl Iterator<Item = String> {
        let (walk, target, steps) = (&self.walk, self.walk.target(), self.walk.steps());
        let found = match (self.verdict, self.count) {
            (Verdict::CountMismatch, Some(count)) if steps == 0 => {
                format!(
                    "the count is {count} but no operation follows (print each after the count)"
                )
            }
            (Verdict::CountMismatch, Some(count)) => {
                format!("the count is {count} but the operations number {steps}; {walk}")
            }
            (Verdict::FalseImpossible, _) => {
                format!("it says impossible, but {target} can be reached")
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
        let is_about_moves = matches!(self.verdict, Verdict::MissesTarget | Verdict::NotShortest);
        let summary = format!("line {}: {found}{}; {best}", self.line, earlier.unwrap_or_default());
        [summary].into_iter().chain(is_about_moves.then(|| walk.first_mistake()).flatten())
    }
}
