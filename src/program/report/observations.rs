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
    /// A sanitizer's, on the smallest query. That is `None` if the process had several.
    warning: Option<(Option<Query>, Box<str>)>,
}

#[derive(Clone, Copy, Default)]
enum Outputs {
    #[default]
    None,
    /// One so far. That says nothing until a query other than `first` has it too.
    Same {
        hash: u32,
        is_blank: bool,
        first: Query,
        is_evident: bool,
    },
    Varied,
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
        // An error on stderr is a better explanation than any guess from the output.
        let hash = outcome.output_hash.filter(|_| !outcome.cause.kind.is_error());
        match (&mut self.outputs, hash) {
            (Outputs::None, Some(hash)) => {
                let is_blank = outcome.record.is_blank();
                self.outputs = Outputs::Same { hash, is_blank, first: query, is_evident: false };
            }
            (Outputs::Same { hash, first, is_evident, .. }, Some(new)) if *hash == new => {
                *is_evident |= *first != query;
            }
            _ => self.outputs = Outputs::Varied,
        }
        if let Some(warning) = &outcome.warning {
            let own = outcome.time().map(|_| query);
            if self.warning.as_ref().is_none_or(|(known, _)| own.map(size) < known.map(size)) {
                self.warning = Some((own, warning.clone()));
            }
        }
    }

    pub(super) fn ignores_input(&self) -> bool {
        matches!(self.outputs, Outputs::Same { is_evident: true, .. })
    }

    pub(super) fn of_failures(&self) -> Vec<String> {
        let sentence = match self.outputs {
            _ if !self.ignores_input() => return self.habits.sentences(),
            Outputs::Same { is_blank: true, .. } => {
                "It printed nothing for any query. A guess: a leftover freopen makes it read or \
                 write a file."
            }
            _ => {
                "It printed the same output for every query. A guess: its input is fixed, or a \
                 leftover freopen reads a file."
            }
        };
        vec![sentence.into()]
    }

    pub(super) fn warning(&self) -> Option<String> {
        let (query, warning) = self.warning.as_ref()?;
        let place = query.map_or("In a batch".into(), |query| format!("On {query}"));
        Some(format!("{place} a sanitizer warns \"{warning}\"."))
    }
}
