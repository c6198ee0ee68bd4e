//! Runs a batch that went wrong in ever smaller parts, to find its culprits.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::charge::Waits;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::frames::Shape;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Harness, Outcome};

/// Takes a culprit's index and outcome, and says whether to look for more.
type OnCulprit<'a> = &'a mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>;

pub(super) struct Search<'a> {
    harness: &'a Harness<'a>,
    on_culprit: OnCulprit<'a>,
    is_stopped: bool,
    has_found_hang: bool,
    /// The longest that a part which ended well kept us waiting.
    longest_wait: Duration,
    /// One for each query so far, from the smallest part that it was in.
    pub(super) outcomes: Vec<Outcome>,
    /// Indices into `outcomes`, in order.
    pub(super) culprits: Vec<usize>,
}

impl<'a> Search<'a> {
    pub(super) fn new(harness: &'a Harness<'a>, on_culprit: OnCulprit<'a>) -> Self {
        Self {
            harness,
            on_culprit,
            is_stopped: false,
            has_found_hang: false,
            longest_wait: Duration::ZERO,
            outcomes: Vec::new(),
            culprits: Vec::new(),
        }
    }

    /// Runs `queries`, which `trial` got wrong, in quarters and with the likeliest culprits apart.
    pub(super) fn split(&mut self, queries: &[Query], trial: &Trial) -> Result<Waits> {
        let len = queries.len();
        let mut cuts = vec![0, len / 4, len / 2, len * 3 / 4, len];
        cuts.extend(suspects(trial).map(|at| at.min(len - 1)).flat_map(|at| [at, at + 1]));
        cuts.sort_unstable();
        cuts.dedup();
        let mut waits = Waits::default();
        for cuts in cuts.windows(2) {
            if !self.is_stopped {
                waits.add(self.run(&queries[cuts[0]..cuts[1]])?);
            }
        }
        Ok(waits)
    }

    fn run(&mut self, queries: &[Query]) -> Result<Waits> {
        if let [query] = *queries {
            return self.run_alone(query);
        }
        let trial = self.harness.together(queries, self.patience()?)?;
        if self.harness.is_sound(queries, &trial)? {
            self.longest_wait = self.longest_wait.max(trial.longest_wait);
            // Words that look like operations pass for an answer only where none comes before them.
            let is_suspect = trial.answers[0].verdict() == Verdict::Malformed;
            if is_suspect {
                self.run_alone(queries[0])?;
            }
            self.outcomes.extend(trial.answers.into_iter().skip(is_suspect.into()));
            return Ok(Waits::one(trial.longest_wait));
        }
        let start = self.outcomes.len();
        let waits = self.split(queries, &trial)?;
        // Once there is a culprit, the other queries' outcomes will come from another process.
        if self.culprits.is_empty() {
            self.harness.charge_part(queries, trial, waits, &mut self.outcomes[start..])?;
        }
        Ok(waits)
    }

    /// Where one query hangs, more usually do. From then on a part only shows where to look, so
    /// giving up on it too soon costs no more than looking closer.
    fn patience(&self) -> Result<Duration> {
        let timeout = self.harness.timeout;
        if !self.has_found_hang {
            return Ok(timeout);
        }
        Ok((4 * self.longest_wait.max(self.harness.start_up()?)).clamp(timeout / 20, timeout))
    }

    fn run_alone(&mut self, query: Query) -> Result<Waits> {
        let outcome = self.harness.alone(query, self.harness.timeout)?;
        if outcome.failed() && self.breaks_output(query, &outcome)? {
            self.culprits.push(self.outcomes.len());
            self.has_found_hang |= outcome.verdict() == Verdict::Timeout;
            self.is_stopped = (self.on_culprit)(self.outcomes.len(), &outcome).is_break();
        }
        let waits = Waits::one(outcome.time().unwrap_or_default());
        self.outcomes.push(outcome);
        Ok(waits)
    }

    /// Asking twice finds a query that prints one frame, such as an error, and then exits.
    fn breaks_output(&self, query: Query, alone: &Outcome) -> Result<bool> {
        Ok(alone.record.is_unfinished()
            || alone.shape() != Some(Shape::OneFrame)
            || self.harness.together(&[query, query], self.harness.timeout)?.fault.is_some())
    }
}

/// Where the answers stop; or, if they went on, the first wrong one and a wrong last one.
fn suspects(trial: &Trial) -> impl Iterator<Item = usize> {
    let answers = &trial.answers;
    let went_on = matches!(trial.fault_verdict(), None | Some(Verdict::Malformed));
    let first = answers.iter().position(Outcome::failed).filter(|_| went_on);
    let last = answers.last().filter(|last| went_on && last.failed()).map(|_| answers.len() - 1);
    [first.unwrap_or(answers.len())].into_iter().chain(last)
}
