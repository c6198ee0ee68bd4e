//! A process with one query.

use std::io::BufReader;
use std::time::Duration;

use anyhow::Result;

use super::allowance::Cost;
use super::reader::Ended;
use super::solver::{Ending, Manner};
use super::{Harness, evidence, stderr};
use crate::Query;
use crate::judge::output::Output;
use crate::judge::strict::frames::Shape;
use crate::judge::words::Kind;
use crate::program::files;
use crate::program::outcome::{Fault, Origin, Outcome};

/// What a query did in a process of its own.
pub(super) struct Single {
    pub(super) outcome: Outcome,
    pub(super) shape: Shape,
    pub(super) cost: Cost,
}

impl Single {
    /// Whether the process ended well, with one answer. A missing newline fits: it spoils only the next
    /// answer.
    pub(super) fn fits_batch(&self) -> bool {
        !self.outcome.record.is_unfinished() && self.shape != Shape::Other
    }
}

impl Harness<'_> {
    /// Gives `query` a process of its own.
    pub(crate) fn alone(&self, query: Query, timeout: Duration) -> Result<Outcome> {
        Ok(self.single(query, timeout)?.outcome)
    }

    /// Gives each query a process of its own, with the usual timeout.
    pub(crate) fn each_alone(&self, queries: &[Query]) -> Result<Vec<Outcome>> {
        self.jobs.share(queries, |&query| self.alone(query, self.timeout))
    }

    pub(super) fn single(&self, query: Query, timeout: Duration) -> Result<Single> {
        let reader = self.launch(&[query], self.allowance(&[query], timeout))?;
        let mut output = Output::new(self.problem);
        let judged = output.judge(query, BufReader::new(files::decoded(&reader)))?;
        let Ended { ending, cost, remains, .. } = reader.finish()?;

        let origin = Origin::Alone { time: cost.time };
        let finished = match (judged, &ending) {
            (Some(judged), Ending::Well) => Ok(judged),
            (None, _) | (_, Ending::Flooded) => Err(evidence::flood(self.problem)),
            (_, Ending::Crashed(crash)) => Err(evidence::crash(crash)),
            (_, Ending::TimedOut) => Err(evidence::timeout(timeout)),
        };
        let mut outcome = match finished {
            Ok(judged) => Outcome::answered(judged, &output, origin),
            Err(fault) => unfinished(query, fault, &output, origin),
        };
        if remains.was_stdout_reopened && outcome.verdict().is_about_format() {
            outcome.cause = evidence::reopened_stdout();
            evidence::add_stdout(&mut outcome.cause, output.beginning(), None);
        }
        if outcome.failed() {
            evidence::add_stderr_of_query(&mut outcome, &remains.stderr);
        }
        if let Ending::Crashed(crash) = &ending {
            evidence::add_advice(&mut outcome.cause, crash, &remains.stderr);
            let states_no_error = matches!(outcome.cause.kind, Kind::Ending(_));
            if crash.manner == Manner::Status
                && states_no_error
                && let Some(answer) = output.verdict_of_beginning(query)
            {
                evidence::note_stray_status(&mut outcome.cause, answer);
            }
        }
        outcome.cpu_time = remains.cpu_time;
        outcome.warning = stderr::warning(&remains.stderr).map(Box::from);
        Ok(Single { outcome, shape: output.shape(), cost })
    }
}

fn unfinished(query: Query, mut fault: Fault, output: &Output, origin: Origin) -> Outcome {
    let answer = output.verdict_of_beginning(query);
    evidence::add_stdout(&mut fault.cause, output.beginning(), answer);
    let output_hash = answer.map(|_| output.hash());
    Outcome { output_hash, ..Outcome::unfinished(fault, origin) }
}
