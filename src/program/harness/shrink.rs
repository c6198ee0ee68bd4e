//! Looks for a smaller query that fails in the same way.
//!
//! It bisects on the larger pot, trying at each size a few queries that are hard in different ways,
//! and then on the smaller pot and on the target. A pot of 1 has bugs of its own, so it is tried only
//! once the larger pot is settled. The choices depend on nothing but the verdicts and their causes.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::Harness;
use crate::Query;
use crate::judge::Verdict;
use crate::judge::report::size;
use crate::judge::words::Kind;
use crate::program::outcome::Outcome;

/// What shrinking may spend on all the leads of a run together.
const BUDGET: Budget = Budget { processes: 180, time: Duration::from_secs(6) };
const LONGEST_PROBE: Duration = Duration::from_secs(2);
/// Hangs would use up the time in three probes, so they are sought with a short wait, and only the
/// last is confirmed with the real timeout.
const SHORT_PROBE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
struct Budget {
    processes: u32,
    time: Duration,
}

/// A failure to shrink.
pub(crate) struct Lead {
    pub(crate) query: Query,
    pub(crate) verdict: Verdict,
    pub(crate) kind: Kind,
    /// The verdict that it must get once its slips are mended, if that is the failure of interest.
    pub(crate) mended: Option<Verdict>,
}

impl Harness<'_> {
    /// For each lead, the smallest failure found below it. `observe` sees every other outcome too.
    pub(crate) fn shrink(
        &self,
        leads: &[Lead],
        observe: &mut dyn FnMut(Query, &Outcome),
    ) -> Result<Vec<Option<(Query, Outcome)>>> {
        let mut left = BUDGET;
        let mut found = Vec::new();
        for (lead, waiting) in leads.iter().zip((1..=leads.len() as u32).rev()) {
            let share = Budget { processes: left.processes / waiting, time: left.time / waiting };
            let (tried, best) = (BTreeSet::new(), None);
            let mut shrinker = Shrinker { harness: self, lead, left: share, tried, best, observe };
            found.push(shrinker.run()?);
            left.processes -= share.processes - shrinker.left.processes;
            left.time -= share.time - shrinker.left.time;
        }
        Ok(found)
    }
}

struct Shrinker<'a> {
    harness: &'a Harness<'a>,
    lead: &'a Lead,
    left: Budget,
    tried: BTreeSet<Query>,
    best: Option<(Query, Outcome)>,
    observe: &'a mut dyn FnMut(Query, &Outcome),
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<Option<(Query, Outcome)>> {
        let (timeout, seeks_hang) = (self.harness.timeout, self.lead.verdict == Verdict::Timeout);
        if seeks_hang && timeout > BUDGET.time / 2 {
            return Ok(None);
        }
        self.bisect(|[a, b, _]| a.max(b), hard_queries)?;
        let [a, b, c] = self.numbers();
        for [x, y, target] in hard_queries([a, b, c], a.max(b)) {
            self.improves([x.min(y), x.max(y), target])?;
        }
        self.bisect(|[a, b, _]| a.min(b), with_smaller_pot)?;
        self.bisect(|[.., c]| c, |[a, b, _], c| vec![[a, b, c]])?;
        Ok(match self.best.take() {
            Some((query, _)) if seeks_hang && timeout > SHORT_PROBE => {
                let outcome = self.harness.alone(query, timeout)?;
                (self.observe)(query, &outcome);
                self.matches(&outcome).then_some((query, outcome))
            }
            best => best,
        })
    }

    /// Lowers `measure` for as long as one of the `candidates` at the lower value fails.
    fn bisect(
        &mut self,
        measure: fn([u32; 3]) -> u32,
        candidates: fn([u32; 3], u32) -> Vec<[u32; 3]>,
    ) -> Result<()> {
        let mut low = 1;
        while let high = measure(self.numbers())
            && low < high
        {
            // The geometric mean comes down from billions without a huge probe.
            let middle = (u64::from(low) * u64::from(high)).isqrt() as u32;
            let mut is_lowered = false;
            for numbers in candidates(self.numbers(), middle) {
                is_lowered = is_lowered || self.improves(numbers)?;
            }
            if !is_lowered {
                low = middle + 1;
            }
        }
        Ok(())
    }

    /// Runs a query if it is valid, smaller and new, and keeps it if it fails as the lead does.
    fn improves(&mut self, [a, b, c]: [u32; 3]) -> Result<bool> {
        let is_useful = |it: &Query| {
            self.harness.problem.is_valid_target(*it) && size(*it) < size(self.smallest())
        };
        let Some(query) = Query::new(a, b, c).ok().filter(is_useful) else { return Ok(false) };
        if self.left.processes == 0 || self.left.time.is_zero() || !self.tried.insert(query) {
            return Ok(false);
        }
        let seeks_hang = self.lead.verdict == Verdict::Timeout;
        let patience =
            self.harness.timeout.min(if seeks_hang { SHORT_PROBE } else { LONGEST_PROBE });
        let outcome = self.harness.alone(query, patience)?;
        self.left.processes -= 1;
        self.left.time = self.left.time.saturating_sub(outcome.time().unwrap_or_default());
        if outcome.verdict() != Verdict::Timeout || patience == self.harness.timeout {
            (self.observe)(query, &outcome);
        }
        let matches = self.matches(&outcome);
        if matches {
            self.best = Some((query, outcome));
        }
        Ok(matches)
    }

    fn matches(&self, outcome: &Outcome) -> bool {
        let mended = outcome.cause.mending().map(|mending| mending.verdict());
        outcome.verdict() == self.lead.verdict
            && outcome.cause.kind == self.lead.kind
            && (self.lead.mended.is_none() || mended == self.lead.mended)
    }

    fn smallest(&self) -> Query {
        self.best.as_ref().map_or(self.lead.query, |best| best.0)
    }

    fn numbers(&self) -> [u32; 3] {
        [self.smallest().a(), self.smallest().b(), self.smallest().c()]
    }
}

fn with_smaller_pot([a, b, c]: [u32; 3], pot: u32) -> Vec<[u32; 3]> {
    (a <= b).then_some([pot, b, c]).into_iter().chain((a >= b).then_some([a, pot, c])).collect()
}

/// Queries whose larger pot is `pot`, on the same side as in `failing`: two that resemble that,
/// those that fill the pot, visit every level and take the most steps, and an impossible one.
fn hard_queries(failing @ [a, b, _]: [u32; 3], pot: u32) -> Vec<[u32; 3]> {
    let scale = |it| (u64::from(it) * u64::from(pot)).div_ceil(a.max(b).into()) as u32;
    let mut queries = vec![failing.map(scale), failing.map(|it| it.min(pot))];
    for [other, target] in [[2, pot], [2, pot / 2 + 1], [pot - 1, pot / 2], [pot, pot - 1]] {
        queries.push(if a > b { [pot, other, target] } else { [other, pot, target] });
    }
    let least = a.min(b).min(pot).min(2);
    queries.into_iter().map(|[a, b, c]| [a.clamp(least, pot), b.clamp(least, pot), c]).collect()
}

#[cfg(test)]
mod tests;
