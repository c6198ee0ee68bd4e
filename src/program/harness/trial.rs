//! One process, judged as its output streams.

use std::io::BufReader;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::stream::{Ending, Pace, Stream};
use super::{Batch, Harness, Origin, Outcome, evidence, stderr};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::output::{Judged, Output};
use crate::judge::strict::frames::{Frames, Shape};
use crate::program::files;

/// What one process made of several queries.
pub(super) struct Trial {
    pub(super) batch: Arc<Batch>,
    /// Each frame, judged as the answer to the query in its place.
    pub(super) answers: Vec<Outcome>,
    /// A crash, a timeout, a flood or the wrong number of frames, as the last query's outcome.
    pub(super) fault: Option<Outcome>,
    /// A rerun of its first queries that had a fault, which a later one must have cancelled here.
    pub(super) faulty_start: Option<Box<Trial>>,
    pub(super) longest_wait: Duration,
}

impl Trial {
    pub(super) fn fault_verdict(&self) -> Option<Verdict> {
        self.fault.as_ref().map(Outcome::verdict)
    }
}

impl Harness<'_> {
    /// Gives `query` a process of its own.
    pub(crate) fn alone(&self, query: Query, patience: Duration) -> Result<Outcome> {
        self.as_one_answer(&[query], patience)
    }

    /// Judges the whole output for `queries` as the answer to the first.
    pub(super) fn as_one_answer(&self, queries: &[Query], patience: Duration) -> Result<Outcome> {
        let pace = Pace::default();
        let mut stream = self.start(queries, &pace, patience)?;
        let (query, mut output) = (queries[0], Output::new(self.problem));
        let judged = output.judge(query, BufReader::new(files::decoded(&mut stream)))?;

        let was_killed =
            matches!(&stream.ending, Some(Ending::Crashed(how)) if evidence::is_kill(how));
        // What a killed process had in its buffer is lost, so its shape is not known.
        let shape = if was_killed { Shape::Other } else { output.shape() };
        let origin = Origin::Alone { time: pace.longest_wait(), shape };
        let unfinished = |verdict, mut cause| {
            let answer = output.verdict_of_start(query);
            evidence::add_stdout(&mut cause, output.start(), answer);
            let output_hash = answer.map(|_| output.hash());
            Outcome { output_hash, ..Outcome::unfinished(verdict, cause, origin.clone()) }
        };
        let mut outcome = match (judged, &stream.ending) {
            (None, _) => unfinished(Verdict::OutputLimit, evidence::flood()),
            (_, Some(Ending::TimedOut)) => {
                unfinished(Verdict::Timeout, evidence::timeout(patience))
            }
            (_, Some(Ending::Crashed(how))) => unfinished(Verdict::Crash, evidence::crash(how)),
            (Some(judged), _) => answered(judged, &output, origin),
        };
        outcome.cpu_time = stream.process.end();
        if outcome.failed() {
            explain(&mut outcome, &mut stream);
        }
        outcome.warning = stderr::warning(stream.process.stderr()).map(Box::from);
        Ok(outcome)
    }

    /// Gives `queries` to one process, and reads at most one frame for each.
    pub(super) fn together(&self, queries: &[Query], patience: Duration) -> Result<Trial> {
        let pace = Pace::default();
        let mut stream = self.start(queries, &pace, patience)?;
        let batch = Arc::new(Batch { queries: queries.into(), patience, rerun: Mutex::default() });
        let origin = |before| Origin::Batch { batch: Arc::clone(&batch), before };

        let (len, mut output) = (queries.len(), Output::new(self.problem));
        let mut frames =
            Frames::new(self.problem, files::decoded(&mut stream), || pace.extend_answer());
        let (mut answers, mut fault) = (Vec::with_capacity(len), None);
        while fault.is_none() && frames.advance()? {
            match queries.get(answers.len()) {
                None => fault = Some((Verdict::Malformed, evidence::too_many(&answers))),
                Some(&query) => match output.judge(query, &mut frames)? {
                    Some(judged) => answers.push(answered(judged, &output, origin(answers.len()))),
                    None => fault = Some((Verdict::OutputLimit, evidence::flood())),
                },
            }
            pace.end_answer();
        }
        drop(frames);
        let cpu_time = stream.process.end();

        if fault.is_none() && !matches!(stream.ending, Some(Ending::Exited)) {
            // A process that dies can leave half an answer.
            answers.pop_if(|last| last.has_doubtful_end());
        }
        let fault = fault.or_else(|| match &stream.ending {
            Some(Ending::Crashed(how)) => Some((Verdict::Crash, evidence::crash(how))),
            Some(Ending::TimedOut) => {
                Some((Verdict::Timeout, evidence::silence(answers.len(), len, patience)))
            }
            _ if answers.len() < len => {
                Some((Verdict::Malformed, evidence::too_few(&answers, len)))
            }
            _ => pace.first_stall(self.timeout).map(|at| {
                answers.truncate(at);
                (Verdict::Timeout, evidence::silence(at, len, self.timeout))
            }),
        });
        let share = cpu_time.and_then(|time| time.checked_div(len as u32));
        answers.iter_mut().for_each(|answer| answer.cpu_time = share);
        if let Some(first) = answers.first_mut() {
            first.warning = stderr::warning(stream.process.stderr()).map(Box::from);
        }
        let last = origin(len.saturating_sub(1));
        let mut fault = fault.map(|(verdict, cause)| Outcome::unfinished(verdict, cause, last));
        fault.iter_mut().for_each(|fault| explain(fault, &mut stream));
        Ok(Trial { batch, answers, fault, faulty_start: None, longest_wait: pace.longest_wait() })
    }

    fn start<'a>(
        &'a self,
        queries: &[Query],
        pace: &'a Pace,
        patience: Duration,
    ) -> Result<Stream<'a>> {
        let mut input = Vec::new();
        self.problem.write_input(&mut input, queries)?;
        Ok(Stream {
            process: self.solver.start(&input)?,
            pace,
            patience,
            harness: self,
            ending: None,
        })
    }
}

/// Adds to a failure what its process, which has ended, shows beside its output.
fn explain(failure: &mut Outcome, Stream { process, .. }: &mut Stream) {
    if let (Verdict::Timeout, Some(cpu_time)) = (failure.verdict(), process.end()) {
        evidence::add_cpu_time(&mut failure.cause, cpu_time, process.age());
    }
    evidence::add_stderr(failure, process.stderr());
}

fn answered(Judged { record, cause }: Judged, output: &Output, origin: Origin) -> Outcome {
    Outcome { output_hash: Some(output.hash()), ..Outcome::new(record, cause, origin) }
}
