//! A run's slips of format, and the verdicts that it would get without them.

use std::collections::BTreeMap;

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
    /// The same for only the outputs that have slips.
    once_mended: BTreeMap<Verdict, u64>,
}

impl Slips {
    pub(super) fn add(&mut self, query: Query, outcome: &Outcome) {
        let mending = outcome.cause.mending();
        self.counts[mending.map_or(outcome.verdict(), Mending::verdict) as usize] += 1;
        let Some(mending) = mending else { return };
        *self.once_mended.entry(mending.verdict()).or_default() += 1;
        for (&slip, instance) in &mending.slips {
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
        sentences.push(format!("With {these} mended, {}", self.what_remains()));
        sentences
    }

    /// As in `78 of those answers are right and 3 are not shortest`.
    fn what_remains(&self) -> String {
        let mut shares = Vec::new();
        for (&verdict, &count) in &self.once_mended {
            let of_those = if shares.is_empty() { " of those answers" } else { "" };
            let are = if count == 1 { "is" } else { "are" };
            let what = match verdict {
                Verdict::Accepted => "right",
                Verdict::NotShortest => "not shortest",
                _ => verdict.name(),
            };
            shares.push(format!("{count}{of_those} {are} {what}"));
        }
        match &shares[..] {
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {last}", others.join(", "))
            }
            _ => shares.concat(),
        }
    }
}
