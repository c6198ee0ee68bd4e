//! What can be said from a record alone, since a baseline keeps no messages.

use std::io::{self, Write};

use super::{Cause, Kind};
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::strict::{Flaw, replay_bytes};
use crate::text::{counted, quote};
use crate::{Plan, Query};

/// The longest saved answer that is written out and judged again to explain it.
const MAX_REPLAYED_STEPS: u64 = 100_000;
const ONLY_THE_VERDICT: &str = "a baseline keeps only the verdict";

pub(crate) fn cause(problem: Problem, query: Query, record: &Record) -> Cause {
    let known = match record {
        Record::Failed(_, Printed::Other { excerpt, .. }) => {
            format!("the output starts {}", quote(whole_chars(excerpt)))
        }
        &Record::Failed(verdict, Printed::Regular(plan)) => {
            match judged_again(problem, query, plan) {
                Some(flaw) if flaw.verdict() == verdict => return flaw.into(),
                _ => ONLY_THE_VERDICT.into(),
            }
        }
        _ => ONLY_THE_VERDICT.into(),
    };
    Cause::new(Kind::Plain, format!("{known}; for the details, run pots test on this query"))
}

/// Writes a saved answer out, and gives what the strict reader finds wrong with it.
fn judged_again(problem: Problem, query: Query, answer: Option<Plan>) -> Option<Box<Flaw>> {
    if answer.is_some_and(|plan| plan.len() > MAX_REPLAYED_STEPS) {
        return None;
    }
    let mut output = Vec::new();
    problem.write_answer(&mut output, answer).expect("memory can be written");
    replay_bytes(problem, query, &output).err()
}

/// Writes the query, the verdict and the answer in short, with tabs between. Two records give the same
/// line only if they are the same.
pub(crate) fn write_line(
    out: &mut impl Write,
    problem: Problem,
    query: Query,
    record: &Record,
) -> io::Result<()> {
    let answer = match record {
        Record::Accepted(plan) | Record::Failed(_, Printed::Regular(plan)) => match plan {
            Some(plan) if !problem.statement().lists_operations => counted(plan.len(), "step"),
            _ => problem.in_short(*plan),
        },
        Record::Failed(_, Printed::Unfinished) => "no answer".into(),
        Record::Failed(_, Printed::Other { hash, excerpt }) => {
            format!("{} hash {hash:08x}", quote(whole_chars(excerpt)))
        }
    };
    writeln!(out, "{query}\t{}\t{answer}", record.verdict())
}
