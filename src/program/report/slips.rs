//! A run's slips of format, and the verdicts that it would get without them.

use std::collections::BTreeMap;

use crate::Query;
use crate::judge::Verdict;
use crate::judge::forgiving::{Meaning, Mending, Slip, Sort};
use crate::judge::record::Record;
use crate::judge::report::Tally;
use crate::judge::words::habits::Habits;
use crate::program::outcome::Outcome;
use crate::text::counted;

const LEAST_MADE_RIGHT: u64 = 3;

/// The run, with some of its outputs taken as they were meant.
#[derive(Default)]
pub(super) struct Mended {
    slips: Tally<Sort, Slip>,
    counts: [u64; Verdict::ALL.len()],
}

/// The run is counted both ways, since only its end shows whether to believe the guesses at words.
#[derive(Default)]
pub(super) struct Slips {
    without_guesses: Mended,
    with_guesses: Mended,
    /// The first word that was taken for each meaning.
    guesses: BTreeMap<Meaning, String>,
    has_contradiction: bool,
    /// Whether some query that has a solution got it, with the guesses if need be.
    solves_any: bool,
}

impl Slips {
    pub(super) fn add(&mut self, query: Query, outcome: &Outcome) {
        let mending = outcome.cause.mending();
        self.without_guesses.add(query, outcome, mending.filter(|it| it.guesses.is_empty()));
        self.with_guesses.add(query, outcome, mending);
        self.solves_any |= matches!(outcome.record, Record::Accepted(Some(_)))
            || mending.is_some_and(|it| matches!(it.meant, Ok(Some(_))));
        for (meaning, word) in mending.iter().flat_map(|it| &it.guesses) {
            self.guesses.entry(*meaning).or_insert_with(|| word.clone());
            let contradicts = |(other, known)| (other == meaning) != (known == word);
            self.has_contradiction |= self.guesses.iter().any(contradicts);
        }
    }

    /// The one rule for guesses. They are believed if each word always has one meaning, the solver
    /// has no other word for that, they make several answers right, and it does solve something.
    ///
    /// So `keine Loesung` is "impossible" in a solver that never prints `impossible`. `Error` is not
    /// in one that does, or in one that prints nothing else.
    pub(super) fn believes_guesses(&self, habits: &Habits) -> bool {
        let [before, after] =
            [&self.without_guesses, &self.with_guesses].map(|it| it.count(Verdict::Accepted));
        !self.has_contradiction
            && !self.guesses.keys().any(|&meaning| habits.has_known_word_for(meaning))
            && after - before >= LEAST_MADE_RIGHT
            && self.solves_any
    }

    pub(super) fn mended(&self, with_guesses: bool) -> &Mended {
        if with_guesses { &self.with_guesses } else { &self.without_guesses }
    }
}

impl Mended {
    fn add(&mut self, query: Query, outcome: &Outcome, mending: Option<&Mending>) {
        self.counts[mending.map_or(outcome.verdict(), Mending::verdict) as usize] += 1;
        for slip in mending.iter().flat_map(|it| &it.slips) {
            self.slips.add(slip.sort, query, slip);
        }
    }

    pub(super) fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// One for each sort of slip, and then one on what would remain. None if there is no slip.
    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.slips.0.values().map(|class| {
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
