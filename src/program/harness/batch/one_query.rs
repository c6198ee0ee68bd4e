//! Tells a solver that was never meant for batches from one that fails in them.

use std::fmt;

use anyhow::Result;

use crate::judge::Verdict;
use crate::program::harness::Harness;
use crate::program::harness::trial::Trial;

/// The error that ends a run of batches when the solver answers only its first query.
#[derive(Debug)]
pub(crate) struct AnswersOneQuery {
    /// How it crashed when it was given more, if it did.
    pub(crate) crash: Option<String>,
}

impl Harness<'_> {
    /// Fails if the solver, given more queries, gets no further than it does given one.
    pub(super) fn check_answers_many(&self, trial: &Trial) -> Result<()> {
        if trial.fault_verdict().is_none_or(|it| it == Verdict::Timeout) {
            return Ok(());
        }
        let batch = &trial.batch.queries;
        let mut crash = None;
        for [first, second] in [[batch[0], batch[1]], [batch[1], batch[0]]] {
            let one = self.alone(first, self.timeout)?;
            if one.record.is_unfinished() || one.record.is_blank() {
                return Ok(());
            }
            // With a third, a solver that skips only its second query still shows that it reads on.
            let more = self.as_one_answer(&[first, second, first], self.timeout)?;
            let stops = match more.verdict() {
                Verdict::Crash => {
                    self.as_one_answer(&[first, second], self.timeout)?.verdict() == Verdict::Crash
                }
                Verdict::Timeout | Verdict::OutputLimit => false,
                _ => more.output_hash == one.output_hash,
            };
            if !stops {
                return Ok(());
            }
            crash = (more.verdict() == Verdict::Crash).then(|| more.cause.in_one_line());
        }
        Err(AnswersOneQuery { crash }.into())
    }
}

impl fmt::Display for AnswersOneQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symptom = self.crash.as_ref().map(|crash| format!(" (given more, {crash})"));
        write!(f, "the solver answers only its first query{}", symptom.unwrap_or_default())
    }
}

impl std::error::Error for AnswersOneQuery {}
