//! Many queries to one process, and the search for the query that derailed it.
//!
//! Output that a solver had buffered is lost when it dies, so what arrived cannot name the query.
//! What can is the longest prefix of the batch that runs cleanly: the next query is the culprit.

use std::io::Read;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::solver::{Outcome, Solver, judge_unless_flood};
use super::split::{self, Split};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::replay::judge_bytes;
use crate::judge::tokens::is_space;

/// Fixed, so that a solver which carries state gets the same verdicts with any `--jobs`.
pub(super) const BATCH_QUERIES: usize = 4000;
/// Room for the right answers to any batch of `all`. One that prints more is run again in parts.
const MAX_OUTPUT_BYTES: usize = 6 << 20;

/// What one process made of some queries.
#[derive(Default)]
struct Attempt {
    output: Vec<u8>,
    /// A crash or a timeout.
    failure: Option<Outcome>,
    /// One for each query if the process ran cleanly; otherwise the accepted answers at the start.
    outcomes: Vec<Outcome>,
    is_clean: bool,
}

impl Attempt {
    fn ended_well(&self) -> bool {
        self.failure.is_none() && self.output.len() <= MAX_OUTPUT_BYTES
    }

    fn timed_out(&self) -> bool {
        self.failure.as_ref().is_some_and(|it| it.record.verdict() == Verdict::Timeout)
    }
}

/// Whether the queries after this one would be lost or misread.
fn derails(outcome: &Outcome) -> bool {
    use Verdict::{Crash, Malformed, OutputLimit, Timeout};
    matches!(outcome.record.verdict(), Malformed | Crash | Timeout | OutputLimit)
}

impl Solver {
    /// Judges all `queries`, handing over their outcomes in order and in parts.
    pub(crate) fn batch(
        &self,
        mut queries: &[Query],
        mut deliver: impl FnMut(Vec<Outcome>),
    ) -> Result<()> {
        let mut window = queries.len();
        while !queries.is_empty() {
            let outcomes = self.up_to_culprit(&queries[..window.min(queries.len())])?;
            queries = &queries[outcomes.len()..];
            // Where culprits are close together, short windows find them sooner.
            window = outcomes.len() * if outcomes.last().is_some_and(derails) { 1 } else { 2 };
            deliver(outcomes);
        }
        Ok(())
    }

    /// Fails if the solver, given two queries in either order, gets no further than given one.
    pub(crate) fn check_reads_many(&self, first: Query, second: Query) -> Result<()> {
        let mut symptom = String::new();
        for pair in [[first, second], [second, first]] {
            let one = self.feed(&pair[..1], self.timeout)?;
            if !one.ended_well() || one.output.trim_ascii().is_empty() {
                return Ok(());
            }
            let two = self.feed(&pair, self.timeout)?;
            match two.failure {
                Some(crash) if !two.timed_out() => {
                    symptom = format!(" (given two, {})", crash.cause)
                }
                None if two.output == one.output => {}
                _ => return Ok(()),
            }
        }
        bail!(
            "the solver answers only its first query{symptom}, but --batch needs one that reads \
             until the end of its input; leave out --batch"
        )
    }

    /// The outcomes of the queries up to the first that derails the process, or of them all.
    fn up_to_culprit(&self, queries: &[Query]) -> Result<Vec<Outcome>> {
        if let [query] = queries {
            return Ok(vec![self.alone(*query)?]);
        }
        let mut bad = self.attempt(queries, self.timeout)?;
        if bad.is_clean {
            return Ok(bad.outcomes);
        }
        let (mut good, mut bad_len) = (Attempt::default(), queries.len());
        // An unbuffered solver's culprit comes right after its last answer, so look there first.
        let seen = bad.outcomes.len().clamp(1, bad_len - 1);
        let mut probe = seen;
        loop {
            if probe == good.outcomes.len() + 1 {
                let alone = self.alone(queries[probe - 1])?;
                if derails(&alone) {
                    good.outcomes.push(alone);
                    return Ok(good.outcomes);
                } else if probe == bad_len {
                    return self.blame_state(&queries[..bad_len], good, bad, alone);
                }
            }
            match self.attempt(&queries[..probe], self.timeout)? {
                clean if clean.is_clean => good = clean,
                derailed => (bad, bad_len) = (derailed, probe),
            }
            // A probe that hangs costs a whole timeout, so then it pays to advance in small steps.
            let (good_len, parts) = (good.outcomes.len(), if bad.timed_out() { 32 } else { 2 });
            let stride =
                if probe == seen && good_len == seen { 1 } else { (bad_len - good_len) / parts };
            probe = good_len + stride.max(1);
        }
    }

    /// The outcomes where the last query derails the process only after the others.
    fn blame_state(
        &self,
        queries: &[Query],
        good: Attempt,
        mut bad: Attempt,
        alone: Outcome,
    ) -> Result<Vec<Outcome>> {
        if bad.timed_out() {
            // A solver that buffers everything is silent for as long as the whole batch takes.
            bad = self.attempt(queries, 2 * self.timeout)?;
            if bad.is_clean {
                return Ok(bad.outcomes);
            }
        }
        let (query, is_cut) = (queries[queries.len() - 1], !bad.ended_well());
        // With no whitespace after it, the previous answer's last word runs into this answer.
        let start = good.output.iter().rposition(|&byte| is_space(byte)).map_or(0, |at| at + 1);
        let own = bad.output.strip_prefix(&good.output[..start]);
        let last = match (bad.failure, own) {
            (Some(failure), _) => failure,
            (None, None) => alone,
            (None, Some(own)) => match judge_unless_flood(query, own)? {
                None => Outcome::flooded(),
                Some(_) if is_cut => alone,
                Some(judged) => Outcome::judged(query, judged, own),
            },
        };
        Ok(good.outcomes.into_iter().chain([last]).collect())
    }

    fn attempt(&self, queries: &[Query], timeout: Duration) -> Result<Attempt> {
        let mut attempt = self.feed(queries, timeout)?;
        attempt.outcomes = split::accepted_prefix(queries, &attempt.output);
        if !attempt.ended_well() {
            return Ok(attempt);
        }
        attempt.is_clean = attempt.outcomes.len() == queries.len();
        if attempt.is_clean {
            return Ok(attempt);
        }
        for split in split::candidates(&attempt.output, queries.len()) {
            let judge = |(&query, own)| Outcome::judged(query, judge_bytes(query, own), own);
            let outcomes: Vec<_> = queries.iter().zip(split.answers()).map(judge).collect();
            if self.confirms(queries, &split, &outcomes)? {
                return Ok(Attempt { outcomes, is_clean: true, ..attempt });
            }
        }
        Ok(attempt)
    }

    /// A cut is right if the queries before it, run without the rest, print the text before it.
    fn confirms(&self, queries: &[Query], split: &Split, outcomes: &[Outcome]) -> Result<bool> {
        for cut in split.doubtful_cuts(outcomes) {
            let prefix = self.feed(&queries[..cut], self.timeout)?;
            if prefix.output.trim_ascii() != split.before(cut).trim_ascii() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn feed(&self, queries: &[Query], timeout: Duration) -> Result<Attempt> {
        let (output, failure) = self.execute(queries, timeout, |process| {
            let (mut output, mut chunk) = (Vec::new(), [0; 64 * 1024]);
            let (mut last_answer, mut answers_due) = (Instant::now(), queries.len());
            while output.len() <= MAX_OUTPUT_BYTES
                && let len @ 1.. = process.read(&mut chunk)?
            {
                let now = Instant::now();
                let from = output.len().saturating_sub(1);
                output.extend_from_slice(&chunk[..len]);
                // Output puts the deadline off, but a trickle that answers nothing cannot for long.
                if answers_due > 0 && split::starts_an_answer(&output[from..]) {
                    (last_answer, answers_due) = (now, answers_due - 1);
                }
                process.deadline = (now + timeout).min(last_answer + 3 * timeout);
            }
            Ok(output)
        })?;
        Ok(Attempt { output, failure, ..Attempt::default() })
    }
}
