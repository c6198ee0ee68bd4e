//! Which kind of line may stand where in a query file. `docs/answers.md` says the same in words.
//!
//! ```text
//! file = [ title* header ] query*
//! ```
//!
//! Blank lines and comments may stand anywhere. Each kind of line is read by a module of its own:
//! `plain`, `table`, `comment` and `titles`.

use super::cells::{Unclosed, filled};
use super::comment::{self, Comment};
use super::table::Header;
use super::titles::{Titles, is_mostly_words};
use super::{BadLine, plain, stray_quotes};
use crate::text::quote;
use crate::{Levels, Query};

const NO_HEADER: &str = "is not three numbers, and a header must name the columns a, b and c";
const COMMENT_OR_ROW: &str = "this may be a comment, or a row whose first cell starts with #. For \
    a comment, put a space after the #; for a row, put that cell in quotation marks";
const REORDERS_BELOW_DATA: &str = "this comment names the columns in another order than the data \
    above it has; move it and its rows to a file of their own, or remove it";

/// What a record gives.
pub(super) enum Read {
    Nothing,
    Query(Query),
    /// The record ends inside a quoted cell, so it must come again with the lines that follow.
    Unclosed,
}

#[derive(Default)]
pub(super) struct Grammar {
    header: Option<Header>,
    stage: Stage,
    /// The levels that the last query starts from.
    levels: Levels,
    titles: Titles,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// There have been only titles and comments so far. A comment may have given a header.
    #[default]
    Top,
    /// There has been a row of column names, but no query yet.
    BelowHeader,
    Data,
}

enum Line {
    Nothing,
    Header(Header),
    /// A comment that names the columns.
    Legend(Header),
    Query(Query, Levels),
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

impl Grammar {
    /// Reports a line of words at once, without waiting to see whether a header follows it.
    pub(super) fn expect_no_title(&mut self) {
        self.titles.allow_none();
    }

    /// Takes the next record, which begins on line `number`. A record is one line, or several if a
    /// quoted cell has line breaks.
    pub(super) fn read(&mut self, record: &[u8], number: u64) -> Result<Read, BadLine> {
        let line = match plain::leading_query(record) {
            Some((query, [])) if self.header.is_none() => Line::Query(query, Levels::default()),
            _ => self.classify(record),
        };
        let taken = match line {
            Line::Query(query, levels) => return self.take_query(query, levels),
            Line::Unclosed => return Ok(Read::Unclosed),
            Line::Nothing => Ok(()),
            Line::Header(header) => self.take_header(header),
            Line::Legend(header) => self.take_legend(header),
            Line::Words(cause) if self.is_at_top() && self.titles.has_room() => {
                self.titles.add(&String::from_utf8_lossy(record), BadLine { number, cause });
                Ok(())
            }
            Line::Words(cause) | Line::Bad(cause) => Err(cause),
        };
        let Err(cause) = taken else { return Ok(Read::Nothing) };
        // No header can come now. The error is for this line or a title, whichever is more like one.
        self.titles.add(&String::from_utf8_lossy(record), BadLine { number, cause });
        self.titles.check_none_waits().map(|()| Read::Nothing)
    }

    /// Takes the end of the file.
    pub(super) fn end(&mut self) -> Result<(), BadLine> {
        self.titles.check_none_waits()
    }

    /// Whether neither data nor a row of column names has been read.
    pub(super) fn is_at_top(&self) -> bool {
        self.stage == Stage::Top
    }

    /// Whether a plain line would change nothing here, so that the caller may read it alone.
    #[inline]
    pub(super) fn is_in_plain_data(&self) -> bool {
        self.stage == Stage::Data && self.header.is_none()
    }

    /// The levels that the last query starts from, if the file has columns for them.
    #[inline]
    pub(super) fn levels(&self) -> Option<Levels> {
        self.header.as_ref().is_some_and(Header::has_levels).then_some(self.levels)
    }

    fn take_query(&mut self, query: Query, levels: Levels) -> Result<Read, BadLine> {
        self.stage = Stage::Data;
        self.levels = levels;
        self.titles.check_none_waits()?;
        Ok(Read::Query(query))
    }

    fn take_header(&mut self, header: Header) -> Result<(), String> {
        if self.stage != Stage::Data {
            self.header = Some(header);
            self.stage = Stage::BelowHeader;
            self.titles.accept();
        } else if self.header != Some(header) {
            // The same header may come again, as it does when two files are joined.
            return Err("below the data, a header can only repeat the one above it".into());
        }
        Ok(())
    }

    fn take_legend(&mut self, legend: Header) -> Result<(), String> {
        if self.header.as_ref().is_some_and(|header| *header != legend) {
            return Err("two comments give the columns in different orders; remove one".into());
        }
        self.header = Some(legend);
        self.titles.accept();
        Ok(())
    }

    fn header_or_plain(&self) -> &Header {
        self.header.as_ref().unwrap_or(&Header::PLAIN)
    }

    fn table(&self) -> Option<&Header> {
        self.header.as_ref().filter(|header| header.is_table())
    }

    fn classify(&self, record: &[u8]) -> Line {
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
            // An error is no silent loss.
            Line::Query(..) | Line::Bad(_) | Line::Unclosed => 1,
            Line::Words(_) if !self.is_at_top() => 1,
            Line::Words(_) | Line::Nothing | Line::Header(_) | Line::Legend(_) => 0,
        };
        stray_quotes::count_queries(text, header) > queries_kept
    }

    fn classify_text(&self, text: &str) -> Line {
        let table = self.table();
        let (data, comment) = text.split_at(comment::find(text, table).unwrap_or(text.len()));
        if data.contains('\0') {
            return Line::Bad("it holds NUL bytes; save the file as UTF-8 text".into());
        }
        if comment.contains('\n') {
            return Line::Bad("a comment cannot go on in the next line".into());
        }
        if data.trim().is_empty() && table.is_some_and(|it| comment::may_be_row(comment, it)) {
            return Line::Bad(COMMENT_OR_ROW.into());
        }
        let cells = match self.header_or_plain().separator_of(data).split(data) {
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
        let read = match &self.header {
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

#[cfg(test)]
mod tests;
