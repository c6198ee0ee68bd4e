//! The problems that are set with this puzzle. They share its rules, and differ in text and limits.

use std::io::{self, Write};

use super::{Verdict, write};
use crate::text::counted;
use crate::{MAX_TABLE_CAPACITY, Plan, Position, Pot, Query};

/// What any answer may take, whitespace included.
pub(super) const BYTES_PER_ANSWER: u64 = 1 << 20;
/// What each operation adds to that, up to the length of the shortest answer.
pub(super) const BYTES_PER_STEP: u64 = 64;
/// The operations shown from each end of a long answer.
const END_STEPS: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Problem {
    /// POJ 3414.
    #[default]
    Pots,
    /// SPOJ's and CodeChef's POUR1.
    Pour1,
}

/// How an input is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    /// A query on each line.
    Lines,
    /// The number of queries and then their numbers, one a line.
    Counted,
}

/// All that tells one problem from another.
pub(crate) struct Statement {
    pub(crate) name: &'static str,
    pub(crate) syntax: Syntax,
    /// How many queries its judge gives to one process, and so how many a file of cases holds.
    pub(crate) queries_per_input: usize,
    pub(crate) queries_per_batch: usize,
    pub(crate) max_capacity: u32,
    pub(crate) seconds_allowed: u64,
    pub(crate) megabytes_allowed: u64,
    /// The verdicts that its answers can get.
    pub(crate) verdicts: &'static [Verdict],
    /// Whether a valid target can be above both pots.
    pub(super) allows_any_target: bool,
    /// Whether the operations follow the count.
    pub(crate) lists_operations: bool,
    pub(super) impossible: &'static str,
    pub(super) sample: &'static [[u32; 3]],
}

impl Statement {
    /// Whether a solver must take many queries, so that batches are the default.
    pub(crate) fn requires_batches(&self) -> bool {
        self.queries_per_input > 1
    }

    /// Whether the time limit is for all the queries of a process together, and not for each.
    pub(crate) fn limits_time_of_batch(&self) -> bool {
        self.queries_per_input == self.queries_per_batch
    }
}

const POTS: Statement = Statement {
    name: "pots",
    syntax: Syntax::Lines,
    queries_per_input: 1,
    queries_per_batch: 4000,
    max_capacity: MAX_TABLE_CAPACITY,
    seconds_allowed: 1,
    megabytes_allowed: 64,
    verdicts: Verdict::ALL.split_at(Verdict::WrongCount as usize).0,
    allows_any_target: false,
    lists_operations: true,
    impossible: "impossible",
    sample: &[[3, 5, 4]],
};

const POUR1: Statement = Statement {
    name: "pour1",
    syntax: Syntax::Counted,
    queries_per_input: 100,
    queries_per_batch: 100,
    max_capacity: 40_000,
    seconds_allowed: 1,
    megabytes_allowed: 1536,
    verdicts: &Verdict::ALL,
    allows_any_target: true,
    lists_operations: false,
    impossible: "-1",
    sample: &[[5, 2, 3], [2, 3, 4]],
};

impl Problem {
    /// Baseline files store a problem as its index here, so new ones go at the end.
    pub(crate) const ALL: [Self; 2] = [Self::Pots, Self::Pour1];

    #[inline]
    pub(crate) const fn statement(self) -> &'static Statement {
        match self {
            Self::Pots => &POTS,
            Self::Pour1 => &POUR1,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        self.statement().name
    }

    /// Whether the statement allows this target beside these pots, leaving their size aside.
    pub(crate) fn is_valid_target(self, query: Query) -> bool {
        query.c() >= 1
            && (self.statement().allows_any_target || query.c() <= query.a().max(query.b()))
    }

    /// How many bytes an output for `queries` may have.
    pub(crate) fn output_limit(self, queries: &[Query]) -> u64 {
        if !self.statement().lists_operations {
            return BYTES_PER_ANSWER;
        }
        let plans = queries.iter().copied().filter_map(super::solve_quickly);
        let steps: u64 = plans.map(Plan::len).sum();
        BYTES_PER_ANSWER + BYTES_PER_STEP * steps
    }

    /// Completes "it printed", for an output that is past [`Self::output_limit`].
    pub(crate) fn too_much_output(self) -> String {
        let flat = format!("more output than the limit of {BYTES_PER_ANSWER} bytes");
        if self.statement().lists_operations {
            format!("{flat} plus {BYTES_PER_STEP} for each step of the shortest answer")
        } else {
            flat
        }
    }

    /// Writes what a solver reads.
    pub(crate) fn write_input(self, out: &mut impl Write, queries: &[Query]) -> io::Result<()> {
        let is_counted = self.statement().syntax == Syntax::Counted;
        if is_counted {
            writeln!(out, "{}", queries.len())?;
        }
        let space = if is_counted { b'\n' } else { b' ' };
        queries.iter().try_for_each(|query| {
            write::write_number(out, query.a().into(), space)?;
            write::write_number(out, query.b().into(), space)?;
            write::write_number(out, query.c().into(), b'\n')
        })
    }

    /// Writes what a solver should print.
    #[inline]
    pub(crate) fn write_answer(self, out: &mut impl Write, plan: Option<Plan>) -> io::Result<()> {
        match plan {
            Some(plan) if self.statement().lists_operations => write::write_plan(out, plan),
            _ => self.write_count(out, plan.map(Plan::len)),
        }
    }

    /// Writes what a solver should print from any position, where the answer need not be a plan.
    pub(crate) fn write_answer_from(self, out: &mut impl Write, start: Position) -> io::Result<()> {
        self.write_count(out, start.steps_left())?;
        if self.statement().lists_operations { write::write_hints(out, start) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn write_count(self, out: &mut impl Write, steps: Option<u64>) -> io::Result<()> {
        match steps {
            Some(steps) => write::write_number(out, steps, b'\n'),
            None => out
                .write_all(self.statement().impossible.as_bytes())
                .and_then(|()| out.write_all(b"\n")),
        }
    }

    /// An answer in a few words that tell it from any other: `6 steps from FILL(2)`.
    pub(crate) fn in_short(self, answer: Option<Plan>) -> String {
        let Some(plan) = answer else { return self.statement().impossible.into() };
        match plan.operations().next() {
            _ if !self.statement().lists_operations => plan.len().to_string(),
            Some(first) => format!("{} from {first}", counted(plan.len(), "step")),
            None => "0 steps".into(),
        }
    }

    /// The lines of an answer, without the middle of a long one.
    pub(crate) fn abridged(self, answer: Option<Plan>) -> Vec<String> {
        let Some(plan) = answer else { return vec![self.statement().impossible.into()] };
        let mut lines = vec![plan.len().to_string()];
        if !self.statement().lists_operations {
            return lines;
        }
        let mut steps = plan.steps();
        if plan.len() > 2 * END_STEPS + 2 {
            lines.extend(
                steps.by_ref().take(END_STEPS as usize).map(|step| step.operation.to_string()),
            );
            lines.push(format!("[{} more]", plan.len() - 2 * END_STEPS));
            steps.skip_to(plan.len() - END_STEPS);
        }
        lines.extend(steps.map(|step| step.operation.to_string()));
        lines
    }

    /// A sentence that gives a right answer, and the way to see its steps if it has none.
    pub(crate) fn correction(self, query: Query) -> String {
        let answer = format!("A correct answer: {}", self.abridged(crate::solve(query)).join(" "));
        if self.statement().lists_operations {
            answer
        } else {
            format!("{answer}. To see why: pots {query} --explain")
        }
    }
}

/// How a record holds an answer that is a count alone: as so many steps from pot 1.
pub(super) fn plan_of_count(query: Query, count: u64) -> Plan {
    Plan::new(query.capacities(), Pot::One, count)
}
