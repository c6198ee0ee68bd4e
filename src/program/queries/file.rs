//! Cuts a query file into records of a bounded length, and gives each to the grammar.

use std::io::{BufRead, Write};

use anyhow::{Error, Result};

use super::cells::is_well_quoted;
use super::grammar::{Grammar, Read};
use super::{BadLine, Source, plain};
use crate::Query;
use crate::judge::problem::{Problem, Syntax};

const MAX_RECORD_BYTES: usize = 65_536;

#[derive(Default)]
pub(super) struct QueryFile {
    /// A line, or several if a quoted cell has line breaks.
    record: Vec<u8>,
    /// The last line ended in CR, so an LF that follows is part of that ending.
    after_cr: bool,
    pub(super) grammar: Grammar,
    /// Reading failed at a lone number above any data. That usually begins another problem's input.
    pub(super) failed_at_count: bool,
}

impl QueryFile {
    #[inline]
    pub(super) fn next(
        &mut self,
        text: &mut Source,
        out: &mut impl Write,
    ) -> Result<Option<Query>> {
        // Most lines are read straight from the buffer.
        let buffer = text.bytes.buffer();
        let line = buffer.strip_prefix(b"\n").filter(|_| self.after_cr).unwrap_or(buffer);
        if self.grammar.is_in_plain_data()
            && let Some((query, &[end @ (b'\n' | b'\r'), ref rest @ ..])) =
                plain::leading_query(line)
        {
            text.bytes.consume(buffer.len() - rest.len());
            text.line_number += 1;
            self.after_cr = end == b'\r';
            return Ok(Some(query));
        }
        self.next_record(text, out)
    }

    fn next_record(&mut self, text: &mut Source, out: &mut impl Write) -> Result<Option<Query>> {
        loop {
            self.record.clear();
            if !self.read_line(text, out)? {
                return self.grammar.end().map(|()| None).map_err(|bad| text.locate(bad));
            }
            let number = text.line_number;
            let mut read = self.grammar.read(&self.record, number);
            if matches!(read, Ok(Read::Unclosed)) && self.read_rest_of_cell(text, out)? {
                read = self.grammar.read(&self.record, number);
            }
            match read {
                Ok(Read::Nothing) => {}
                Ok(Read::Query(query)) => return Ok(Some(query)),
                Ok(Read::Unclosed) => {
                    let cause = "a quoted cell is not closed. Inside one, write \" as \"\"".into();
                    return Err(text.locate(BadLine { number, cause }));
                }
                Err(bad) => return Err(text.locate(self.with_advice_on_count(bad, text))),
            }
        }
    }

    /// Adds lines until the record's quotation marks pair up. Returns whether it is then well quoted.
    #[cold]
    fn read_rest_of_cell(&mut self, text: &mut Source, out: &mut impl Write) -> Result<bool> {
        let count_marks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'"').count();
        let mut marks = count_marks(&self.record);
        while marks % 2 == 1 {
            self.record.push(b'\n');
            let old_len = self.record.len();
            if !self.read_line(text, out)? {
                return Ok(false);
            }
            marks += count_marks(&self.record[old_len..]);
        }
        Ok(is_well_quoted(&String::from_utf8_lossy(&self.record)))
    }

    /// Adds advice to an error at a lone number, which may be the number of cases.
    fn with_advice_on_count(&mut self, mut bad: BadLine, text: &Source) -> BadLine {
        let is_lone_number = self.record.trim_ascii().iter().all(u8::is_ascii_digit);
        let is_about_record = bad.number == text.line_number;
        self.failed_at_count = is_lone_number && is_about_record && self.grammar.is_at_top();
        if self.failed_at_count {
            let has_count = |problem: &Problem| problem.statement().syntax == Syntax::Counted;
            for name in Problem::ALL.into_iter().filter(has_count).map(Problem::name) {
                bad.cause += &format!("; if that is the number of cases, add --problem {name}");
            }
        }
        bad
    }

    /// Adds a line to the record, without its LF, CRLF or CR. Returns whether there was a line.
    #[inline]
    fn read_line(&mut self, text: &mut Source, out: &mut impl Write) -> Result<bool> {
        let old_len = self.record.len();
        text.line_number += 1;
        loop {
            let bytes = text.peek(out)?;
            if bytes.is_empty() {
                return Ok(self.record.len() > old_len);
            }
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                text.bytes.consume(1);
                continue;
            }
            let len = bytes.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            let ending = bytes.get(len).copied();
            self.record.extend_from_slice(&bytes[..len]);
            self.after_cr = ending == Some(b'\r');
            text.bytes.consume(len + usize::from(ending.is_some()));
            if self.record.len() > MAX_RECORD_BYTES {
                return Err(self.too_long(text));
            }
            if ending.is_some() {
                return Ok(true);
            }
        }
    }

    fn too_long(&self, text: &Source) -> Error {
        let breaks = self.record.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let what = if breaks == 0 { "the line" } else { "with its quoted cell, the record" };
        let cause = format!("{what} is longer than {MAX_RECORD_BYTES} bytes");
        text.locate(BadLine { number: text.line_number - breaks, cause })
    }
}
