//! Splits one record into cells, as CSV does.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The reader takes a delimiter of one byte, so each separator is replaced by this one. No row
/// may hold it.
const DELIMITER: &str = "\0";

thread_local! {
    /// It is built on first use, since that takes longer than answering a query.
    static READER: RefCell<Reader> =
        RefCell::new(ReaderBuilder::new().delimiter(DELIMITER.as_bytes()[0]).build());
}

/// The text ends inside a quoted cell.
#[derive(Debug)]
pub(super) struct Unclosed;

/// What stands between two cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    /// One of these characters. Two in a row have an empty cell between them.
    Mark(&'static [char]),
    /// A run of ASCII whitespace.
    AsciiSpaces,
    /// A run of any whitespace.
    Spaces,
}

impl Separator {
    // East Asian keyboards type the full-width forms.
    pub(super) const SEMICOLONS: Self = Self::Mark(&[';', '；']);
    pub(super) const COMMAS: Self = Self::Mark(&[',', '，']);
    /// The cells of a Markdown table.
    pub(super) const BARS: Self = Self::Mark(&['|']);
    pub(super) const TAB: Self = Self::Mark(&['\t']);

    /// Each plain line has a separator of its own. A semicolon comes first, since a line that has
    /// one may also have decimal commas.
    pub(super) fn of_plain_line(line: &str) -> Self {
        let is_used = |separator: &Self| line.contains(|it| separator.matches(it));
        [Self::SEMICOLONS, Self::COMMAS].into_iter().find(is_used).unwrap_or(Self::Spaces)
    }

    pub(super) fn matches(self, char: char) -> bool {
        match self {
            Self::Mark(marks) => marks.contains(&char),
            Self::AsciiSpaces => char.is_ascii_whitespace(),
            Self::Spaces => char.is_whitespace(),
        }
    }

    /// The character that stands for this separator in a cell or a message.
    pub(super) fn example(self) -> char {
        if let Self::Mark(marks) = self { marks[0] } else { ' ' }
    }

    /// The text between separators, with no regard for quotation marks.
    pub(super) fn pieces(self, line: &str) -> impl Iterator<Item = &str> {
        let keeps_empty = matches!(self, Self::Mark(_));
        line.split(move |it| self.matches(it)).filter(move |it| keeps_empty || !it.is_empty())
    }

    /// The cells of `record`, trimmed and without their quotation marks.
    pub(super) fn split(self, record: &str) -> Result<Vec<String>, Unclosed> {
        let mut text = String::with_capacity(record.len() + 1);
        for (index, piece) in self.pieces(record).enumerate() {
            if index == 0 {
                text += piece;
                continue;
            }
            text += DELIMITER;
            // CSV only sees a quotation mark directly after the delimiter.
            text += piece.strip_prefix(' ').filter(|it| it.starts_with('"')).unwrap_or(piece);
        }
        if text.is_empty() {
            return Ok(Vec::new());
        }
        text.push('\n');
        READER.with_borrow_mut(|reader| self.read_cells(reader, text.as_bytes()))
    }

    fn read_cells(self, reader: &mut Reader, mut text: &[u8]) -> Result<Vec<String>, Unclosed> {
        let mut cells = Vec::new();
        let mut buffer = vec![0; text.len()];
        reader.reset();
        while !text.is_empty() {
            let (result, read, written) = reader.read_field(text, &mut buffer);
            if !matches!(result, ReadFieldResult::Field { .. }) {
                return Err(Unclosed);
            }
            let mut cell = String::from_utf8_lossy(&buffer[..written]);
            if cell.contains('\0') {
                cell = cell.replace(DELIMITER, &self.example().to_string()).into();
            }
            cells.push(cell.trim().to_owned());
            text = &text[read..];
        }
        Ok(cells)
    }
}

/// Whether `char` is a comma or a semicolon of either width, or a tab.
pub(super) fn is_mark(char: char) -> bool {
    [Separator::SEMICOLONS, Separator::COMMAS, Separator::TAB].iter().any(|it| it.matches(char))
}

/// Whether `char` separates cells in some file.
pub(super) fn is_separator(char: char) -> bool {
    is_mark(char) || char.is_whitespace()
}

/// `cells` without the empty ones at the end, which a spreadsheet adds to its shorter rows.
pub(super) fn filled(cells: &[String]) -> &[String] {
    let last = cells.iter().rposition(|cell| !cell.is_empty());
    last.map_or(&[], |last| &cells[..=last])
}

/// Whether each quotation mark of a record opens a cell, closes one, or is doubled inside one.
///
/// The CSV reader is lenient. In a record of several lines it would take `"five` and `"six`, each of
/// which lacks its end, for one cell, and the rows between them would vanish.
pub(super) fn is_well_quoted(record: &str) -> bool {
    let parts = Vec::from_iter(record.split('"'));
    let mut unquoted_parts = parts.iter().enumerate().step_by(2);
    unquoted_parts.all(|(index, part)| {
        let follows_cell = index == 0 || part.chars().next().is_none_or(is_separator);
        let precedes_cell =
            index + 1 == parts.len() || part.chars().last().is_none_or(is_separator);
        follows_cell && precedes_cell
    })
}
