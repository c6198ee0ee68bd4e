//! Says which kind of line a record is. Each kind is read by a module of its own: `plain`, `table`
//! or `comment`.

use super::cells::{Unclosed, filled};
use super::comment::{self, Comment};
use super::table::{Header, is_markdown, is_rule};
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
    /// A blank line, a comment, or the rule under a header.
    Nothing,
    /// A table's row that has no query: a heading, totals or empty cells.
    Skipped,
    Header(Header),
    /// A comment that names the columns.
    Legend(Header),
    Query(Query, Levels),
    /// The record ends inside a quoted cell.
    Unclosed,
    /// A line that could be a title, and what is wrong with it if it is not.
    Words(String),
    Bad(String),
    /// It holds NUL bytes, as a spreadsheet's own file does.
    NotText,
}

/// A record that is more than a comment.
struct Row<'a> {
    /// The text before any comment.
    data: &'a str,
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
        let text = normalised(record);
        let line = self.classify_text(&text);
        if text.contains('\n') && self.swallows_rows(&text, &line) {
            return Line::Bad(stray_quotes::SWALLOWS_ROWS.into());
        }
        line
    }

    /// Whether reading several lines of `text` as the one `line` would lose a query in silence.
    fn swallows_rows(&self, text: &str, line: &Line) -> bool {
        let header = match line {
            Line::Header(new) => new,
            _ => self.header_or_plain(),
        };
        let queries = stray_quotes::count_queries(text, header);
        if self.may_be_silent(line) { queries > 0 } else { queries > 1 }
    }

    /// Whether `line` may give neither an answer nor an error.
    fn may_be_silent(&self, line: &Line) -> bool {
        match line {
            Line::Nothing | Line::Skipped | Line::Header(_) | Line::Legend(_) => true,
            // Only at the top can words be a title.
            Line::Words(_) => self.is_at_top(),
            Line::Query(..) | Line::Bad(_) | Line::Unclosed | Line::NotText => false,
        }
    }

    fn classify_text(&self, text: &str) -> Line {
        let table = self.table();
        let own_header = self.header_with_hash(text);
        let columns = own_header.as_ref().or(table);
        let (data, comment) = comment::split(text, columns);
        if data.contains('\0') {
            return Line::NotText;
        }
        if comment.contains('\n') {
            return Line::Bad("a comment cannot go on in the next line".into());
        }
        if let Some(cause) = columns.and_then(|columns| doubt_of_comment(data, comment, columns)) {
            return Line::Bad(cause);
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
            [] if table.is_some() && cells.len() > 1 && comment.is_empty() => Line::Skipped,
            [] => self.classify_comment(comment),
            // A spreadsheet quotes a comment that has a comma in it.
            [cell] if cell.starts_with('#') => self.classify_comment(cell),
            cells => self.classify_row(&Row { data, cells }),
        }
    }

    /// The header that `text` is if its `#` is part of a name, as in `Case #,a,b,c`.
    fn header_with_hash(&self, text: &str) -> Option<Header> {
        let (before_first, _) = text.split_once('#')?;
        // Neither a comment line nor a query with a comment is such a header.
        let begins_with_words = !before_first.trim().is_empty() && is_mostly_words(before_first);
        if !self.is_at_top() || !begins_with_words {
            return None;
        }
        // It may also end in a real comment.
        let (before_last, _) = text.rsplit_once('#')?;
        let readings = [text, before_last].into_iter().filter_map(|it| Header::parse(it)?.ok());
        readings.filter(Header::is_table).max_by_key(|header| header.read_columns().count())
    }

    fn classify_comment(&self, comment: &str) -> Line {
        match Comment::parse(comment) {
            Comment::Remark => Line::Nothing,
            Comment::Header(header) if self.is_at_top() => Line::Header(header),
            // A table's header comes again when two files are joined.
            Comment::Header(header) if self.table().is_some() => Line::Header(header),
            Comment::Legend(header) if self.is_at_top() => Line::Legend(header),
            Comment::Header(header) | Comment::Legend(header) => self.classify_late_names(&header),
            Comment::MaybeLegend { header, names } => self.classify_maybe_legend(&header, &names),
        }
    }

    /// A comment that names the columns when they are settled already.
    fn classify_late_names(&self, named: &Header) -> Line {
        let keeps_order = named.has_order_of(self.header_or_plain());
        if self.stage == Stage::Data && !keeps_order {
            return Line::Bad(REORDERS_BELOW_DATA.into());
        }
        Line::Nothing
    }

    /// A comment such as `# sorted by c, b, a`. Any header settles what it means.
    fn classify_maybe_legend(&self, named: &Header, names: &str) -> Line {
        if self.header.is_some() || named.has_order_of(&Header::PLAIN) {
            return Line::Nothing;
        }
        let if_it_does = if self.is_at_top() {
            format!("write \"# columns: {names}\"")
        } else {
            "move it and its rows to a file of their own".into()
        };
        Line::Words(format!(
            "this comment may or may not name the columns. If it does, {if_it_does}; if not, add \
             the line \"# columns: a b c\" at the top"
        ))
    }

    fn classify_row(&self, row: &Row) -> Line {
        let read = match self.header {
            Some(header) => header.read(row.cells),
            None => plain::read(row.cells),
        };
        match read {
            Ok(_) if self.is_totals(row) => Line::Skipped,
            Ok((query, levels)) => Line::Query(query, levels),
            Err(cause) => self.classify_non_query(row, cause),
        }
    }

    /// `cause` says why the row is no query.
    fn classify_non_query(&self, row: &Row, mut cause: String) -> Line {
        if self.table().is_some() && is_rule(row.data) {
            // Among the data, `| - | - |` may as well be a row whose numbers are missing.
            return if self.stage == Stage::Data { Line::Skipped } else { Line::Nothing };
        }
        let header = Header::parse(row.data);
        if header.is_none() && (self.is_totals(row) || self.is_heading(row)) {
            return Line::Skipped;
        }
        if let Some(advice) = self.table().and_then(|table| table.separator_advice(row.data)) {
            cause += &advice;
        }
        if !is_mostly_words(row.data) {
            return Line::Bad(cause);
        }
        match header {
            Some(Ok(header)) => Line::Header(header),
            Some(Err(fault_of_header)) => Line::Words(fault_of_header),
            // Above the data, a line that begins with a word was likely meant as a header.
            None if self.is_at_top() && begins_with_word(row.data) => {
                Line::Words(format!("{} {NO_HEADER}", quote(row.data.trim())))
            }
            None => Line::Words(cause),
        }
    }

    fn is_totals(&self, row: &Row) -> bool {
        self.table().is_some_and(|table| table.is_totals(row.cells))
    }

    fn is_heading(&self, row: &Row) -> bool {
        self.table().is_some_and(|table| table.is_heading(row.data))
    }
}

/// Why the `comment` after `data` may be cells of `table` instead, if it may.
fn doubt_of_comment(data: &str, comment: &str, table: &Header) -> Option<String> {
    if data.trim().is_empty() {
        return comment::may_be_row(comment, table).then(|| COMMENT_OR_ROW.into());
    }
    let cell = comment::hidden_cell(data, comment, table)?;
    Some(format!(
        "a comment would hide {}, which is in a column that is read. If the # is part of a cell, \
         put that cell in quotation marks; if not, give the comment a line of its own",
        quote(cell)
    ))
}

/// `record` as text, with one spelling for each character that has a meaning.
fn normalised(record: &[u8]) -> String {
    let text = String::from_utf8_lossy(record);
    // Joined files hold byte-order marks.
    let text = text.replace('\u{feff}', "");
    // East Asian keyboards type a full-width `#`.
    let text = text.replace('＃', "#");
    // In Markdown an escaped bar is part of a cell, so it must not look like a separator.
    if is_markdown(&text) { text.replace(r"\|", "¦") } else { text }
}

fn begins_with_word(line: &str) -> bool {
    let first = line.chars().find(|it| it.is_alphanumeric());
    first.is_some_and(char::is_alphabetic)
}
