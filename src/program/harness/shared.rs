//! A process that several queries share. Each answer is judged once, as soon as it is whole.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::allowance::{Allowance, Cost};
use super::reader::{Ended, Reader};
use super::solver::Ending;
use super::{Harness, evidence, stderr};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::output::Output;
use crate::judge::strict::frames::{Frames, Shape};
use crate::program::files;
use crate::program::outcome::{BatchFailure, Fault, Origin, Outcome};

pub(super) type Trial = Result<Sound, Box<Unsound>>;

/// Hears each answer that comes while its process still runs, with that answer's index. If it breaks,
/// the process is abandoned, and is unsound for that answer.
pub(super) type Listener<'a> = &'a mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>;

/// How the reading of a process's answers came out.
enum Reading {
    OneForEach,
    Miscounted(Fault),
    /// The listener objected to the answer after those that were kept.
    Abandoned(Fault),
}

pub(super) struct Sound {
    /// There is one for each query. If a wrong answer varied, each wrong one is from its own process.
    pub(super) outcomes: Vec<Outcome>,
    pub(super) cost: Cost,
    pub(super) longest_wait: Duration,
    /// So many of its first queries are known to have kept to the timeout.
    pub(super) in_time: usize,
}

#[derive(Debug)]
pub(crate) struct Unsound {
    /// What went wrong. It is a batch failure unless some query is to blame.
    pub(crate) failure: BatchFailure,
    pub(super) allowance: Allowance,
    /// How long the process ran.
    pub(super) time: Duration,
    /// What its output holds, read as answers to the first queries of the trial.
    pub(super) outcomes: Vec<Outcome>,
}

impl Unsound {
    /// Whether the process was stopped, and so may only have needed more.
    pub(super) fn passed_allowance(&self) -> bool {
        matches!(self.failure.verdict, Verdict::Timeout | Verdict::OutputLimit)
    }

    /// Whether the process passed its allowance only because the solver needs that much, as shown by
    /// a `sound` one for the same queries. With 4 s allowed, a wait of 3 s explains a timeout and one
    /// of 0.1 s does not.
    pub(super) fn is_explained_by(&self, sound: &Sound) -> bool {
        match self.failure.verdict {
            Verdict::Timeout => sound.longest_wait > self.allowance.wait / 2,
            Verdict::OutputLimit => sound.cost.bytes > self.allowance.bytes / 2,
            _ => false,
        }
    }
}

impl Harness<'_> {
    /// Gives `queries` to one process. Its wrong answers are not yet asked for again.
    pub(super) fn together(
        &self,
        queries: &[Query],
        allowance: Allowance,
        listener: Listener,
    ) -> Result<Trial> {
        let reader = self.launch(queries, allowance)?;
        let mut outcomes = Vec::with_capacity(queries.len());
        let miscount = match self.read_answers(queries, &reader, listener, &mut outcomes)? {
            Reading::OneForEach => None,
            Reading::Miscounted(fault) => Some(fault),
            Reading::Abandoned(fault) => {
                let failure = BatchFailure::new(queries, fault);
                let time = reader.abandon()?;
                return Ok(Err(Box::new(Unsound { failure, allowance, time, outcomes })));
            }
        };
        let Ended { ending, cost, timeline, has_shrunk, remains } = reader.finish()?;

        let fault = match &ending {
            Ending::Well if has_shrunk => {
                Some(Fault { verdict: Verdict::Malformed, cause: evidence::reopened_stdout() })
            }
            Ending::Well => miscount,
            Ending::Crashed(crash) => Some(evidence::crash(crash)),
            Ending::TimedOut => {
                let well_formed = outcomes.iter().filter(|outcome| outcome.is_well_formed());
                Some(evidence::no_further_answer(well_formed.count(), allowance.wait))
            }
            Ending::Flooded => Some(evidence::flood(self.problem)),
        };
        let Some(mut fault) = fault else {
            let cpu_share = remains.cpu_time.map(|time| time / queries.len() as u32);
            for outcome in &mut outcomes {
                outcome.cpu_time = cpu_share;
            }
            outcomes[0].warning = stderr::warning(&remains.stderr).map(Box::from);
            let longest_wait = timeline.longest_wait();
            let in_time = timeline.count_in_time(self.timeout);
            return Ok(Ok(Sound { outcomes, cost, longest_wait, in_time }));
        };

        if remains.was_stdout_reopened && fault.verdict.is_about_format() {
            fault.cause = evidence::reopened_stdout();
        }
        evidence::add_stderr(&mut fault.cause, &remains.stderr);
        if let Ending::Crashed(crash) = &ending {
            evidence::add_advice(&mut fault.cause, crash, &remains.stderr);
        }
        let failure = BatchFailure::new(queries, fault);
        Ok(Err(Box::new(Unsound { failure, allowance, time: cost.time, outcomes })))
    }

    /// Adds to `outcomes` for as long as the output goes.
    fn read_answers(
        &self,
        queries: &[Query],
        reader: &Reader,
        listener: Listener,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Reading> {
        let batch = Arc::<[Query]>::from(queries);
        let mut frames = Frames::new(self.problem, files::decoded(reader));
        let mut output = Output::new(self.problem);
        let mut fault = None;
        for &query in queries {
            if !frames.advance()? {
                return Ok(Reading::Miscounted(evidence::too_few(outcomes, queries.len())));
            }
            let Some(judged) = output.judge(query, &mut frames)? else {
                return Ok(Reading::Miscounted(evidence::flood(self.problem)));
            };
            let outcome = Outcome::answered(judged, &output, Origin::Batch(Arc::clone(&batch)));
            // Other text wins no time, since a solver can go on printing while it hangs.
            if outcome.is_well_formed() {
                reader.note_answers(outcomes.len() + 1);
            }
            // Only the first frame can begin with an operation. Anywhere else in a batch, such an
            // output would run into the answer before it.
            if outcomes.is_empty() && output.shape() == Shape::Other {
                fault = Some(Fault { verdict: Verdict::Malformed, cause: outcome.cause.clone() });
            }
            if reader.is_running() && listener(outcomes.len(), &outcome).is_break() {
                return Ok(Reading::Abandoned(evidence::wrong_answer(query, &outcome)));
            }
            outcomes.push(outcome);
        }
        if frames.advance()? {
            return Ok(Reading::Miscounted(evidence::too_many(outcomes)));
        }
        // The process has ended, and that closes the last wait whatever the last answer is.
        reader.note_answers(outcomes.len());
        Ok(fault.map_or(Reading::OneForEach, Reading::Miscounted))
    }
}
