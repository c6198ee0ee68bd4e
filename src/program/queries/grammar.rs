//! What the lines of a query file mean. `docs/answers.md` says the same in words.
//!
//! ```text
//! file = [ title* header ] query*
//! ```
//!
//! Blank lines and comments may stand anywhere. A comment is cut off before its line is looked at,
//! so it can be neither data nor an error.

use super::cells::Splitter;
use super::parse_number;
use crate::Query;
use crate::text::{counted, quote};

/// In order of precedence. A space stands for any run of whitespace.
const SEPARATORS: [char; 4] = [';', ',', '\t', ' '];
const NAMES: [&str; 3] = ["a", "b", "c"];
const MAX_TITLE_LINES: u32 = 20;
const NO_HEADER: &str = "is not three numbers, and a header must name the columns a, b and c";

pub(super) struct BadLine {
    pub(super) number: u64,
    pub(super) cause: String,
}

#[derive(Default)]
pub(super) struct Grammar {
    header: Option<Header>,
    is_in_data: bool,
    titles_seen: u32,
    /// Words are a title only if a header follows. Otherwise they are this mistyped query.
    unless_title: Option<BadLine>,
    splitter: Splitter,
}

struct Header {
    /// The columns of a, b and c.
    columns: [usize; 3],
    width: usize,
    separator: char,
    is_comment: bool,
}

enum Line {
    Nothing,
    Header(Header),
    Query(Query),
    /// Why it is no query, and whether it could be a title.
    Other(String, bool),
}

impl Grammar {
    /// Reports a line of words at once, without waiting to see whether a header follows it.
    pub(super) fn expect_no_title(&mut self) {
        self.titles_seen = MAX_TITLE_LINES;
    }

    /// Takes the next line, and gives its query if it has one.
    pub(super) fn read(&mut self, line: &[u8], number: u64) -> Result<Option<Query>, BadLine> {
        let plain = self.header.is_none().then(|| plain_query(line)).flatten();
        let cause = match plain.map_or_else(|| self.classify(line), Line::Query) {
            Line::Nothing => return Ok(None),
            Line::Query(query) => {
                self.is_in_data = true;
                return self.end().map(|()| Some(query));
            }
            Line::Header(_) if self.is_in_data => "a header can stand only above the data".into(),
            Line::Header(header) => {
                (self.header, self.unless_title) = (Some(header), None);
                return Ok(None);
            }
            Line::Other(cause, true) if self.is_open() && self.titles_seen < MAX_TITLE_LINES => {
                self.titles_seen += 1;
                self.unless_title.get_or_insert(BadLine { number, cause });
                return Ok(None);
            }
            Line::Other(cause, _) => cause,
        };
        self.end().and(Err(BadLine { number, cause }))
    }

    /// Says that no header will come.
    pub(super) fn end(&mut self) -> Result<(), BadLine> {
        self.unless_title.take().map_or(Ok(()), Err)
    }

    /// Whether neither data nor a row of column names has been read.
    pub(super) fn is_open(&self) -> bool {
        !self.is_in_data && self.header.as_ref().is_none_or(|header| header.is_comment)
    }

    fn classify(&mut self, line: &[u8]) -> Line {
        // Joined files hold byte-order marks, and East Asian keyboards type wide punctuation.
        let line = String::from_utf8_lossy(line).replace('\u{feff}', "");
        let line = line.replace('，', ",").replace('；', ";").replace('＃', "#");
        let (data, comment) = line.split_at(self.comment_start(&line).unwrap_or(line.len()));
        if data.contains('\0') {
            return Line::Other("it holds NUL bytes; save the file as UTF-8 text".into(), false);
        }
        let separator = self.wide_header().map_or_else(
            || [';', ','].into_iter().find(|&it| data.contains(it)).unwrap_or(' '),
            |header| header.separator,
        );
        let query = match self.splitter.split(data, separator).as_deref() {
            Ok([]) => return self.comment(comment),
            // A spreadsheet quotes a comment that has a comma in it.
            Ok([cell]) if cell.starts_with('#') => return self.comment(cell),
            Ok(cells) => self.query(cells),
            Err(cause) => Err(cause.clone()),
        };
        match query {
            Ok(query) => Line::Query(query),
            Err(cause) if !is_mostly_words(data) => Line::Other(cause, false),
            Err(cause) => self.column_names(data).unwrap_or_else(|| self.words(data, cause)),
        }
    }

    /// Above the data, a line that starts with a word was likely meant as a header.
    fn words(&self, line: &str, mut cause: String) -> Line {
        let first = line.chars().find(|it| it.is_alphanumeric());
        if self.is_open() && first.is_some_and(char::is_alphabetic) {
            cause = format!("{} {NO_HEADER}", quote(line.trim()));
        }
        Line::Other(cause, true)
    }

    /// A header with further columns. Under it an empty cell counts, so only its separator will do.
    fn wide_header(&self) -> Option<&Header> {
        self.header.as_ref().filter(|header| header.width > NAMES.len())
    }

    /// The first `#` that is not part of a cell.
    fn comment_start(&self, line: &str) -> Option<usize> {
        if line.trim_start().starts_with('#') {
            return line.find('#').filter(|_| !starts_with_failed_cell(line));
        }
        let (mut column, mut is_quoted, mut previous) = (0, false, ' ');
        for (at, char) in line.char_indices() {
            match (char, self.wide_header()) {
                ('"', _) => {
                    is_quoted = !is_quoted && (previous == '"' || SEPARATORS.contains(&previous))
                }
                _ if is_quoted => {}
                // As in `case #1,3,5,4`, where a comment would swallow the query.
                ('#', Some(Header { columns, separator: ';' | ',' | '\t', .. }))
                    if !columns.contains(&column) && columns.iter().any(|&it| it > column) => {}
                ('#', _) => return Some(at),
                (_, Some(header)) if char == header.separator => column += 1,
                _ => {}
            }
            previous = char;
        }
        None
    }

    /// A comment counts only above the data, as a line that ends in the three names.
    fn comment(&mut self, comment: &str) -> Line {
        if !self.is_open() {
            return Line::Nothing;
        }
        // A column of row numbers is often called `#`.
        let is_column =
            comment.strip_prefix('#').is_some_and(|it| it.starts_with([';', ',', '\t']));
        if is_column && let Some(header @ Line::Header(_)) = self.column_names(comment) {
            return header;
        }
        let comment = comment.trim_end().trim_end_matches('.').to_lowercase();
        let words = comment.split(|it: char| it.is_whitespace() || "#,;:\"'()[]".contains(it));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        match words.last_chunk::<3>().and_then(|last| columns_in(last)) {
            Some(columns) => {
                Line::Header(Header { columns, width: 3, separator: ' ', is_comment: true })
            }
            None => Line::Nothing,
        }
    }

    /// The line as a header, if it names a, b and c.
    fn column_names(&mut self, line: &str) -> Option<Line> {
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = self.splitter.split(&line.to_lowercase(), separator).ok()?;
            let (columns, width) = (columns_in(&cells)?, cells.len());
            Some(match cells.iter().filter(|cell| NAMES.contains(&cell.as_str())).count() {
                3 => Line::Header(Header { columns, width, separator, is_comment: false }),
                _ => Line::Other("the header names a, b or c twice".into(), true),
            })
        })
    }

    fn query(&self, cells: &[String]) -> Result<Query, String> {
        let found = || counted(cells.len() as u64, "value");
        let columns = match &self.header {
            None if cells.len() != NAMES.len() => {
                let line = quote(cells.join(" "));
                return Err(format!("expected three numbers A B C, found {}: {line}", found()));
            }
            Some(Header { width, .. }) if cells.len() > *width => {
                return Err(format!("found {} under a header of {width} columns", found()));
            }
            None => [0, 1, 2],
            Some(header) => header.columns,
        };
        let number = |which: usize| match cells.get(columns[which]).filter(|it| !it.is_empty()) {
            Some(cell) => parse_number(cell)
                .map_err(|why| format!("{} = {} {why}", NAMES[which], quote(cell))),
            None => Err(format!("{} is missing", NAMES[which])),
        };
        Query::new(number(0)?, number(1)?, number(2)?).map_err(|why| why.to_string())
    }
}

fn columns_in(cells: &[impl AsRef<str>]) -> Option<[usize; 3]> {
    let [a, b, c] = NAMES.map(|name| cells.iter().position(|cell| cell.as_ref() == name));
    Some([a?, b?, c?])
}

/// The fast path: digits and single spaces, as a judge writes them.
fn plain_query(line: &[u8]) -> Option<Query> {
    let mut words = line.split(|&byte| byte == b' ');
    let mut number = || {
        let digits = words.next().filter(|word| (1..=9).contains(&word.len()))?;
        digits.iter().try_fold(0, |value, &byte| Some(value * 10 + char::from(byte).to_digit(10)?))
    };
    let query = Query::new(number()?, number()?, number()?).ok();
    query.filter(|_| words.next().is_none())
}

/// As in `#N/A,5,4` or `#DIV/0!,5,4`. Taking that for a comment would drop a row in silence.
fn starts_with_failed_cell(line: &str) -> bool {
    let Some((cell, rest)) = line.split_once([';', ',', '\t']) else { return false };
    let rest = rest.trim_start_matches(SEPARATORS);
    !cell.contains(|it: char| it.is_lowercase() || it == ' ')
        && (cell.ends_with(['!', '?']) || cell.contains('/'))
        && rest.starts_with(|it: char| it.is_ascii_digit() || "#\"".contains(it))
}

/// Whether a line is too far from a query to be a mistyped one.
fn is_mostly_words(line: &str) -> bool {
    let words = line.split(|it: char| it.is_whitespace() || ",;\"".contains(it));
    let is_number =
        Vec::from_iter(words.filter(|it| !it.is_empty()).map(|it| parse_number(it).is_ok()));
    let numbers = is_number.iter().filter(|&&it| it).count();
    2 * numbers <= is_number.len() && !is_number.starts_with(&[true, true])
}

#[cfg(test)]
mod tests;
