//! What can be said from a record alone, since a baseline keeps no messages.

use std::io::{self, Write};

use super::{Cause, Kind};
use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::{Printed, Record, whole_chars};
use crate::judge::strict::replay_bytes;
use crate::text::{counted, quote};

/// The longest saved answer that is written out and judged again to explain it.
const MAX_REPLAYED_STEPS: u64 = 100_000;
const DETAILS: &str = "for the details, run pots test on this query";

pub(crate) fn cause(problem: Problem, query: Query, record: &Record) -> Cause {
    let told = |known: &str| Cause::new(Kind::Plain, format!("{known}; {DETAILS}"));
    let cause = match record {
        Record::Failed(_, Printed::Other { excerpt, .. }) => {
            Some(told(&format!("the output starts {}", quote(whole_chars(excerpt)))))
        }
        &Record::Failed(verdict, Printed::Regular(plan))
            if plan.is_none_or(|plan| plan.len() <= MAX_REPLAYED_STEPS) =>
        {
            let mut output = Vec::new();
            problem.write_answer(&mut output, plan).expect("memory can be written");
            let flaw = replay_bytes(problem, query, &output).err();
            flaw.filter(|it| it.verdict() == verdict).map(Cause::from)
        }
        _ => None,
    };
    cause.unwrap_or_else(|| told("a baseline keeps only the verdict"))
}

/// The query, the verdict and the answer in short, with tabs between. Two records give the same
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
