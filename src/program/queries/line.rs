//! Says which kind of line a record is. Each kind is read by a module of its own: `plain`, `table`
//! or `comment`.

use super::cells::{Unclosed, filled};
use super::comment::{self, Comment};
use super::table::Header;
use super::titles::is_mostly_words;
use super::{plain, stray_quotes};
use crate::text::quote;
use crate::{Levels, Query};

const NO_HEADER: &str = "is not three numbers, and a header must name the columns a, b and c";
const COMMENT_OR_ROW: &str = "this may be a comment, or a row whose first cell starts with #. For \
    a comment, put a space after the #; for a row, put that cell in quotation marks";
const REORDERS_BELOW_DATA: &str = "this comment names the columns in another order than the data \
    above it has; move it and its rows to a file of their own, or remove it";

/// What the lines above a record have settled.
pub(super) struct Place<'a> {
    pub(super) header: Option<&'a Header>,
    pub(super) stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    /// There have been only titles and comments so far. A comment may have given a header.
    #[default]
    Top,
    /// There has been a row of column names, but no query yet.
    BelowHeader,
    Data,
}

pub(super) enum Line {
    /// A blank line, a comment, or a row that a table skips.
    Nothing,
    Header(Header),
    /// A comment that names the columns.
    Legend(Header),
    Query(Query, Levels),
    /// The record ends inside a quoted cell.
    Unclosed,
    /// A line that could be a title, and what is wrong with it if it is not.
    Words(String),
    Bad(String),
}

/// A record that is more than a comment.
struct Row<'a> {
    /// The text before any comment.
    data: &'a str,
    comment: &'a str,
    /// The cells of `data`, without the empty ones at the end.
    cells: &'a [String],
}

impl Place<'_> {
    fn is_at_top(&self) -> bool {
        self.stage == Stage::Top
    }

    fn header_or_plain(&self) -> &Header {
        self.header.unwrap_or(&Header::PLAIN)
    }

    fn table(&self) -> Option<&Header> {
        self.header.filter(|header| header.is_table())
    }

    pub(super) fn classify(&self, record: &[u8]) -> Line {
        // Joined files hold byte-order marks, and East Asian keyboards type a full-width `#`.
        let text = String::from_utf8_lossy(record).replace('\u{feff}', "").replace('＃', "#");
        let line = self.classify_text(&text);
        if text.contains('\n') && self.swallows_rows(&text, &line) {
            return Line::Bad(stray_quotes::SWALLOWS_ROWS.into());
        }
        line
    }

    /// Whether reading several lines of `text` as the one `line` would lose a query.
    fn swallows_rows(&self, text: &str, line: &Line) -> bool {
        let header = if let Line::Header(new) = line { new } else { self.header_or_plain() };
        let queries_kept = match line {
            // A record that is reported as bad loses no query in silence.
            Line::Query(..) | Line::Bad(_) | Line::Unclosed => 1,
            Line::Words(_) if !self.is_at_top() => 1,
            Line::Words(_) | Line::Nothing | Line::Header(_) | Line::Legend(_) => 0,
        };
        stray_quotes::count_queries(text, header) > queries_kept
    }

    fn classify_text(&self, text: &str) -> Line {
        let table = self.table();
        let data_len = comment::find(text, table).unwrap_or(text.len());
        let (data, comment) = text.split_at(data_len);
        if data.contains('\0') {
            return Line::Bad("it holds NUL bytes; save the file as UTF-8 text".into());
        }
        if comment.contains('\n') {
            return Line::Bad("a comment cannot go on in the next line".into());
        }
        if data.trim().is_empty() && table.is_some_and(|it| comment::may_be_row(comment, it)) {
            return Line::Bad(COMMENT_OR_ROW.into());
        }
        let separator = self.header_or_plain().separator_of(data);
        let cells = match separator.split(data) {
            Ok(cells) => cells,
            Err(Unclosed) => return Line::Unclosed,
        };
        if table.is_some_and(|table| stray_quotes::joins_cells(data, cells.len(), table)) {
            return Line::Bad(stray_quotes::JOINS_CELLS.into());
        }
        match filled(&cells) {
            [] => self.classify_comment(comment),
            // A spreadsheet quotes a comment that has a comma in it.
            [cell] if cell.starts_with('#') => self.classify_comment(cell),
            cells => self.classify_row(&Row { data, comment, cells }),
        }
    }

    fn classify_comment(&self, comment: &str) -> Line {
        let reorders = |named: &Header| !named.has_order_of(self.header_or_plain());
        match Comment::parse(comment) {
            Comment::Header(header) if self.is_at_top() || self.table().is_some() => {
                Line::Header(header)
            }
            Comment::Legend(header) if self.is_at_top() => Line::Legend(header),
            Comment::Header(header) | Comment::Legend(header)
                if self.stage == Stage::Data && reorders(&header) =>
            {
                Line::Bad(REORDERS_BELOW_DATA.into())
            }
            // Any header settles what such a comment means.
            Comment::MaybeLegend { header, names }
                if self.header.is_none() && reorders(&header) =>
            {
                let if_it_does = if self.is_at_top() {
                    format!("write \"# columns: {names}\"")
                } else {
                    "move it and its rows to a file of their own".into()
                };
                Line::Words(format!(
                    "this comment may or may not name the columns. If it does, {if_it_does}; if \
                     not, add the line \"# columns: a b c\" at the top"
                ))
            }
            _ => Line::Nothing,
        }
    }

    fn classify_row(&self, row: &Row) -> Line {
        let read = match self.header {
            Some(header) => header.read(row.cells),
            None => plain::read(row.cells),
        };
        let is_totals = self.table().is_some_and(|table| table.is_totals(row.cells));
        let mut cause = match read {
            Ok(_) if is_totals => return Line::Nothing,
            Ok((query, levels)) => return Line::Query(query, levels),
            Err(cause) => cause,
        };
        cause.extend(self.table().and_then(|table| table.separator_advice(row.data)));
        let is_words = is_mostly_words(row.data);
        match Header::parse(row.data) {
            Some(Ok(header)) if is_words => Line::Header(header),
            Some(Err(cause)) if is_words => Line::Words(cause),
            None if is_totals || self.is_heading(row) => Line::Nothing,
            _ if !is_words => Line::Bad(cause),
            // Above the data, a line that begins with a word was likely meant as a header.
            _ if self.is_at_top() && begins_with_word(row.data) => {
                Line::Words(format!("{} {NO_HEADER}", quote(row.data.trim())))
            }
            _ => Line::Words(cause),
        }
    }

    fn is_heading(&self, row: &Row) -> bool {
        // In `x,#N/A,5,4` it is only the supposed comment that leaves a, b and c empty.
        let doubtful = if comment::is_unmistakable(row.comment) { "" } else { row.comment };
        self.table().is_some_and(|table| table.is_heading(&[row.data, doubtful].concat()))
    }
}

fn begins_with_word(line: &str) -> bool {
    line.chars().find(|it| it.is_alphanumeric()).is_some_and(char::is_alphabetic)
}
