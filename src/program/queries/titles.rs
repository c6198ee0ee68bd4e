//! Lines of words at the top of a file. They are titles if a header follows, and errors if not.

use super::cells::is_separator;
use super::{BadLine, parse_number};

const MAX_TITLES: u32 = 20;

#[derive(Default)]
pub(super) struct Titles {
    count: u32,
    /// The error to report if no header follows.
    suspect: Option<BadLine>,
}

impl Titles {
    pub(super) fn allow_none(&mut self) {
        self.count = MAX_TITLES;
    }

    pub(super) fn has_room(&self) -> bool {
        self.count < MAX_TITLES
    }

    pub(super) fn add(&mut self, line: BadLine) {
        self.count += 1;
        self.suspect.get_or_insert(line);
    }

    /// Takes the lines so far for titles, since a header has followed them.
    pub(super) fn accept(&mut self) {
        self.suspect = None;
    }

    /// Fails if any line still waits for a header.
    pub(super) fn check_none_waits(&mut self) -> Result<(), BadLine> {
        self.suspect.take().map_or(Ok(()), Err)
    }
}

/// Whether a line is too far from a query to be a mistyped one. `Week 1` is, and `3 5 x` is not.
pub(super) fn is_mostly_words(line: &str) -> bool {
    let words = line.split(|it| is_separator(it) || it == '"').filter(|word| !word.is_empty());
    let is_number = Vec::from_iter(words.map(|word| parse_number(word).is_ok()));
    let numbers = is_number.iter().filter(|&&it| it).count();
    2 * numbers <= is_number.len() && !is_number.starts_with(&[true, true])
}
