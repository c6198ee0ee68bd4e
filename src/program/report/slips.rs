//! A run's slips of format, and the verdicts that it would get without them.

use crate::Query;
use crate::judge::Verdict;
use crate::judge::forgiving::{Mending, Slip};
use crate::judge::report::Tally;
use crate::program::outcome::Outcome;
use crate::text::counted;

#[derive(Default)]
pub(super) struct Slips {
    sentences: Tally<Slip, String>,
    /// Of each verdict, with every output taken as it was meant.
    counts: [u64; Verdict::ALL.len()],
}

impl Slips {
    pub(super) fn add(&mut self, query: Query, outcome: &Outcome) {
        let mending = outcome.cause.mending();
        self.counts[mending.map_or(outcome.verdict(), Mending::verdict) as usize] += 1;
        for (&slip, instance) in mending.iter().flat_map(|it| &it.slips) {
            self.sentences.add(slip, query, &instance.sentence);
        }
    }

    pub(super) fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// One for each slip, and then one on what would remain. None if there is no slip.
    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.sentences.0.values().map(|class| {
            let outputs = counted(class.count, "output");
            format!("On {} ({outputs} in all), {}", class.smallest, class.detail)
        }));
        let these = match sentences.len() {
            0 => return sentences,
            1 => "this",
            _ => "these",
        };
        let share = |verdict| {
            let count = self.count(verdict);
            let are = if count == 1 { "is" } else { "are" };
            match verdict {
                Verdict::Accepted => Some(format!("{} {are} right", counted(count, "answer"))),
                _ if count == 0 => None,
                Verdict::Malformed => Some(format!("{count} cannot be read")),
                Verdict::NotShortest => Some(format!("{count} {are} not shortest")),
                // The slip may be the cause, as when debug lines take the time or the space.
                Verdict::Timeout | Verdict::OutputLimit => {
                    Some(format!("{count} {are} unknown ({verdict})"))
                }
                _ => Some(format!("{count} {are} {verdict}")),
            }
        };
        let shares = Vec::from_iter(Verdict::ALL.into_iter().filter_map(share));
        let remains = match &shares[..] {
            [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
            _ => shares.concat(),
        };
        sentences.push(format!("With {these} mended, {remains}"));
        sentences
    }
}
