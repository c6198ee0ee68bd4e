//! What a solver's own answers show when they are taken together, such as a move that none makes.

use super::Verdict;
use super::cause::Cause;
use super::problem::Problem;
use super::record::{Printed, Record};
use super::wrong::{Wrong, off_by};
use crate::formula::gcd;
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

/// Whether a wrong count stands so to the shortest plan, and the words for that.
type Relation = (fn(i128, Query, Plan) -> bool, &'static str);

const RELATIONS: [Relation; 5] = [
    (
        |count, _, plan| count * 2 == plan.len().into(),
        "half the steps, as if it counted only the pours",
    ),
    (
        |count, _, plan| (count - i128::from(plan.len())) % (1 << 16) == 0,
        "the right one, cut to 16 bits",
    ),
    (is_the_other_way, "what starting from the other pot takes, as if it poured one way only"),
    (|count, _, plan| count < plan.len().into(), "too low"),
    (|count, _, plan| count > plan.len().into(), "too high"),
];

pub(crate) struct Habits {
    problem: Problem,
    answers: u64,
    /// Some output could not be read, and might have any trait.
    has_unread: bool,
    shown: Traits,
    /// For each trait, the failed queries whose right answer has it.
    missed: [u64; TRAITS],
    wrong_counts: u64,
    /// The least and the most by which a count was too high.
    excess: [i128; 2],
    relations_hold: [bool; RELATIONS.len()],
}

impl Habits {
    pub(crate) fn new(problem: Problem) -> Self {
        Self {
            problem,
            answers: 0,
            has_unread: false,
            shown: 0,
            missed: [0; TRAITS],
            wrong_counts: 0,
            excess: [i128::MAX, i128::MIN],
            relations_hold: [true; RELATIONS.len()],
        }
    }

    /// An output with slips counts as the answer that it means.
    pub(crate) fn add(&mut self, query: Query, record: &Record, cause: &Cause) {
        let (verdict, wrong, plan) = match (cause.mending(), record) {
            (Some(mending), _) => (mending.verdict, mending.cause.wrong(), Some(mending.plan)),
            (None, Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan))) => {
                (record.verdict(), cause.wrong(), Some(*plan))
            }
            (None, _) => (record.verdict(), cause.wrong(), None),
        };
        match (wrong, plan) {
            (Some(wrong), _) => self.add_answer(self.traits_of_wrong(wrong)),
            (None, Some(_)) if self.shown == (1 << TRAITS) - 1 => {}
            (None, Some(plan)) => self.add_answer(self.traits_of_plan(query, plan)),
            (None, None) => self.has_unread |= !record.is_unfinished(),
        }
        if verdict == Verdict::Accepted {
            return;
        }
        let ours = crate::solve(query);
        let needed = self.traits_of_plan(query, ours);
        (0..TRAITS).for_each(|bit| self.missed[bit] += u64::from(needed >> bit & 1));
        let count = wrong.map_or(plan.flatten().map(|plan| plan.len().into()), |wrong| wrong.count);
        if let (Verdict::WrongCount, Some(count), Some(ours)) = (verdict, count, ours) {
            let excess = count - i128::from(ours.len());
            self.wrong_counts += 1;
            self.excess = [self.excess[0].min(excess), self.excess[1].max(excess)];
            for (holds, (test, _)) in self.relations_hold.iter_mut().zip(RELATIONS) {
                *holds &= test(count, query, ours);
            }
        }
    }

    fn add_answer(&mut self, traits: Traits) {
        self.answers += u64::from(traits != 1 << SAYS_IMPOSSIBLE);
        self.shown |= traits;
    }

    fn traits_of_wrong(&self, Wrong { count, walk, .. }: &Wrong) -> Traits {
        match count {
            None => 1 << SAYS_IMPOSSIBLE,
            Some(_) if walk.steps() == 0 => 0,
            Some(_) => {
                Traits::from(walk.used()) | ends(walk.query(), walk.cycle().source(), walk.levels())
            }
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
        // The other pot is dropped in the round after the fills have added up to it.
        let drops = ((plan.len() - 1) / 2).saturating_mul(poured.into()) >= other.into();
        1 << Operation::Fill(source).index()
            | Traits::from(plan.len() > 1) << Operation::Pour(source).index()
            | Traits::from(drops) << Operation::Drop(source.other()).index()
            | ends(query, source, last.levels)
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let lacks = |bit: usize| {
            let is_evident = !self.has_unread
                && self.answers >= LEAST_ANSWERS
                && self.missed[bit] >= LEAST_EVIDENCE;
            is_evident && self.shown >> bit & 1 == 0
        };
        let mut sentences = Vec::new();
        let unused = Vec::from_iter(
            Operation::ALL.into_iter().filter(|it| lacks(it.index())).map(Operation::as_str),
        );
        if !unused.is_empty() {
            sentences.push(format!("No answer uses {}.", unused.join(" or ")));
        }
        for pot in [Pot::One, Pot::Two] {
            let (fill, number) = (Operation::Fill(pot), pot as u8 + 1);
            if lacks(STARTS_IN + pot as usize) && !lacks(fill.index()) {
                sentences.push(format!("No answer starts with {fill}."));
            }
            if lacks(ENDS_ONLY_IN + pot as usize) && unused.is_empty() {
                sentences.push(format!("No answer ends with the target in pot {number} alone."));
            }
        }
        if lacks(SAYS_IMPOSSIBLE) {
            sentences.push(format!("No answer says {}.", self.problem.statement().impossible));
        }
        if self.wrong_counts >= LEAST_EVIDENCE {
            let relation = RELATIONS.iter().zip(self.relations_hold).find(|(_, holds)| *holds);
            let constant = (self.excess[0] == self.excess[1] && self.excess[0] % (1 << 16) != 0)
                .then(|| off_by(self.excess[0]));
            let habit = constant.or(relation.map(|((_, words), _)| (*words).into()));
            sentences.extend(habit.map(|habit| format!("A wrong count is always {habit}.")));
        }
        sentences
    }
}

/// Which pot an answer filled first, and which alone it left the target in.
fn ends(query: Query, source: Pot, last: Levels) -> Traits {
    let [one, two] = [last.one, last.two].map(|level| level == query.c());
    1 << (STARTS_IN + source as usize)
        | Traits::from(one != two) << (ENDS_ONLY_IN + usize::from(two))
}

/// The two ways round together make a full turn, less a round for each pot that the target fits in.
/// A target that is a pot's capacity has no such rule, so there any longer count will do.
fn is_the_other_way(count: i128, query: Query, plan: Plan) -> bool {
    let [a, b, c, gcd] = [query.a(), query.b(), query.c(), gcd(query)].map(i128::from);
    let both_ways = 2 * ((a + b) / gcd - i128::from(c < a) - i128::from(c < b));
    if plan.len() == 1 {
        count > 1 && count % 2 == 0
    } else {
        count + i128::from(plan.len()) == both_ways
    }
}
