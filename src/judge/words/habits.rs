//! What a solver's own answers show when they are taken together, such as a move that none makes.

use super::Cause;
use super::counts::WrongCounts;
use super::traits::{Trait, Traits};
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record};
use crate::judge::strict::{Flaw, Seen};
use crate::{Operation, Plan, Pot, Query};

/// Fewer answers could lack a trait by chance.
const LEAST_ANSWERS: u64 = 10;
/// A habit is told only if it bears on this many failures.
const LEAST_EVIDENCE: u64 = 3;

#[derive(Default)]
pub(crate) struct Habits {
    problem: Problem,
    /// How many answers were read, not counting "impossible".
    answers: u64,
    /// Whether some output could not be read. We can then speak only of the others.
    has_unread: bool,
    /// The traits that some answer has.
    shown: Traits,
    wrong_counts: WrongCounts,
    /// For each trait, how many failures are of a query whose right answer has it.
    failures_that_need: [u64; Trait::COUNT],
    failures_with_wrong_count: u64,
}

impl Habits {
    pub(crate) fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    /// Takes the output of a process that ended well.
    pub(crate) fn add(&mut self, query: Query, record: &Record, cause: &Cause) {
        let Some(answer) = Answer::of(record, cause) else {
            self.add_unread();
            return;
        };
        // A right solver soon shows every trait, and then this work is spared.
        if self.shown != Traits::ALL {
            self.shown.insert_all(match answer {
                Answer::Plan(plan) => Traits::of_plan(self.problem, query, plan),
                Answer::Flawed(flaw) => Traits::of_flaw(flaw),
            });
        }
        let Some(count) = answer.count() else { return };
        self.answers += 1;
        if verdict_once_mended(record, cause) == Verdict::WrongCount {
            self.wrong_counts.add(query, count);
        }
    }

    /// Notes that some output was not taken as an answer.
    pub(crate) fn add_unread(&mut self) {
        self.has_unread = true;
    }

    /// Takes a failure that the report explains.
    pub(crate) fn add_evidence(&mut self, query: Query, record: &Record, cause: &Cause) {
        let verdict = verdict_once_mended(record, cause);
        if verdict == Verdict::Accepted || Answer::of(record, cause).is_none() {
            return;
        }
        let needed = Traits::of_plan(self.problem, query, crate::solve(query));
        for (index, failures) in self.failures_that_need.iter_mut().enumerate() {
            *failures += u64::from(needed.has_index(index));
        }
        self.failures_with_wrong_count += u64::from(verdict == Verdict::WrongCount);
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let that_was_read = if self.has_unread { " that could be read" } else { "" };
        let absences = self.absences().into_iter();
        let mut sentences =
            Vec::from_iter(absences.map(|it| format!("No answer{that_was_read} {it}.")));
        if self.failures_with_wrong_count >= LEAST_EVIDENCE
            && let Some(habit) = self.wrong_counts.habit()
        {
            sentences.push(format!("A wrong count{that_was_read} is always {habit}."));
        }
        sentences
    }

    /// Each completes "no answer". One that follows from an unused operation is left out.
    fn absences(&self) -> Vec<String> {
        let mut absences = Vec::new();
        let unused = Operation::ALL.into_iter().filter(|&it| self.lacks(Trait::Uses(it)));
        let unused = Vec::from_iter(unused.map(Operation::as_str));
        if !unused.is_empty() {
            absences.push(format!("uses {}", unused.join(" or ")));
        }
        for pot in [Pot::One, Pot::Two] {
            let fill = Operation::Fill(pot);
            if self.lacks(Trait::FirstFills(pot)) && !self.lacks(Trait::Uses(fill)) {
                absences.push(format!("starts with {fill}"));
            }
            if self.lacks(Trait::EndsOnlyIn(pot)) && unused.is_empty() {
                let number = pot as u8 + 1;
                absences.push(format!("ends with the target in pot {number} alone"));
            }
        }
        if self.lacks(Trait::SaysImpossible) {
            absences.push(format!("says {}", self.problem.statement().impossible));
        }
        absences
    }

    /// Whether no answer has this trait, though enough of the failures needed it.
    fn lacks(&self, wanted: Trait) -> bool {
        let index = wanted.index();
        let is_evident =
            self.answers >= LEAST_ANSWERS && self.failures_that_need[index] >= LEAST_EVIDENCE;
        is_evident && !self.shown.has_index(index)
    }
}

/// The answer in an output. One with slips counts as the answer that it means.
#[derive(Clone, Copy)]
enum Answer<'a> {
    /// `None` is "impossible".
    Plan(Option<Plan>),
    Flawed(&'a Flaw),
}

impl<'a> Answer<'a> {
    /// `None` if the output cannot be read.
    fn of(record: &Record, cause: &'a Cause) -> Option<Self> {
        if let Some(mending) = cause.mending() {
            return Some(match &mending.meant {
                Ok(plan) => Self::Plan(*plan),
                Err(flaw) => Self::Flawed(flaw),
            });
        }
        if let Some(flaw) = cause.flaw() {
            return (flaw.verdict() != Verdict::Malformed).then_some(Self::Flawed(flaw));
        }
        match record {
            Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan)) => {
                Some(Self::Plan(*plan))
            }
            Record::Failed(..) => None,
        }
    }

    /// `None` for "impossible".
    fn count(self) -> Option<i128> {
        match self {
            Self::Plan(plan) => plan.map(|plan| plan.len().into()),
            Self::Flawed(Flaw { seen: Seen::Answer { count, .. }, .. }) => *count,
            Self::Flawed(_) => None,
        }
    }
}

fn verdict_once_mended(record: &Record, cause: &Cause) -> Verdict {
    cause.mending().map_or(record.verdict(), |mending| mending.verdict())
}
