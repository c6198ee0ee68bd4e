//! Lines of words at the top of a file. They are titles if a header follows, and errors if not.

use super::cells::{Separator, is_separator};
use super::table::{Header, QUERY_NAMES};
use super::{BadLine, parse_number};

const MAX_TITLES: u32 = 20;

#[derive(Default)]
pub(super) struct Titles {
    count: u32,
    /// The line that is most like a header. It is the one to report if no header follows.
    suspect: Option<(Likeness, BadLine)>,
}

/// How much a line is like a header, from least to most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    /// It has numbers as a row does, as in `Ada,3,5,x`.
    Row,
    /// It has too few cells, as in `My pots`.
    Title,
    /// It has enough cells, as in `x,y,z`.
    Cells,
    /// Most of its cells end in one of the names, as in `Pot A,Pot B,Target`.
    SomeNames,
    /// It has all three names, as in `a,b,c,c`.
    AllNames,
}

impl Likeness {
    fn of(line: &str) -> Self {
        let line = line.to_lowercase();
        let separator = match Separator::of_plain_line(&line) {
            Separator::Spaces if line.trim().contains('\t') => Separator::TAB,
            separator => separator,
        };
        let cells = separator.pieces(&line).map(|cell| cell.trim().trim_matches('"'));
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let is_number = |cell: &&str| parse_number(cell).is_ok();
        let has_numbers = cells.first().is_some_and(is_number)
            || cells.windows(2).any(|pair| pair.iter().all(is_number));
        let last_words = cells.iter().filter_map(|cell| cell.rsplit([' ', '_']).next());
        let names = last_words.filter(|word| QUERY_NAMES.contains(word)).count();

        if Header::parse(&line).is_some() {
            Self::AllNames
        } else if has_numbers {
            Self::Row
        } else if names >= 2 && 2 * names > cells.len() {
            Self::SomeNames
        } else if cells.len() >= QUERY_NAMES.len() {
            Self::Cells
        } else {
            Self::Title
        }
    }
}

impl Titles {
    pub(super) fn allow_none(&mut self) {
        self.count = MAX_TITLES;
    }

    pub(super) fn has_room(&self) -> bool {
        self.count < MAX_TITLES
    }

    /// Adds a line, which reads `text`.
    pub(super) fn add(&mut self, text: &str, line: BadLine) {
        self.count += 1;
        let likeness = Likeness::of(text);
        // Of two lines that are alike, the header is the lower, but the first bad row is the upper.
        let is_likelier = |(old, _): &(Likeness, _)| likeness >= *old && likeness != Likeness::Row;
        if self.suspect.as_ref().is_none_or(is_likelier) {
            self.suspect = Some((likeness, line));
        }
    }

    /// Takes the lines so far for titles, since a header has followed them.
    pub(super) fn accept(&mut self) {
        self.suspect = None;
    }

    /// Fails if any line still waits for a header.
    pub(super) fn check_none_waits(&mut self) -> Result<(), BadLine> {
        self.suspect.take().map_or(Ok(()), |(_, line)| Err(line))
    }
}

/// Whether a line is too far from a query to be a mistyped one. `Week 1` is, and `3 5 x` is not.
pub(super) fn is_mostly_words(line: &str) -> bool {
    let words = line.split(|it| is_separator(it) || it == '"').filter(|word| !word.is_empty());
    let is_number = Vec::from_iter(words.map(|word| parse_number(word).is_ok()));
    let numbers = is_number.iter().filter(|&&it| it).count();
    2 * numbers <= is_number.len() && !is_number.starts_with(&[true, true])
}
