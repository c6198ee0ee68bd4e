//! Finds quotation marks that were not meant to quote a cell.
//!
//! Pasted text has bare ones, as ditto marks and for inches. CSV takes any two for the ends of a
//! cell, and what lies between them vanishes.

use super::parse_number;
use super::table::Header;

pub(super) const SWALLOWS_ROWS: &str = "a quoted cell starts here and would swallow lines that look \
    like rows. If they are rows, delete each bare \" or write it as \"\"\"\"; if they are the \
    cell's text, join them into one line";

pub(super) const JOINS_CELLS: &str = "two bare quotation marks may be two cells, or one quoted \
    cell. If they are two, delete each or write it as \"\"\"\"; if one, give the row a cell for \
    every column";

/// How many queries would be among the lines of `record`, if its quotation marks meant nothing.
///
/// That is none unless the last line would be a row. So a note can quote a query in its middle.
pub(super) fn count_queries(record: &str, header: &Header) -> usize {
    let last_line = record.rsplit('\n').next().unwrap_or(record);
    let ends_in_heading = query_cells(last_line, header) == Some([""; 3]);
    if !ends_in_heading && !looks_like_query(last_line, header) {
        return 0;
    }
    record.lines().filter(|line| looks_like_query(line, header)).count()
}

/// Whether two ditto marks side by side have become one cell, which shifts the later columns.
/// `cell_count` is how many cells CSV found in `line`.
pub(super) fn joins_cells(line: &str, cell_count: usize, table: &Header) -> bool {
    if cell_count >= table.width || !line.contains('"') {
        return false;
    }
    let pieces = Vec::from_iter(table.separator.pieces(line).map(str::trim));
    pieces.windows(2).any(|pair| pair == ["\"", "\""])
}

/// Two numbers are enough, so that a mistyped row does not vanish either.
fn looks_like_query(line: &str, header: &Header) -> bool {
    let cells = query_cells(line, header).unwrap_or_default();
    cells.iter().filter(|cell| parse_number(cell).is_ok()).count() >= 2
}

/// The text under a, b and c, without quotation marks. `None` if the line is too short.
fn query_cells<'a>(line: &'a str, header: &Header) -> Option<[&'a str; 3]> {
    let pieces = header.separator_of(line).pieces(line);
    let cells = Vec::from_iter(pieces.map(|piece| piece.trim().trim_matches('"')));
    let [a, b, c] = header.columns.map(|column| cells.get(column).copied());
    Some([a?, b?, c?])
}
