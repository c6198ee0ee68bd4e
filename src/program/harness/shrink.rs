//! Looks for a smaller query that fails in the same way.
//!
//! It bisects on the larger pot first, and tries at each size a few queries that are hard in different
//! ways. Then it bisects on the smaller pot, and then on the target. A pot of 1 has bugs of its own, so
//! it is tried only once the larger pot is settled. The choices depend on nothing but the verdicts and their causes.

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
/// Hangs would use up the time in three probes, so they are sought with a short wait. Only the last
/// one found is confirmed with the real timeout.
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
    /// Gives for each lead the smallest failure found below it. `observe` sees the outcome of each query
    /// that is tried.
    pub(crate) fn shrink(
        &self,
        leads: &[Lead],
        observe: &mut dyn FnMut(Query, &Outcome),
    ) -> Result<Vec<Option<(Query, Outcome)>>> {
        let mut left = BUDGET;
        let mut found = Vec::new();
        for (index, lead) in leads.iter().enumerate() {
            // What one lead does not spend is shared among those after it.
            let waiting = (leads.len() - index) as u32;
            let share = Budget { processes: left.processes / waiting, time: left.time / waiting };
            let mut shrinker = Shrinker {
                harness: self,
                lead,
                left: share,
                tried: BTreeSet::new(),
                best: None,
                observe,
            };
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
        let timeout = self.harness.timeout;
        // A hang has to be confirmed with the whole timeout, and the budget may have no room for that.
        if self.seeks_hang() && timeout > BUDGET.time / 2 {
            return Ok(None);
        }

        self.bisect(|[a, b, _]| a.max(b), hard_queries)?;
        // Of two queries with the same pots, the one whose A is the smaller pot is the smaller query.
        let [a, b, c] = self.numbers();
        for [x, y, target] in hard_queries([a, b, c], a.max(b)) {
            self.improves([x.min(y), x.max(y), target])?;
        }
        self.bisect(|[a, b, _]| a.min(b), with_smaller_pot)?;
        self.bisect(|[.., c]| c, |[a, b, _], c| vec![[a, b, c]])?;

        match self.best.take() {
            Some((query, _)) if self.seeks_hang() && timeout > SHORT_PROBE => {
                let outcome = self.harness.alone(query, timeout)?;
                (self.observe)(query, &outcome);
                Ok(self.matches(&outcome).then_some((query, outcome)))
            }
            best => Ok(best),
        }
    }

    fn seeks_hang(&self) -> bool {
        self.lead.verdict == Verdict::Timeout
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
        if self.left.processes == 0 || self.left.time.is_zero() {
            return Ok(false);
        }
        let is_new = self.tried.insert(query);
        if !is_new {
            return Ok(false);
        }
        let longest = if self.seeks_hang() { SHORT_PROBE } else { LONGEST_PROBE };
        let allowed = self.harness.timeout.min(longest);
        let outcome = self.harness.alone(query, allowed)?;
        self.left.processes -= 1;
        self.left.time = self.left.time.saturating_sub(outcome.time().unwrap_or_default());
        // A query that was stopped before the real timeout has no verdict yet.
        if outcome.verdict() != Verdict::Timeout || allowed == self.harness.timeout {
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

/// The query with its smaller pot set to `pot`. If its pots are equal there are two such queries.
fn with_smaller_pot([a, b, c]: [u32; 3], pot: u32) -> Vec<[u32; 3]> {
    let mut queries = Vec::new();
    if a <= b {
        queries.push([pot, b, c]);
    }
    if a >= b {
        queries.push([a, pot, c]);
    }
    queries
}

/// Queries whose larger pot is `pot`, and is on the same side as in `failing`.
fn hard_queries(failing @ [a, b, _]: [u32; 3], pot: u32) -> Vec<[u32; 3]> {
    let scale = |number| (u64::from(number) * u64::from(pot)).div_ceil(a.max(b).into()) as u32;
    let scaled = failing.map(scale);
    let capped = failing.map(|number| number.min(pot));

    let beside = |other, target| if a > b { [pot, other, target] } else { [other, pot, target] };
    let fills_the_pot = beside(2, pot);
    let visits_every_level = beside(2, pot / 2 + 1);
    let takes_most_steps = beside(pot - 1, pot / 2);
    let impossible = beside(pot, pot - 1);

    let least = a.min(b).min(pot).min(2);
    let within_bounds = |[a, b, c]: [u32; 3]| [a.clamp(least, pot), b.clamp(least, pot), c];
    let queries = [scaled, capped, fills_the_pot, visits_every_level, takes_most_steps, impossible];
    queries.map(within_bounds).into()
}

#[cfg(test)]
mod tests;
