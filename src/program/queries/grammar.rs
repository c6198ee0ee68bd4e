//! What the lines of a query file mean. `docs/answers.md` says the same in words.
//!
//! ```text
//! file = [ title* header ] query*
//! ```
//!
//! Blank lines and comments may stand anywhere. A comment is cut off before its line is looked at,
//! so it can be neither data nor an error.

use super::cells::{Splitter, Unclosed};
use super::header::Header;
use super::parse_number;
use crate::text::{counted, quote};
use crate::{Levels, Query};

/// In order of precedence. A space stands for any run of whitespace.
const SEPARATORS: [char; 4] = [';', ',', '\t', ' '];
const MAX_TITLE_LINES: u32 = 20;
const NO_HEADER: &str = "is not three numbers, and a header must name the columns a, b and c";

pub(super) struct BadLine {
    pub(super) number: u64,
    pub(super) cause: String,
}

/// What a record gives.
pub(super) enum Read {
    Nothing,
    Query(Query),
    /// It ends inside a quoted cell, so it must come again with the lines that follow.
    Unclosed,
}

#[derive(Default)]
pub(super) struct Grammar {
    header: Option<Header>,
    stage: Stage,
    /// Those of the last query.
    levels: Levels,
    titles_seen: u32,
    /// Words are a title only if a header follows. Otherwise they are this mistyped query.
    unless_title: Option<BadLine>,
    splitter: Splitter,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// Only titles and comments so far. A comment may have given a header.
    #[default]
    Open,
    /// Below a row of column names.
    Named,
    Data,
}

enum Line {
    Nothing,
    Header(Header),
    /// A comment that names the columns.
    Legend(Header),
    Query(Query, Levels),
    Unclosed,
    /// Why it is no query, and whether it could be a title.
    Other(String, bool),
}

impl Grammar {
    /// Reports a line of words at once, without waiting to see whether a header follows it.
    pub(super) fn expect_no_title(&mut self) {
        self.titles_seen = MAX_TITLE_LINES;
    }

    /// Takes the next record: a line, or several if a quoted cell has line breaks.
    pub(super) fn read(&mut self, line: &[u8], number: u64) -> Result<Read, BadLine> {
        let plain = plain_query(line).filter(|(_, rest)| rest.is_empty() && self.header.is_none());
        let plain = plain.map(|(query, _)| Line::Query(query, Levels::default()));
        let cause = match plain.unwrap_or_else(|| self.classify(line)) {
            Line::Unclosed => return Ok(Read::Unclosed),
            Line::Nothing => return Ok(Read::Nothing),
            Line::Query(query, levels) => {
                (self.stage, self.levels) = (Stage::Data, levels);
                return self.end().map(|()| Read::Query(query));
            }
            // As when two files are joined.
            Line::Header(header)
                if self.stage == Stage::Data && self.header.as_ref() == Some(&header) =>
            {
                return Ok(Read::Nothing);
            }
            Line::Header(_) if self.stage == Stage::Data => {
                "below the data, a header can only repeat the one above it".into()
            }
            Line::Header(header) => {
                (self.header, self.stage, self.unless_title) = (Some(header), Stage::Named, None);
                return Ok(Read::Nothing);
            }
            Line::Legend(header) if self.header.as_ref().is_some_and(|it| *it != header) => {
                "two comments give the columns in different orders; remove one".into()
            }
            Line::Legend(header) => {
                (self.header, self.unless_title) = (Some(header), None);
                return Ok(Read::Nothing);
            }
            Line::Other(cause, true) if self.is_open() && self.titles_seen < MAX_TITLE_LINES => {
                self.titles_seen += 1;
                self.unless_title.get_or_insert(BadLine { number, cause });
                return Ok(Read::Nothing);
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
        self.stage == Stage::Open
    }

    /// Whether a plain line is now a query and no more, so that it need not be shown to us.
    #[inline]
    pub(super) fn is_in_plain_data(&self) -> bool {
        self.stage == Stage::Data && self.header.is_none()
    }

    /// The levels that the last query starts from, if the file has columns for them.
    #[inline]
    pub(super) fn levels(&self) -> Option<Levels> {
        self.header.as_ref().is_some_and(Header::has_levels).then_some(self.levels)
    }

    fn classify(&mut self, line: &[u8]) -> Line {
        // Joined files hold byte-order marks, and East Asian keyboards type wide punctuation.
        let line = String::from_utf8_lossy(line).replace('\u{feff}', "");
        let line = line.replace('，', ",").replace('；', ";").replace('＃', "#");
        let (data, comment) = line.split_at(self.comment_start(&line).unwrap_or(line.len()));
        if data.contains('\0') {
            return Line::Other("it holds NUL bytes; save the file as UTF-8 text".into(), false);
        }
        if comment.contains('\n') {
            return Line::Other("a comment cannot go on in the next line".into(), false);
        }
        if data.trim().is_empty() && self.may_be_row(comment) {
            let cause = "this may be a comment, or a row whose first cell starts with #. For a \
                comment, put a space after the #; for a row, put that cell in quotation marks";
            return Line::Other(cause.into(), false);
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
            Err(Unclosed) => return Line::Unclosed,
        };
        match query {
            Ok((query, levels)) => Line::Query(query, levels),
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

    fn wide_header(&self) -> Option<&Header> {
        self.header.as_ref().filter(|header| header.is_wide())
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

    /// As `#1,3,5,4` is under `id,a,b,c`: its first cell is ignored, and it has numbers for a query.
    fn may_be_row(&mut self, comment: &str) -> bool {
        let Some(&Header { columns, separator, .. }) = self.wide_header() else { return false };
        let cells = self.splitter.split(comment, separator).unwrap_or_default();
        let is_number = |&column: &usize| parse_number(&cells[column]).is_ok();
        !comment.starts_with("# ")
            && columns.iter().all(|column| (1..cells.len()).contains(column))
            && columns.iter().any(is_number)
    }

    /// A comment counts only above the data, and only if it ends in the three names.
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
        let Some((prose, names)) = words.split_last_chunk::<3>() else { return Line::Nothing };
        match (prose, Header::new(names, ' ')) {
            ([] | ["columns"], Some(Ok(header))) => Line::Legend(header),
            // As in `# sorted by c, b, a`. A header settles it, whether above or below.
            (_, Some(Ok(header))) if header != Header::PLAIN && self.header.is_none() => {
                let names = names.join(" ");
                let cause = format!(
                    "this comment may or may not name the columns. If it does, write \
                     \"# columns: {names}\"; if not, add the line \"# columns: a b c\""
                );
                Line::Other(cause, true)
            }
            _ => Line::Nothing,
        }
    }

    /// The line as a header, if it names a, b and c.
    fn column_names(&mut self, line: &str) -> Option<Line> {
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = self.splitter.split(&line.to_lowercase(), separator).ok()?;
            let header = Header::new(&cells, separator)?;
            Some(header.map_or_else(|cause| Line::Other(cause, true), Line::Header))
        })
    }

    fn query(&self, cells: &[String]) -> Result<(Query, Levels), String> {
        if self.header.is_none() && cells.len() != 3 {
            let (found, line) = (counted(cells.len() as u64, "value"), quote(cells.join(" ")));
            return Err(format!("expected three numbers A B C, found {found}: {line}"));
        }
        self.header.as_ref().unwrap_or(&Header::PLAIN).read(cells)
    }
}

/// The fast path: digits and single spaces, as a judge writes them. Also gives what follows.
#[inline]
pub(super) fn plain_query(bytes: &[u8]) -> Option<(Query, &[u8])> {
    let (a, rest) = plain_number(bytes)?;
    let (b, rest) = plain_number(rest.strip_prefix(b" ")?)?;
    let (c, rest) = plain_number(rest.strip_prefix(b" ")?)?;
    Some((Query::new(a, b, c).ok()?, rest))
}

#[inline]
fn plain_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (mut value, mut rest) = (0_u32, bytes);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (value, rest) = (value.checked_mul(10)?.checked_add((digit - b'0').into())?, after);
    }
    (rest.len() < bytes.len()).then_some((value, rest))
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
