//! What a run shows as a whole, beyond its counts.

use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::report::size;
use crate::judge::words::habits::Habits;
use crate::program::outcome::Outcome;

#[derive(Default)]
pub(super) struct Observations {
    pub(super) habits: Habits,
    outputs: Outputs,
    /// The warning on the smallest query. One from a batch comes before any of those.
    warning: Option<Warning>,
}

/// What a sanitizer said without ending the process.
struct Warning {
    /// It is `None` if the process had several queries.
    query: Option<Query>,
    text: Box<str>,
}

/// Whether the solver's output depends on the query at all.
#[derive(Clone, Copy, Default)]
enum Outputs {
    #[default]
    NoneYet,
    /// Only one query has been seen, perhaps several times. That says nothing yet.
    OfOneQuery(Query, Fingerprint),
    /// Several queries have been seen, and they all have this output.
    AllAlike(Fingerprint),
    Varied,
}

#[derive(Clone, Copy)]
struct Fingerprint {
    hash: u32,
    is_blank: bool,
}

impl Outputs {
    fn with(self, query: Query, new: Fingerprint) -> Self {
        match self {
            Self::NoneYet => Self::OfOneQuery(query, new),
            Self::OfOneQuery(first, old) if old.hash == new.hash && first == query => self,
            Self::OfOneQuery(_, old) | Self::AllAlike(old) if old.hash == new.hash => {
                Self::AllAlike(old)
            }
            _ => Self::Varied,
        }
    }
}

impl Observations {
    pub(super) fn new(problem: Problem) -> Self {
        Self { habits: Habits::new(problem), ..Self::default() }
    }

    pub(super) fn add(&mut self, query: Query, outcome: &Outcome) {
        if !outcome.record.is_unfinished() {
            self.habits.add(query, &outcome.record, &outcome.cause);
        } else if outcome.output_hash.is_some() {
            self.habits.add_unread();
        }

        self.outputs = match outcome.output_hash {
            // An error on stderr is a better explanation than any guess from the output.
            Some(hash) if !outcome.cause.kind.is_error() => {
                self.outputs.with(query, Fingerprint { hash, is_blank: outcome.record.is_blank() })
            }
            _ => Outputs::Varied,
        };

        if let Some(text) = &outcome.warning {
            let query = outcome.had_own_process().then_some(query);
            if self.warning.as_ref().is_none_or(|known| query.map(size) < known.query.map(size)) {
                self.warning = Some(Warning { query, text: text.clone() });
            }
        }
    }

    pub(super) fn ignores_input(&self) -> bool {
        matches!(self.outputs, Outputs::AllAlike(_))
    }

    /// The sentences that bear on the run's failures.
    pub(super) fn of_failures(&self) -> Vec<String> {
        let Outputs::AllAlike(output) = self.outputs else { return self.habits.sentences() };
        let sentence = if output.is_blank {
            "It printed nothing for any query. A guess: a leftover freopen makes it read or write a file."
        } else {
            "It printed the same output for every query. A guess: its input is fixed, or a leftover \
             freopen reads a file."
        };
        vec![sentence.into()]
    }

    pub(super) fn warning(&self) -> Option<String> {
        let Warning { query, text } = self.warning.as_ref()?;
        let place = query.map_or("In a batch".into(), |query| format!("On {query}"));
        Some(format!("{place} a sanitizer warns \"{text}\"."))
    }
}
