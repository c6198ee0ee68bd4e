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
    /// How many queries would get each verdict, if every output were taken as it was meant.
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

    /// There is a sentence for each slip, and then one on what would remain without them.
    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for class in self.sentences.0.values() {
            let outputs = counted(class.count, "output");
            sentences.push(format!("On {} ({outputs} in all), {}", class.smallest, class.detail));
        }
        let these = match sentences.len() {
            0 => return sentences,
            1 => "this",
            _ => "these",
        };
        let shares = Vec::from_iter(Verdict::ALL.into_iter().filter_map(|it| self.share(it)));
        let remains = match &shares[..] {
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {last}", others.join(", "))
            }
            _ => shares.concat(),
        };
        sentences.push(format!("With {these} mended, {remains}"));
        sentences
    }

    /// Says how many outputs would get this verdict, as in `3 are not shortest`.
    fn share(&self, verdict: Verdict) -> Option<String> {
        let count = self.count(verdict);
        let are = if count == 1 { "is" } else { "are" };
        Some(match verdict {
            Verdict::Accepted => format!("{} {are} right", counted(count, "answer")),
            _ if count == 0 => return None,
            Verdict::Malformed => format!("{count} cannot be read"),
            Verdict::NotShortest => format!("{count} {are} not shortest"),
            // The slip may be the cause, as when debug lines take the time or the space.
            Verdict::Timeout | Verdict::OutputLimit => format!("{count} {are} unknown ({verdict})"),
            _ => format!("{count} {are} {verdict}"),
        })
    }
}
