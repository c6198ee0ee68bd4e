//! Runs a batch that went wrong in ever smaller parts, to find its culprits.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::charge::{FaultyPart, Waits};
use super::ledger::{Ledger, Slot};
use crate::judge::Verdict;
use crate::program::harness::trial::Trial;
use crate::program::harness::{Harness, Outcome};

/// Takes a culprit and its outcome, and says whether to look for more.
pub(super) type OnCulprit<'a> = &'a mut dyn FnMut(Slot, &Outcome) -> ControlFlow<()>;

#[derive(Default)]
pub(super) struct Searched {
    /// The verdict of each.
    pub(super) culprits: Vec<Verdict>,
    /// The other queries that the search came to, in order.
    pub(super) innocent: Vec<Slot>,
    /// Those that went wrong before any culprit was found, each after its own parts.
    pub(super) faulty_parts: Vec<FaultyPart>,
    pub(super) waits: Waits,
    /// Whether it was told to look for no more culprits.
    pub(super) is_cut_short: bool,
}

struct Search<'a> {
    harness: &'a Harness<'a>,
    ledger: &'a mut Ledger,
    on_culprit: OnCulprit<'a>,
    /// The longest that a part which ended well kept us waiting.
    longest_wait: Duration,
    found: Searched,
}

impl Harness<'_> {
    /// Searches `batch`, which `trial` got wrong, and notes in the ledger what its parts answer.
    pub(super) fn search(
        &self,
        batch: &[Slot],
        trial: &Trial,
        ledger: &mut Ledger,
        on_culprit: OnCulprit,
    ) -> Result<Searched> {
        let (longest_wait, found) = Default::default();
        let mut search = Search { harness: self, ledger, on_culprit, longest_wait, found };
        let waits = search.split(batch, trial)?;
        Ok(Searched { waits, ..search.found })
    }
}

impl Search<'_> {
    /// Runs `slots`, which `trial` got wrong, in quarters and with the likeliest culprits apart.
    fn split(&mut self, slots: &[Slot], trial: &Trial) -> Result<Waits> {
        let len = slots.len();
        let mut cuts = vec![0, len / 4, len / 2, len * 3 / 4, len];
        cuts.extend(suspects(trial).map(|at| at.min(len - 1)).flat_map(|at| [at, at + 1]));
        cuts.sort_unstable();
        cuts.dedup();
        let (mut waits, earlier) = (Waits::default(), self.found.innocent.len());
        for cuts in cuts.windows(2) {
            if !self.found.is_cut_short {
                waits.add(self.run(&slots[cuts[0]..cuts[1]])?);
            }
        }

        // The trial's own answers are in their places up to the first culprit. If it miscounted
        // and has none, `charge` will find out how far they are.
        let pairs = slots.iter().zip(&self.found.innocent[earlier..]);
        let before_culprit = pairs.take_while(|(slot, it)| slot.place == it.place).count();
        if before_culprit < len {
            self.ledger.note_failures(slots, trial, before_culprit);
        } else if trial.fault_verdict() != Some(Verdict::Malformed) {
            self.ledger.note_failures(slots, trial, usize::MAX);
        }
        Ok(waits)
    }

    fn run(&mut self, slots: &[Slot]) -> Result<Waits> {
        if let [slot] = *slots {
            return self.run_alone(slot);
        }
        let mut trial = self.harness.together(&Slot::queries(slots), self.patience()?)?;
        if !self.harness.is_sound(&mut trial)? {
            let waits = self.split(slots, &trial)?;
            if self.found.culprits.is_empty() {
                self.found.faulty_parts.push(FaultyPart { slots: slots.into(), trial, waits });
            }
            return Ok(waits);
        }
        self.longest_wait = self.longest_wait.max(trial.longest_wait);
        // A query that prints only `DEBUG` looks like one malformed answer when it comes first.
        // Anywhere else that joins the answer before it. Run alone, it shows if it is a culprit.
        if trial.answers[0].verdict() == Verdict::Malformed {
            self.run_alone(slots[0])?;
            self.found.innocent.extend(&slots[1..]);
        } else {
            self.found.innocent.extend(slots);
        }
        self.ledger.note_all(slots, trial.answers);
        Ok(Waits::one(trial.longest_wait))
    }

    /// How long a part may keep us waiting. Where one query hangs, more usually do, and a whole
    /// timeout for each part that holds one would add up. So after the first hang a part gets four
    /// times the longest wait so far, such as 0.1 s in place of 2. If that is too short, the part is
    /// only split further: a query that runs alone always gets the whole timeout.
    fn patience(&self) -> Result<Duration> {
        let timeout = self.harness.timeout;
        if !self.found.culprits.contains(&Verdict::Timeout) {
            return Ok(timeout);
        }
        Ok((4 * self.longest_wait.max(self.harness.start_up()?)).clamp(timeout / 20, timeout))
    }

    fn run_alone(&mut self, slot: Slot) -> Result<Waits> {
        let outcome = self.harness.alone(slot.query, self.harness.timeout)?;
        let waits = Waits::one(outcome.time().unwrap_or_default());
        if outcome.breaks_a_batch() {
            self.found.culprits.push(outcome.verdict());
            self.found.is_cut_short = (self.on_culprit)(slot, &outcome).is_break();
        } else {
            self.found.innocent.push(slot);
            self.ledger.note(slot, outcome);
        }
        Ok(waits)
    }
}

/// The indices of the likeliest culprits. After 7 answers and a crash, that is the eighth query. If
/// the process ran on, it is the first with a wrong answer, and the last if that is wrong too.
fn suspects(trial: &Trial) -> impl Iterator<Item = usize> {
    let answers = &trial.answers;
    let went_on = matches!(trial.fault_verdict(), None | Some(Verdict::Malformed));
    let first = answers.iter().position(Outcome::failed).filter(|_| went_on);
    let last = answers.last().filter(|last| went_on && last.failed()).map(|_| answers.len() - 1);
    [first.unwrap_or(answers.len())].into_iter().chain(last)
}
