//! What a solver's own answers show when they are taken together, such as a move that none makes.

use super::Cause;
use crate::formula::gcd;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record};
use crate::judge::strict::{Flaw, Seen};
use crate::text::off_by;
use crate::{Levels, Operation, Plan, Pot, Query};

/// Fewer answers could lack a trait by chance.
const LEAST_ANSWERS: u64 = 10;
const LEAST_EVIDENCE: u64 = 3;

/// A set of bits: one for each operation that an answer uses, and then these.
type Traits = u16;
const STARTS_IN: usize = Operation::ALL.len();
const ENDS_ONLY_IN: usize = STARTS_IN + 2;
const SAYS_IMPOSSIBLE: usize = ENDS_ONLY_IN + 2;
const TRAITS: usize = SAYS_IMPOSSIBLE + 1;
const ALL_TRAITS: Traits = (1 << TRAITS) - 1;

/// Whether a wrong count stands so to the query and its right count, and the words for that.
type Relation = (fn(i128, Query, i128) -> bool, &'static str);

const RELATIONS: [Relation; 5] = [
    (|count, _, right| count * 2 == right, "half the steps, as if it counted only the pours"),
    (
        |count, _, right| count == (right as u16).into() || count == (right as i16).into(),
        "the right one, cut to 16 bits",
    ),
    (
        |count, query, right| count == steps_the_other_way(query, right),
        "what starting from the other pot takes, as if it poured one way only",
    ),
    (|count, _, right| count < right, "too low"),
    (|count, _, right| count > right, "too high"),
];

#[derive(Default)]
pub(crate) struct Habits {
    problem: Problem,
    /// Those that are not "impossible".
    answers: u64,
    /// Some output could not be read, so we can speak only of the others.
    has_unread: bool,
    shown: Traits,
    /// For each trait, the failed queries whose right answer has it.
    missed: [u64; TRAITS],
    wrong_counts: u64,
    /// The first wrong count, and the right one.
    first_counts: Option<(i128, i128)>,
    /// Whether some wrong count has been another number, and whether one was off by another amount.
    has_other_count: bool,
    has_other_excess: bool,
    broken_relations: [bool; RELATIONS.len()],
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
        if self.shown != ALL_TRAITS {
            self.shown |= match answer {
                Answer::Plan(plan) => self.traits_of_plan(query, plan),
                Answer::Flawed(flaw) => traits_of_flaw(flaw),
            };
        }
        let Some(count) = answer.count() else { return };
        self.answers += 1;
        if verdict_once_mended(record, cause) == Verdict::WrongCount {
            self.add_wrong_count(query, count, crate::solve(query));
        }
    }

    /// Notes that some output was not taken as an answer.
    pub(crate) fn add_unread(&mut self) {
        self.has_unread = true;
    }

    /// Takes a failure that the report explains. A habit is told only if it bears on enough of those.
    pub(crate) fn add_evidence(&mut self, query: Query, record: &Record, cause: &Cause) {
        let verdict = verdict_once_mended(record, cause);
        if verdict == Verdict::Accepted || Answer::of(record, cause).is_none() {
            return;
        }
        let needed = self.traits_of_plan(query, crate::solve(query));
        for (bit, missed) in self.missed.iter_mut().enumerate() {
            *missed += u64::from(needed >> bit & 1);
        }
        self.wrong_counts += u64::from(verdict == Verdict::WrongCount);
    }

    fn add_wrong_count(&mut self, query: Query, count: i128, ours: Option<Plan>) {
        // A count where there is no solution, such as 999, is neither too high nor too low.
        let Some(right) = ours.map(|plan| i128::from(plan.len())) else {
            (self.has_other_excess, self.broken_relations) = (true, [true; RELATIONS.len()]);
            return;
        };
        let (first, first_right) = *self.first_counts.get_or_insert((count, right));
        self.has_other_count |= count != first;
        self.has_other_excess |= count - right != first - first_right;
        for (is_broken, (holds, _)) in self.broken_relations.iter_mut().zip(RELATIONS) {
            *is_broken = *is_broken || !holds(count, query, right);
        }
    }

    fn traits_of_plan(&self, query: Query, plan: Option<Plan>) -> Traits {
        let Some(plan) = plan else { return 1 << SAYS_IMPOSSIBLE };
        let Some(last) = plan.steps().last().filter(|_| self.problem.statement().lists_operations)
        else {
            return 0;
        };
        let (source, Levels { one: poured, two: other }) =
            (plan.source(), query.capacities().seen_from(plan.source()));
        // The other pot is dropped in the round after the fills have added up to it. Pouring 3 into 5,
        // it is full after two fills, so an answer of more than four steps drops it.
        let drops = ((plan.len() - 1) / 2).saturating_mul(poured.into()) >= other.into();
        1 << Operation::Fill(source).index()
            | Traits::from(plan.len() > 1) << Operation::Pour(source).index()
            | Traits::from(drops) << Operation::Drop(source.other()).index()
            | ends(query, source, last.levels)
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let read = if self.has_unread { " that could be read" } else { "" };
        let lacks = |bit: usize| {
            let is_evident = self.answers >= LEAST_ANSWERS && self.missed[bit] >= LEAST_EVIDENCE;
            is_evident && self.shown >> bit & 1 == 0
        };
        let mut sentences = Vec::new();
        let unused = Vec::from_iter(
            Operation::ALL.into_iter().filter(|it| lacks(it.index())).map(Operation::as_str),
        );
        if !unused.is_empty() {
            sentences.push(format!("No answer{read} uses {}.", unused.join(" or ")));
        }
        for pot in [Pot::One, Pot::Two] {
            let (fill, number) = (Operation::Fill(pot), pot as u8 + 1);
            if lacks(STARTS_IN + pot as usize) && !lacks(fill.index()) {
                sentences.push(format!("No answer{read} starts with {fill}."));
            }
            if lacks(ENDS_ONLY_IN + pot as usize) && unused.is_empty() {
                sentences
                    .push(format!("No answer{read} ends with the target in pot {number} alone."));
            }
        }
        if lacks(SAYS_IMPOSSIBLE) {
            sentences
                .push(format!("No answer{read} says {}.", self.problem.statement().impossible));
        }
        sentences.extend(
            self.habit_of_counts().map(|it| format!("A wrong count{read} is always {it}.")),
        );
        sentences
    }

    /// One number again and again could be a constant or an offset, so that gets no habit.
    fn habit_of_counts(&self) -> Option<String> {
        let is_evident = self.wrong_counts >= LEAST_EVIDENCE && self.has_other_count;
        let (count, right) = self.first_counts.filter(|_| is_evident)?;
        // Counts that are all 65,536 too low have been cut to 16 bits.
        if !self.has_other_excess && count - right != -(1 << 16) {
            return Some(off_by(count - right));
        }
        let mut relations = RELATIONS.iter().zip(self.broken_relations);
        relations.find(|(_, is_broken)| !is_broken).map(|((_, words), _)| (*words).into())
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

fn traits_of_flaw(Flaw { walk, seen, .. }: &Flaw) -> Traits {
    match seen {
        Seen::Answer { count: None, .. } => 1 << SAYS_IMPOSSIBLE,
        _ if walk.steps() == 0 => 0,
        _ => {
            let (source, last) = (walk.cycle().source(), walk.position().levels());
            Traits::from(walk.used()) | ends(walk.query(), source, last)
        }
    }
}

/// Which pot an answer filled first, and which alone it left the target in.
fn ends(query: Query, source: Pot, last: Levels) -> Traits {
    let [one, two] = [last.one, last.two].map(|level| level == query.c());
    1 << (STARTS_IN + source as usize)
        | Traits::from(one != two) << (ENDS_ONLY_IN + usize::from(two))
}

/// For `3 5 4` the shortest answer has 6 steps, and pouring from the other pot takes 8.
fn steps_the_other_way(query: Query, shortest: i128) -> i128 {
    let [a, b, c, gcd] = [query.a(), query.b(), query.c(), gcd(query)].map(i128::from);
    match shortest {
        1 if a == b => 1,
        // The target is one pot's capacity, so the other is poured in until that is full.
        1 => 2 * (1 + (c - 1) / (a + b - c)),
        // The two ways together make a full turn, less a round for each pot that the target fits in.
        _ => 2 * ((a + b) / gcd - i128::from(c < a) - i128::from(c < b)) - shortest,
    }
}
