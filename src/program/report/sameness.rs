//! Notices a solver whose output does not depend on its input.

use crate::Query;
use crate::program::outcome::Outcome;

#[derive(Clone, Copy, Default)]
pub(super) enum Sameness {
    #[default]
    NoQuery,
    /// One output so far. That says nothing until a query other than `first` has it too.
    Same {
        hash: u32,
        is_blank: bool,
        first: Query,
        is_evident: bool,
    },
    Varied,
}

impl Sameness {
    pub(super) fn add(&mut self, query: Query, outcome: &Outcome) {
        match (&mut *self, outcome.output_hash) {
            (Self::NoQuery, Some(hash)) => {
                let is_blank = outcome.record.is_blank();
                *self = Self::Same { hash, is_blank, first: query, is_evident: false };
            }
            (Self::Same { hash, first, is_evident, .. }, Some(new)) if *hash == new => {
                *is_evident |= *first != query;
            }
            _ => *self = Self::Varied,
        }
    }

    pub(super) fn sentence(self) -> Option<&'static str> {
        match self {
            Self::Same { is_evident: true, is_blank: true, .. } => Some(
                "It printed nothing for any query. A guess: a leftover freopen makes it read or \
                 write a file.",
            ),
            Self::Same { is_evident: true, .. } => Some(
                "It printed the same output for every query. A guess: its input is fixed, or a \
                 leftover freopen reads a file.",
            ),
            _ => None,
        }
    }
}
