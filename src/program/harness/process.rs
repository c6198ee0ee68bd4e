//! One process: running it within its allowance, and judging what it leaves.

use std::io::{BufReader, Read};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::allowance::Allowance;
use super::solver::{Ending, Manner, Pace, Remains};
use super::trial::{Sound, Trial, Unsound};
use super::{Harness, evidence, stderr};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::output::{Judged, Output};
use crate::judge::strict::frames::{Frames, Shape};
use crate::judge::words::Kind;
use crate::program::files;
use crate::program::outcome::{BatchFailure, Fault, Origin, Outcome};

/// What a query did in a process of its own.
pub(super) struct Single {
    pub(super) outcome: Outcome,
    pub(super) shape: Shape,
    pub(super) pace: Pace,
}

/// The output of a shared process, cut into answers.
struct Split {
    /// The outcomes of its first queries, as far as the output goes.
    outcomes: Vec<Outcome>,
    /// What is wrong, unless there is exactly one answer for each query.
    fault: Option<Fault>,
}

impl Split {
    fn count_well_formed(&self) -> usize {
        self.outcomes.iter().filter(|outcome| !outcome.verdict().is_about_format()).count()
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
        let (ending, remains) = self.execute(&[query], self.allowance(&[query], timeout))?;
        let mut output = Output::new(self.problem);
        let judged = output.judge(query, BufReader::new(files::decoded(remains.stdout)))?;

        let origin = Origin::Alone { time: remains.pace.age };
        let finished = match (judged, &ending) {
            (Some(judged), Ending::Well) => Ok(judged),
            (None, _) | (_, Ending::Flooded) => Err(evidence::flood(self.problem)),
            (_, Ending::Crashed(crash)) => Err(evidence::crash(crash)),
            (_, Ending::TimedOut) => Err(evidence::timeout(timeout)),
        };
        let mut outcome = match finished {
            Ok(judged) => answered(judged, &output, origin),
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
        Ok(Single { outcome, shape: output.shape(), pace: remains.pace })
    }

    /// Gives `queries` to one process. Its wrong answers are not yet asked for again.
    pub(super) fn together(&self, queries: &[Query], allowance: Allowance) -> Result<Trial> {
        let (ending, remains) = self.execute(queries, allowance)?;
        let split = self.split(queries, remains.stdout)?;
        let fault = match &ending {
            Ending::Well => split.fault,
            Ending::Crashed(crash) => Some(evidence::crash(crash)),
            Ending::TimedOut => {
                Some(evidence::no_further_answer(split.count_well_formed(), allowance.patience))
            }
            Ending::Flooded => Some(evidence::flood(self.problem)),
        };

        let mut outcomes = split.outcomes;
        let cpu_share = remains.cpu_time.map(|time| time / queries.len() as u32);
        for outcome in &mut outcomes {
            outcome.cpu_time = cpu_share;
        }
        let Some(mut fault) = fault else {
            outcomes[0].warning = stderr::warning(&remains.stderr).map(Box::from);
            return Ok(Ok(Sound { outcomes, pace: remains.pace }));
        };
        if remains.was_stdout_reopened && fault.verdict.is_about_format() {
            fault.cause = evidence::reopened_stdout();
        }
        evidence::add_stderr(&mut fault.cause, &remains.stderr);
        if let Ending::Crashed(crash) = &ending {
            evidence::add_advice(&mut fault.cause, crash, &remains.stderr);
        }
        let failure = BatchFailure::new(queries, fault);
        Ok(Err(Box::new(Unsound { failure, allowance, time: remains.pace.age, outcomes })))
    }

    /// Runs one process to its end. With several queries, each further answer wins it more time.
    pub(super) fn execute(
        &self,
        queries: &[Query],
        allowance: Allowance,
    ) -> Result<(Ending, Remains)> {
        let mut input = Vec::new();
        self.problem.write_input(&mut input, queries)?;
        let mut process = self.solver.launch(&input)?;
        let mut deadline = allowance.patience;
        let mut answered = 0;
        let ending = loop {
            let ending = process.wait(deadline, allowance.bytes, &|| self.is_stopped())?;
            if ending != Ending::TimedOut || queries.len() == 1 {
                break ending;
            }
            // Other text does not count, since a solver can go on printing while it hangs.
            let answered_now = self.split(queries, process.stdout()?)?.count_well_formed();
            if answered_now <= answered {
                break ending;
            }
            answered = answered_now;
            deadline = process.pace().last_printed + allowance.patience;
        };
        Ok((ending, process.finish()?))
    }

    fn split(&self, queries: &[Query], stdout: impl Read) -> Result<Split> {
        let batch = Arc::<[Query]>::from(queries);
        let mut frames = Frames::new(self.problem, files::decoded(stdout));
        let mut output = Output::new(self.problem);
        let mut outcomes = Vec::with_capacity(queries.len());
        let mut fault = None;
        for &query in queries {
            if !frames.advance()? {
                let fault = evidence::too_few(&outcomes, queries.len());
                return Ok(Split { outcomes, fault: Some(fault) });
            }
            let Some(judged) = output.judge(query, &mut frames)? else {
                return Ok(Split { outcomes, fault: Some(evidence::flood(self.problem)) });
            };
            let outcome = answered(judged, &output, Origin::Batch(Arc::clone(&batch)));
            // Only the first frame can begin with an operation. Anywhere else in a batch, such an
            // output would run into the answer before it.
            if outcomes.is_empty() && output.shape() == Shape::Other {
                fault = Some(Fault { verdict: Verdict::Malformed, cause: outcome.cause.clone() });
            }
            outcomes.push(outcome);
        }
        if frames.advance()? {
            fault = Some(evidence::too_many(&outcomes));
        }
        Ok(Split { outcomes, fault })
    }
}

fn answered(Judged { record, cause }: Judged, output: &Output, origin: Origin) -> Outcome {
    Outcome { output_hash: Some(output.hash()), ..Outcome::new(record, cause, origin) }
}

fn unfinished(query: Query, mut fault: Fault, output: &Output, origin: Origin) -> Outcome {
    let answer = output.verdict_of_beginning(query);
    evidence::add_stdout(&mut fault.cause, output.beginning(), answer);
    let output_hash = answer.map(|_| output.hash());
    Outcome { output_hash, ..Outcome::unfinished(fault, origin) }
}
