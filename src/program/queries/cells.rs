//! One record as CSV cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The text ends inside a quoted cell.
#[derive(Debug)]
pub(super) struct Unclosed;

/// A reader for each separator, built on first use: that takes longer than answering a query.
#[derive(Default)]
pub(super) struct Splitter(Vec<(char, Reader)>);

impl Splitter {
    /// The trimmed, unquoted cells, without the empty ones at the end. A space as the separator
    /// stands for any run of whitespace.
    pub(super) fn split(&mut self, line: &str, separator: char) -> Result<Vec<String>, Unclosed> {
        let line = match separator {
            ' ' => line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n",
            // CSV only sees a quotation mark directly after the separator.
            _ => line.replace(&format!("{separator} \""), &format!("{separator}\"")) + "\n",
        };
        let reader = self.reader(separator);
        let (mut rest, mut cell, mut cells) = (line.as_bytes(), vec![0; line.len()], Vec::new());
        while !rest.is_empty() && line != "\n" {
            let (result, read, written) = reader.read_field(rest, &mut cell);
            if !matches!(result, ReadFieldResult::Field { .. }) {
                return Err(Unclosed);
            }
            cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
            rest = &rest[read..];
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(cells)
    }

    fn reader(&mut self, separator: char) -> &mut Reader {
        let known = self.0.iter().position(|(it, _)| *it == separator).unwrap_or_else(|| {
            self.0.push((separator, ReaderBuilder::new().delimiter(separator as u8).build()));
            self.0.len() - 1
        });
        let reader = &mut self.0[known].1;
        reader.reset();
        reader
    }
}

/// Whether each quotation mark of a record opens a cell, closes one, or is doubled inside one.
///
/// The CSV reader is lenient. In a record of several lines it would take `"five` and `"six`, each of
/// which lacks its end, for one cell, and the rows between them would vanish.
pub(super) fn is_well_quoted(record: &[u8]) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b",;\t ".contains(byte));
    let parts = Vec::from_iter(record.split(|&byte| byte == b'"'));
    parts.iter().enumerate().step_by(2).all(|(at, unquoted)| {
        (at == 0 || is_edge(unquoted.first()))
            && (at + 1 == parts.len() || is_edge(unquoted.last()))
    })
}
