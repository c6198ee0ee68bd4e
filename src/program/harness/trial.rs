//! One process, judged as its output streams.

use std::io::{self, BufRead, BufReader};
use std::time::Duration;

use anyhow::Result;

use super::stream::{Ending, Pace, Stream};
use super::{Harness, Origin, Outcome, evidence};
use crate::Query;
use crate::judge::cause::Cause;
use crate::judge::frames::Frames;
use crate::judge::output::{self, Judged};
use crate::judge::{Verdict, write};
use crate::program::files;

/// What one process made of several queries.
pub(super) struct Trial {
    /// Each frame, judged as the answer to the query in its place.
    pub(super) answers: Vec<Outcome>,
    /// A crash, a timeout, a flood or the wrong number of frames, as the last query's outcome.
    pub(super) fault: Option<Outcome>,
    pub(super) longest_wait: Duration,
}

impl Harness<'_> {
    /// Gives `query` a process of its own.
    pub(super) fn alone(&self, query: Query, patience: Duration) -> Result<Outcome> {
        self.as_one_answer(&[query], patience)
    }

    /// Judges the whole output for `queries` as the answer to the first.
    pub(super) fn as_one_answer(&self, queries: &[Query], patience: Duration) -> Result<Outcome> {
        let pace = Pace::default();
        let mut stream = self.start(queries, &pace, patience)?;
        let (query, mut start) = (queries[0], Vec::new());
        let output = BufReader::new(files::decoded(&mut stream));
        let answer = judge(query, output, &mut start, Origin::Alone(Duration::ZERO))?;

        let origin = Origin::Alone(pace.longest_wait());
        let Some(answer) = answer else {
            return Ok(Outcome::unfinished(
                Verdict::OutputLimit,
                evidence::flood(query, &start),
                origin,
            ));
        };
        Ok(match failed_ending(&stream) {
            Some((verdict, cause)) => {
                let cause = evidence::with_output(verdict, cause, query, &start);
                Outcome::unfinished(verdict, cause, origin)
            }
            None => Outcome { origin, ..answer },
        })
    }

    /// Gives `queries` to one process, and reads at most one frame for each.
    pub(super) fn together(&self, queries: &[Query], patience: Duration) -> Result<Trial> {
        let pace = Pace::default();
        let mut stream = self.start(queries, &pace, patience)?;
        let len = queries.len();
        let origin = |before| Origin::Batch { before, len, patience };

        let mut frames = Frames::new(files::decoded(&mut stream), || pace.extend_answer());
        let (mut answers, mut start, mut fault) = (Vec::with_capacity(len), Vec::new(), None);
        while fault.is_none() && frames.advance()? {
            match queries.get(answers.len()) {
                None => fault = Some((Verdict::Malformed, evidence::miscount(&answers, None))),
                Some(&query) => match judge(query, &mut frames, &mut start, origin(answers.len()))?
                {
                    Some(answer) => answers.push(answer),
                    None => fault = Some((Verdict::OutputLimit, evidence::flood(query, &start))),
                },
            }
            pace.end_answer();
        }
        drop(frames);

        if fault.is_none() {
            fault = failed_ending(&stream);
            // A process that dies can leave half an answer.
            answers.pop_if(|last| fault.is_some() && last.has_doubtful_end());
        }
        if fault.is_none() && answers.len() < len {
            fault = Some((Verdict::Malformed, evidence::miscount(&answers, Some(len))));
        }
        let fault =
            fault.map(|(verdict, cause)| Outcome::unfinished(verdict, cause, origin(len - 1)));
        Ok(Trial { answers, fault, longest_wait: pace.longest_wait() })
    }

    fn start<'a>(
        &'a self,
        queries: &[Query],
        pace: &'a Pace,
        patience: Duration,
    ) -> Result<Stream<'a>> {
        let input = write::input(queries);
        Ok(Stream {
            process: self.solver.start(input)?,
            pace,
            patience,
            harness: self,
            ending: None,
        })
    }
}

impl Outcome {
    /// Whether a right answer could get this verdict by losing its end, or gaining another's start.
    pub(super) fn has_doubtful_end(&self) -> bool {
        matches!(self.verdict(), Verdict::Malformed | Verdict::CountMismatch)
    }
}

fn failed_ending(stream: &Stream) -> Option<(Verdict, Cause)> {
    match stream.ending.as_ref()? {
        Ending::Exited => None,
        Ending::TimedOut => Some((Verdict::Timeout, evidence::timeout(stream.patience))),
        Ending::Crashed(status) => {
            Some((Verdict::Crash, evidence::crash(status, stream.process.stderr())))
        }
    }
}

fn judge(
    query: Query,
    output: impl BufRead,
    start: &mut Vec<u8>,
    origin: Origin,
) -> io::Result<Option<Outcome>> {
    let outcome = |Judged { record, cause, output_hash }| Outcome {
        record,
        cause,
        output_hash: Some(output_hash),
        origin,
    };
    Ok(output::judge(query, output, start)?.map(outcome))
}
