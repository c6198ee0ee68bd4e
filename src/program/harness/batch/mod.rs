//! Many queries to one process, and what to do when that goes wrong.
//!
//! A process that ends well with one frame for each query has said all there is to say, once
//! `confirm` has seen that no answer slipped into another's place. Any other process has a *fault*,
//! and its output cannot name the query: buffers die with the process, and one line too many shifts
//! every later answer. So:
//!
//! 1. `search` runs the queries in ever smaller parts, to find the *culprits*: the queries that
//!    break a batch's output all by themselves. Each gets the verdict of its own process.
//! 2. The batch runs again without them, as one process. Short parts would hide state that leaks
//!    from one query to the next.
//! 3. If that has a fault and no culprit, `charge` gives the fault to the last query of the shortest
//!    start of the batch that repeats it.
//!
//! Every process writes its answers in one `ledger`, where a wrong answer is never taken back.
//!
//! Take the queries `a` to `f`, and a solver that prints nothing until it exits. It crashes on `b`,
//! gets the third answer of any process wrong, and crashes on the fifth query of any process.
//!
//! | Step | Process | Seen | Verdict |
//! |---|---|---|---|
//! | | `abcdef` | A crash | |
//! | 1 | `a`, `bc`, `b`, `c`, `d`, `ef` | `b` crashes alone | `b` is a culprit |
//! | 2 | `acdef` | A crash | |
//! | 1 | `a`, `c`, `d`, `ef` | All right, and no culprit | |
//! | 3 | `acdef`, `ac`, `acd`, `acde` | Only the first crashes | `f` crashes, and `d` is wrong |

mod charge;
mod confirm;
mod ledger;
mod one_query;
mod search;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use anyhow::Result;

use self::ledger::{Ledger, Slot};
pub(crate) use self::one_query::AnswersOneQuery;
use self::search::Searched;
use super::trial::Trial;
use super::{Harness, Mode, Outcome, Schedule};
use crate::Query;
use crate::judge::Verdict;

/// Takes the outcomes of consecutive queries, after the index of the first.
type Deliver<'a> = &'a mut dyn FnMut(usize, Vec<Outcome>);

impl Harness<'_> {
    /// Delivers each query's outcome once: the culprits' as they are found, and then the others.
    /// The run's first batch also shows whether the solver takes batches at all.
    pub(super) fn settle(
        &self,
        queries: &[Query],
        schedule: &Schedule,
        is_first: bool,
        deliver: Deliver,
    ) -> Result<()> {
        if let [query] = *queries {
            deliver(0, vec![self.alone(query, self.timeout)?]);
            return Ok(());
        }
        let mut trial = self.together(queries, self.timeout)?;
        if self.is_sound(&mut trial)? {
            deliver(0, trial.answers);
            return Ok(());
        }
        if is_first && schedule.mode == Mode::Batch {
            self.check_answers_many(&trial)?;
        }

        let mut ledger = Ledger::new(queries.len());
        let mut on_culprit = |slot: Slot, outcome: &Outcome| {
            deliver(slot.place, vec![outcome.clone()]);
            let ends_run = (schedule.stops_at_failure_of)(slot.query);
            if ends_run { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let others =
            self.investigate(Slot::each_of(queries), trial, &mut ledger, &mut on_culprit)?;
        for stretch in others.chunk_by(|slot, next| slot.place + 1 == next.place) {
            deliver(stretch[0].place, stretch.iter().map(|&slot| ledger.take(slot)).collect());
        }
        Ok(())
    }

    /// Takes the three steps for a `trial` of `batch` that went wrong. Gives the queries that are
    /// no culprits, whose outcomes are then in the ledger.
    fn investigate(
        &self,
        batch: Vec<Slot>,
        trial: Trial,
        ledger: &mut Ledger,
        on_culprit: search::OnCulprit,
    ) -> Result<Vec<Slot>> {
        let Searched { culprits, innocent, faulty_parts, waits, is_cut_short } =
            self.search(&batch, &trial, ledger, on_culprit)?;
        if culprits.is_empty() {
            faulty_parts.into_iter().try_for_each(|part| self.charge_part(part, ledger))?;
            self.charge_whole(&batch, trial, waits, ledger)?;
            return Ok(batch);
        }
        let others = self.judge_without_culprits(innocent, ledger, on_culprit)?;

        // The culprits must not hide a fault of another kind that happened only once.
        let stopped_at = batch[trial.answers.len().min(batch.len() - 1)];
        if let Some(fault) = &trial.fault
            && !is_cut_short
            && !is_explained(fault.verdict(), &culprits)
            && others.iter().all(|&slot| ledger[slot].verdict() != fault.verdict())
            && self.work_that_explains_timeout(&trial, waits)?.is_none()
        {
            let at = others.partition_point(|slot| slot.place < stopped_at.place);
            ledger.charge_by_guess(fault.clone(), &others, at);
        }
        Ok(others)
    }

    fn judge_without_culprits(
        &self,
        batch: Vec<Slot>,
        ledger: &mut Ledger,
        on_culprit: search::OnCulprit,
    ) -> Result<Vec<Slot>> {
        // The search has run a lone query already.
        if batch.len() < 2 {
            return Ok(batch);
        }
        let mut trial = self.together(&Slot::queries(&batch), self.timeout)?;
        if !self.is_sound(&mut trial)? {
            return self.investigate(batch, trial, ledger, on_culprit);
        }
        ledger.note_all(&batch, trial.answers);
        Ok(batch)
    }
}

/// Only a crash explains a crash, and only a hang a hang. With any other fault we lost count or
/// stopped reading, and so did not see how its culprit would have ended.
fn is_explained(fault: Verdict, culprits: &[Verdict]) -> bool {
    !matches!(fault, Verdict::Crash | Verdict::Timeout) || culprits.contains(&fault)
}
