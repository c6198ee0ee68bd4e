//! One process: its limits, and the judging of what it leaves.

use std::io::BufReader;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::solver::{Ended, Ending};
use super::{Harness, evidence, stderr};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::output::{Judged, Output};
use crate::judge::strict::frames::{Frames, Shape};
use crate::program::files;
use crate::program::outcome::{BatchFailure, Origin, Outcome, Usage};

/// What a query did in a process of its own.
pub(super) struct Single {
    pub(super) outcome: Outcome,
    pub(super) shape: Shape,
    pub(super) used: Usage,
}

/// What a shared process gave that ended well, with one answer for each query.
#[derive(Default)]
pub(super) struct Answers {
    pub(super) outcomes: Vec<Outcome>,
    pub(super) used: Usage,
}

pub(super) type Trial = Result<Answers, BatchFailure>;

impl Harness<'_> {
    /// Gives `query` a process of its own.
    pub(crate) fn alone(&self, query: Query, time: Duration) -> Result<Outcome> {
        Ok(self.single(query, time)?.outcome)
    }

    pub(super) fn single(&self, query: Query, time: Duration) -> Result<Single> {
        let ended = self.execute(&[query], self.limit(&[query], time, Usage::default()))?;
        let mut output = Output::new(self.problem);
        let judged = output.judge(query, BufReader::new(files::decoded(ended.stdout)))?;

        let origin = Origin::Alone { time: ended.used.time };
        let mut outcome = match (judged, evidence::of_ending(self.problem, &ended.ending, time)) {
            (Some(judged), None) => answered(judged, &output, origin),
            (judged, bad_ending) => {
                let bad_ending = bad_ending.filter(|_| judged.is_some());
                let (verdict, mut cause) =
                    bad_ending.unwrap_or_else(|| evidence::flood(self.problem));
                let answer = output.verdict_of_start(query);
                evidence::add_stdout(&mut cause, output.start(), answer);
                let output_hash = answer.map(|_| output.hash());
                Outcome { output_hash, ..Outcome::unfinished(verdict, cause, origin) }
            }
        };
        if ended.was_stdout_reopened && outcome.verdict().is_about_format() {
            outcome.cause = evidence::reopened_stdout();
            evidence::add_stdout(&mut outcome.cause, output.start(), None);
        }
        if outcome.failed() {
            let has_no_answer = outcome.verdict() == Verdict::Crash || outcome.record.is_blank();
            evidence::add_stderr(&mut outcome.cause, &ended.stderr, has_no_answer);
        }
        outcome.cpu_time = ended.cpu_time;
        outcome.warning = stderr::warning(&ended.stderr).map(Box::from);
        Ok(Single { outcome, shape: output.shape(), used: ended.used })
    }

    /// Gives `queries` to one process.
    pub(super) fn together(&self, queries: &[Query], limit: Usage) -> Result<Trial> {
        let ended = self.execute(queries, limit)?;
        let failure = |(verdict, mut cause): (Verdict, _)| {
            if ended.was_stdout_reopened && verdict.is_about_format() {
                cause = evidence::reopened_stdout();
            }
            evidence::add_stderr(&mut cause, &ended.stderr, false);
            Ok(Err(BatchFailure::new(queries, (verdict, cause), limit)))
        };
        if let Some(bad_ending) = evidence::of_ending(self.problem, &ended.ending, limit.time) {
            return failure(bad_ending);
        }

        let (shared, mut output) = (Arc::<[Query]>::from(queries), Output::new(self.problem));
        let cpu_time = ended.cpu_time.map(|time| time / queries.len() as u32);
        let mut frames = Frames::new(self.problem, files::decoded(ended.stdout));
        let mut outcomes = Vec::with_capacity(queries.len());
        for &query in queries {
            if !frames.advance()? {
                return failure(evidence::too_few(&outcomes, queries.len()));
            }
            let Some(judged) = output.judge(query, &mut frames)? else {
                return failure(evidence::flood(self.problem));
            };
            let origin = Origin::Batch(Arc::clone(&shared));
            outcomes.push(Outcome { cpu_time, ..answered(judged, &output, origin) });
        }
        if frames.advance()? {
            return failure(evidence::too_many(&outcomes));
        }
        outcomes[0].warning = stderr::warning(&ended.stderr).map(Box::from);
        Ok(Ok(Answers { outcomes, used: ended.used }))
    }

    pub(super) fn execute(&self, queries: &[Query], limit: Usage) -> Result<Ended> {
        let mut input = Vec::new();
        self.problem.write_input(&mut input, queries)?;
        let ended = self.solver.run(&input, limit, &|| self.is_stopped())?;
        // A process can pass a limit and end before anyone has looked.
        let ending = match ended.used {
            used if used.bytes > limit.bytes => Ending::Flooded,
            used if used.time > limit.time => Ending::TimedOut,
            _ => ended.ending,
        };
        Ok(Ended { ending, ..ended })
    }

    /// What a process for `queries` is allowed: `time`, room for their answers, and three times what
    /// the solver is `known` to need. That is enough for twice the queries that showed the need.
    pub(super) fn limit(&self, queries: &[Query], time: Duration, known: Usage) -> Usage {
        // UTF-16 takes two bytes for a character, and two for its mark.
        let bytes = 2 * (self.problem.output_limit(queries) + 1);
        Usage { time: time + 3 * known.time, bytes: bytes + 3 * known.bytes }
    }
}

fn answered(Judged { record, cause }: Judged, output: &Output, origin: Origin) -> Outcome {
    Outcome { output_hash: Some(output.hash()), ..Outcome::new(record, cause, origin) }
}
