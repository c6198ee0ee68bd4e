//! What one line of a query file means.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::parse_number;
use crate::Query;
use crate::text::{counted, quote};

/// In order of precedence. A space stands for any run of whitespace.
const SEPARATORS: [u8; 4] = *b";,\t ";
const NAMES: [&str; 3] = ["a", "b", "c"];

pub(super) enum Row {
    Blank,
    Header,
    Query(Query),
}

struct Header {
    /// The columns of a, b and c.
    columns: [usize; 3],
    width: usize,
    separator: u8,
}

#[derive(Default)]
pub(super) struct RowParser {
    header: Option<Header>,
    /// Built on first use: a reader takes longer to build than a query takes to answer.
    readers: Vec<(u8, Reader)>,
}

impl RowParser {
    pub(super) fn parse(&mut self, line: &[u8]) -> Result<Row, String> {
        if self.header.is_none()
            && let Some(query) = plain_query(line)
        {
            return Ok(Row::Query(query));
        }
        if line.contains(&0) {
            return Err("it holds NUL bytes; save the file as UTF-8 text".into());
        }
        // Joined files have byte-order marks inside.
        let line = String::from_utf8_lossy(line).replace('\u{feff}', "");
        let comment = line.split_once('#').filter(|(_, rest)| !is_spreadsheet_error(rest));
        match comment {
            Some((before, rest)) if before.trim().is_empty() && rest.starts_with([' ', '#']) => {
                Ok(Row::Blank)
            }
            // A `#` in a column that we ignore is data.
            Some((before, _)) => self.parse_text(&line).or_else(|_| self.parse_text(before)),
            None => self.parse_text(&line),
        }
    }

    fn parse_text(&mut self, line: &str) -> Result<Row, String> {
        let separator = match &self.header {
            // Among further columns an empty cell counts, so only the header's separator will do.
            Some(header) if header.width > NAMES.len() => header.separator,
            _ => *b";,".iter().find(|byte| line.as_bytes().contains(byte)).unwrap_or(&b' '),
        };
        match self.split(line, separator).and_then(|cells| self.read_cells(&cells)) {
            Err(_) if self.read_header(line)? => Ok(Row::Header),
            row => row,
        }
    }

    fn read_cells(&self, cells: &[String]) -> Result<Row, String> {
        let (columns, width) =
            self.header.as_ref().map_or(([0, 1, 2], 3), |h| (h.columns, h.width));
        let found = || counted(cells.len() as u64, "value");
        match cells {
            [] => return Ok(Row::Blank),
            _ if self.header.is_none() && cells.len() != width => {
                let line = quote(cells.join(" "));
                return Err(format!("expected three numbers A B C, found {}: {line}", found()));
            }
            _ if cells.len() > width => {
                return Err(format!("found {} under a header of {width} columns", found()));
            }
            _ => {}
        }
        let number = |which: usize| match cells.get(columns[which]).filter(|cell| !cell.is_empty())
        {
            Some(cell) => parse_number(cell)
                .map_err(|why| format!("{} = {} {why}", NAMES[which], quote(cell))),
            None => Err(format!("{} is missing", NAMES[which])),
        };
        Query::new(number(0)?, number(1)?, number(2)?)
            .map(Row::Query)
            .map_err(|why| why.to_string())
    }

    /// Adopts the line as the header if it names a, b and c.
    fn read_header(&mut self, line: &str) -> Result<bool, String> {
        for separator in SEPARATORS {
            let cells = self.split(&line.to_lowercase(), separator).unwrap_or_default();
            if let [Some(a), Some(b), Some(c)] =
                NAMES.map(|n| cells.iter().position(|cell| cell == n))
            {
                if cells.iter().filter(|cell| NAMES.contains(&cell.as_str())).count() > NAMES.len()
                {
                    return Err("the header names a, b or c twice".into());
                }
                self.header = Some(Header { columns: [a, b, c], width: cells.len(), separator });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The trimmed, unquoted cells, without the empty ones at the end.
    fn split(&mut self, line: &str, separator: u8) -> Result<Vec<String>, String> {
        let line = match separator {
            b' ' => line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n",
            // CSV only sees a quotation mark directly after the separator.
            _ => {
                line.replace(
                    &format!("{} \"", separator as char),
                    &format!("{}\"", separator as char),
                ) + "\n"
            }
        };
        let known = self.readers.iter().position(|(byte, _)| *byte == separator);
        let known = known.unwrap_or_else(|| {
            self.readers.push((separator, ReaderBuilder::new().delimiter(separator).build()));
            self.readers.len() - 1
        });
        let reader = &mut self.readers[known].1;
        reader.reset();

        let (mut rest, mut cell, mut cells) = (line.as_bytes(), vec![0; line.len()], Vec::new());
        while !rest.is_empty() && line != "\n" {
            let (result, read, written) = reader.read_field(rest, &mut cell);
            if !matches!(result, ReadFieldResult::Field { .. }) {
                return Err("a quoted cell is not closed; keep each query on one line".into());
            }
            cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
            rest = &rest[read..];
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(cells)
    }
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

/// Whether the text after a `#` starts with a failed cell such as `N/A` or `DIV/0!`. Taking that
/// for a comment would drop a row in silence.
fn is_spreadsheet_error(text: &str) -> bool {
    let word = text.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    word.starts_with(char::is_uppercase)
        && !word.contains(char::is_lowercase)
        && (word.ends_with(['!', '?']) || word.contains('/'))
}

/// Words, and not so many numbers that the line looks like a mistyped query.
pub(super) fn could_be_title(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let words = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let (numbers, others): (Vec<_>, Vec<_>) =
        words.filter(|word| !word.is_empty()).partition(|word| parse_number(word).is_ok());
    !others.is_empty() && (numbers.len() < 2 || others.len() >= numbers.len())
}
