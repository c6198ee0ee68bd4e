//! One line as CSV cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// A reader for each separator, built on first use: that takes longer than answering a query.
#[derive(Default)]
pub(super) struct Splitter(Vec<(char, Reader)>);

impl Splitter {
    /// The trimmed, unquoted cells, without the empty ones at the end. A space as the separator
    /// stands for any run of whitespace.
    pub(super) fn split(&mut self, line: &str, separator: char) -> Result<Vec<String>, String> {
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
                return Err("a quoted cell is not closed; keep each query on one line".into());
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
