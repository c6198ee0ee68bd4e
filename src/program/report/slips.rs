//! A run's slips of format, and the verdicts that it would get without them.

use super::Case;
use crate::judge::Verdict;
use crate::judge::reading::{Slip, Sort};
use crate::judge::tally::Tally;
use crate::text::counted;

/// The run, with some of its outputs taken as they were meant.
pub(super) struct Mended {
    slips: Tally<Sort, Slip>,
    counts: [u64; Verdict::ALL.len()],
}

/// Words that we do not know may be the solver's own for "impossible", or an error message. Only
/// the whole run can tell, so it is counted both ways.
pub(super) struct Slips {
    without_guesses: Mended,
    with_guesses: Mended,
    guessed_word: Option<String>,
    has_other_words: bool,
    /// Whether the word was printed where it would be wrong, and where it would be right.
    was_printed_where: [bool; 2],
    /// Whether some query with a solution got a right answer with no guess, and some without one.
    is_right_where: [bool; 2],
}

impl Slips {
    pub(super) fn new() -> Self {
        let empty = || Mended { slips: Tally::new(), counts: Default::default() };
        Self {
            without_guesses: empty(),
            with_guesses: empty(),
            guessed_word: None,
            has_other_words: false,
            was_printed_where: [false; 2],
            is_right_where: [false; 2],
        }
    }

    pub(super) fn add(&mut self, case: &Case) {
        let mending = case.outcome.cause.mending();
        let guess = mending.and_then(|it| Some((it.guessed_word.as_ref()?, it.verdict)));
        let sure = mending.filter(|_| guess.is_none());
        for (mended, mending) in
            [(&mut self.without_guesses, sure), (&mut self.with_guesses, mending)]
        {
            mended.counts[mending.map_or(case.outcome.verdict(), |it| it.verdict) as usize] += 1;
            for slip in mending.iter().flat_map(|it| &it.slips) {
                mended.slips.add(slip.sort, case.query, slip);
            }
        }
        if let Some((word, verdict)) = guess {
            self.has_other_words |= self.guessed_word.get_or_insert_with(|| word.clone()) != word;
            self.was_printed_where[usize::from(verdict == Verdict::Accepted)] = true;
        } else if self.is_right_where != [true; 2]
            && sure.map_or(case.outcome.verdict(), |it| it.verdict) == Verdict::Accepted
        {
            self.is_right_where[usize::from(crate::solve(case.query).is_none())] = true;
        }
    }

    pub(super) fn trusts_guesses(&self) -> bool {
        let [wrongly, rightly] = self.was_printed_where;
        let [solves_some, has_the_right_word] = self.is_right_where;
        rightly && !self.has_other_words && !has_the_right_word && (!wrongly || solves_some)
    }

    pub(super) fn mended(&self) -> &Mended {
        if self.trusts_guesses() { &self.with_guesses } else { &self.without_guesses }
    }
}

impl Mended {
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
                Verdict::NotShortest => Some(format!("{count} {are} not shortest")),
                _ => Some(format!("{count} {are} {verdict}")),
            }
        };
        let shares = Vec::from_iter(Verdict::ALL.into_iter().filter_map(share));
        sentences.push(match &shares[..] {
            [first @ .., last] if !first.is_empty() => {
                format!("With {these} mended, {} and {last}", first.join(", "))
            }
            _ => format!("With {these} mended, every answer is right"),
        });
        sentences
    }
}
