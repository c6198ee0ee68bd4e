//! Which kind of line may stand where in a query file. `docs/query-files.md` says it in words.
//!
//! ```text
//! file = [ title* header ] query*
//! ```
//!
//! Blank lines and comments may stand anywhere. The module `line` says which kind a line is.

use super::line::{Line, Place, Stage};
use super::table::Header;
use super::titles::Titles;
use super::{BadLine, plain};
use crate::{Levels, Query};

const NOT_TEXT: &str = "it holds NUL bytes; save the file as UTF-8 text, or a spreadsheet as CSV";

/// What a record gives.
pub(super) enum Read {
    Nothing,
    Query(Query),
    /// The record ends inside a quoted cell, so it must come again with the lines that follow.
    Unclosed,
}

/// The rows of a table that gave no query.
#[derive(Clone, Copy)]
pub(super) struct SkippedRows {
    pub(super) count: u64,
    pub(super) first_line: u64,
}

#[derive(Default)]
pub(super) struct Grammar {
    header: Option<Header>,
    stage: Stage,
    /// The levels that the last query starts from.
    levels: Levels,
    titles: Titles,
    pub(super) skipped: Option<SkippedRows>,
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
            _ => Place { header: self.header.as_ref(), stage: self.stage }.classify(record),
        };
        let taken = match line {
            Line::Query(query, levels) => return self.take_query(query, levels),
            Line::Unclosed => return Ok(Read::Unclosed),
            Line::NotText => return Err(BadLine { number, cause: NOT_TEXT.into() }),
            Line::Nothing => Ok(()),
            Line::Skipped => {
                self.skipped.get_or_insert(SkippedRows { count: 0, first_line: number }).count += 1;
                Ok(())
            }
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
}

#[cfg(test)]
mod tests;
