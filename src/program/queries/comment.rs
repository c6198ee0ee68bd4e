//! Comments: where one begins, and whether it names the columns.

use super::cells::{Separator, filled, is_mark, is_separator};
use super::parse_number;
use super::table::{Header, LEVEL_NAMES};

/// What a comment on a line of its own says.
pub(super) enum Comment {
    /// It says nothing about the columns.
    Remark,
    /// It is a header whose first column is called `#`, as in `#,a,b,c`.
    Header(Header),
    /// It is just the three names, as in `# c a b` or `# columns: c a b`.
    Legend(Header),
    /// It is prose that ends in the three names, as in `# sorted by c, b, a`.
    MaybeLegend { header: Header, names: String },
}

impl Comment {
    pub(super) fn parse(text: &str) -> Self {
        let is_first_cell = text.strip_prefix('#').is_some_and(|rest| rest.starts_with(is_mark));
        if is_first_cell && let Some(Ok(header)) = Header::parse(text) {
            return Self::Header(header);
        }
        let text = text.trim_end().trim_end_matches('.').to_lowercase();
        let words = text.split(|it| is_separator(it) || "#:\"'()[]".contains(it));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let Some((prose, names)) = words.split_last_chunk::<3>() else { return Self::Remark };
        match (prose, Header::new(names, Separator::Spaces)) {
            ([] | ["columns"], Some(Ok(header))) => Self::Legend(header),
            (_, Some(Ok(header))) => Self::MaybeLegend { header, names: names.join(" ") },
            _ => Self::Remark,
        }
    }
}

/// The data of `line`, and the comment after it. Either may be empty.
pub(super) fn split<'a>(line: &'a str, table: Option<&Header>) -> (&'a str, &'a str) {
    line.split_at(find(line, table).unwrap_or(line.len()))
}

/// The place of the first `#` in `line` that is not part of a cell.
fn find(line: &str, table: Option<&Header>) -> Option<usize> {
    if begins_with_failed_cell(line.trim_start_matches(is_mark))
        || table.is_some_and(|table| has_failed_cell(line, table))
    {
        return None;
    }
    if line.trim_start().starts_with('#') {
        return line.find('#');
    }
    let mut column = 0;
    let mut is_quoted = false;
    let mut previous = ' ';
    for (place, char) in line.char_indices() {
        match char {
            '"' => is_quoted = !is_quoted && (previous == '"' || is_separator(previous)),
            _ if is_quoted => {}
            '#' if table.is_some_and(|table| is_label_column(table, column)) => {}
            '#' => return Some(place),
            _ if table.is_some_and(|table| table.separator.matches(char)) => column += 1,
            _ => {}
        }
        previous = char;
    }
    None
}

/// Whether `column` is ignored and stands before one that is read. A comment there would hide that
/// one, as in `case #1,3,5,4`.
fn is_label_column(table: &Header, column: usize) -> bool {
    matches!(table.separator, Separator::Mark(_))
        && !table.reads(column)
        && table.read_columns().any(|it| it > column)
}

/// Whether `comment` cannot be a cell, since a space follows its `#`.
fn is_unmistakable(comment: &str) -> bool {
    comment.starts_with("# ")
}

/// A cell that would be read if the comment after `data` were none. In `6,9,5 # note,2,0` that is
/// the 2, if it stands under from_x. Prose is no such cell.
pub(super) fn hidden_cell(data: &str, comment: &str, table: &Header) -> Option<String> {
    if comment.is_empty() {
        return None;
    }
    let shown = table.separator.split(data).ok()?;
    let line = [data, comment].concat();
    // A comment may leave a quotation mark open.
    let unquoted = |_| table.separator.pieces(&line).map(|it| it.trim().to_owned()).collect();
    let all = table.separator.split(&line).unwrap_or_else(unquoted);
    let is_hidden = |&column: &usize| shown.get(column).is_none_or(String::is_empty);
    let may_be_read = |cell: &&String| {
        if cell.starts_with('#') {
            return !is_unmistakable(comment);
        }
        cell.contains(char::is_numeric) || LEVEL_NAMES.contains(&cell.as_str())
    };
    let hidden_columns = table.read_columns().filter(is_hidden);
    hidden_columns.filter_map(|column| all.get(column)).find(may_be_read).cloned()
}

/// Whether a comment could also be a row, as `#1,3,5,4` could under `id,a,b,c`. Its first cell is
/// ignored, and it has a number where the query belongs.
pub(super) fn may_be_row(comment: &str, table: &Header) -> bool {
    let cells = table.separator.split(comment).unwrap_or_default();
    let cells = filled(&cells);
    !is_unmistakable(comment)
        && table.columns.iter().all(|column| (1..cells.len()).contains(column))
        && table.columns.iter().any(|&column| parse_number(&cells[column]).is_ok())
}

/// Whether `line` begins with a spreadsheet's error, as `#N/A,5,4` and `#DIV/0!,5,4` do. Taking
/// that for a comment would drop a row in silence.
fn begins_with_failed_cell(line: &str) -> bool {
    let Some((cell, rest)) = line.split_once(is_mark) else { return false };
    let next_cell = rest.trim_start_matches(is_separator);
    is_error_code(cell)
        && next_cell.starts_with(|it: char| it.is_ascii_digit() || "#\"".contains(it))
}

/// Whether the first `#` of a table's row is a spreadsheet's error in a column that is read.
fn has_failed_cell(line: &str, table: &Header) -> bool {
    if !line.contains('#') {
        return false;
    }
    let cells = table.separator.split(line).unwrap_or_default();
    let Some(first) = cells.iter().position(|cell| cell.contains('#')) else { return false };
    // On a line by itself, `#TODO!` is a comment.
    let has_other_value = |&column: &usize| {
        let is_value = |cell: &String| is_error_code(cell) || parse_number(cell).is_ok();
        column != first && cells.get(column).is_some_and(is_value)
    };
    table.reads(first) && is_error_code(&cells[first]) && table.columns.iter().any(has_other_value)
}

/// Recognises `#N/A`, `#REF!` and `#NAME?`, in any language.
fn is_error_code(cell: &str) -> bool {
    cell.starts_with('#')
        && !cell.contains(|it: char| it.is_lowercase() || it == ' ')
        && (cell.ends_with(['!', '?']) || cell.contains('/'))
}
