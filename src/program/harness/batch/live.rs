//! A batch's own process, whose answers count as soon as they come.
//!
//! One line too many or too few puts every later answer out of step, and makes it look wrong. So the
//! first new failure does not count until its query has also failed alone. A job has one process at a
//! time, so the batch is stopped for that, and then begins again.

use std::ops::ControlFlow;

use super::{Batch, Break};
use crate::program::harness::allowance::Cost;
use crate::program::harness::shared::Trial;
use crate::program::outcome::Outcome;

impl Batch<'_> {
    pub(super) fn live_trial(&self, members: &[usize]) -> Result<Trial, Break> {
        let queries = self.queries_at(members);
        let allowance = self.harness.allowance_of_batch(&queries, Cost::default());

        let mut first_failure = None;
        let trial = self.harness.trial_with(&queries, allowance, &mut |at, outcome| {
            if self.observer.is_new_failure(queries[at], &outcome.record) {
                first_failure = Some(members[at]);
                return ControlFlow::Break(());
            }
            self.glimpse(members[at], outcome)
        })?;
        let Some(index) = first_failure else { return Ok(trial) };

        let is_sound_alone = self.try_alone(index)?.is_some();
        if self.is_last_wanted(index) {
            return Err(Break::Enough);
        }
        let fails_alone = self.ledger().failure(index).is_some();
        let is_plain_wrong_answer = is_sound_alone && fails_alone;
        if !is_plain_wrong_answer {
            // The process was stopped and so is unsound, which leads to a search for culprits.
            return Ok(trial);
        }
        let listener = &mut |at, outcome: &Outcome| self.glimpse(members[at], outcome);
        Ok(self.harness.trial_with(&queries, allowance, listener)?)
    }

    fn glimpse(&self, index: usize, outcome: &Outcome) -> ControlFlow<()> {
        self.tell(&[index], std::slice::from_ref(outcome));
        self.ledger().glimpse(index, outcome.clone());
        ControlFlow::Continue(())
    }
}
