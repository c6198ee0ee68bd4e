//! Query files as people save them: bounded records in, queries or a located error out.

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
    /// It failed at a lone number above any data: the usual sign of another problem's input.
    pub(super) met_count: bool,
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
            (text.line_number, self.after_cr) = (text.line_number + 1, end == b'\r');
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
                Err(bad) => return Err(text.locate(self.with_pointer(bad, text))),
            }
        }
    }

    /// Adds lines until the record's quotation marks pair up. Returns whether they do.
    #[cold]
    fn read_rest_of_cell(&mut self, text: &mut Source, out: &mut impl Write) -> Result<bool> {
        let count_marks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'"').count();
        let mut marks = count_marks(&self.record);
        while marks % 2 == 1 {
            self.record.push(b'\n');
            let start = self.record.len();
            if !self.read_line(text, out)? {
                return Ok(false);
            }
            marks += count_marks(&self.record[start..]);
        }
        Ok(is_well_quoted(&String::from_utf8_lossy(&self.record)))
    }

    fn with_pointer(&mut self, mut bad: BadLine, text: &Source) -> BadLine {
        let is_lone_number = self.record.trim_ascii().iter().all(u8::is_ascii_digit);
        self.met_count =
            is_lone_number && self.grammar.is_at_top() && bad.number == text.line_number;
        if self.met_count {
            for problem in Problem::ALL.iter().filter(|it| it.statement().syntax == Syntax::Counted)
            {
                let name = problem.name();
                bad.cause += &format!("; if that is the number of cases, add --problem {name}");
            }
        }
        bad
    }

    /// Adds to the record up to LF, CRLF or CR. Returns whether there was a line.
    #[inline]
    fn read_line(&mut self, text: &mut Source, out: &mut impl Write) -> Result<bool> {
        let start = self.record.len();
        text.line_number += 1;
        loop {
            let bytes = text.peek(out)?;
            if bytes.is_empty() {
                return Ok(self.record.len() > start);
            }
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                text.bytes.consume(1);
                continue;
            }
            let before = self.record.len();
            self.record.extend(bytes.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')));
            let end = Some(self.record.len() - before).filter(|&end| end < bytes.len());
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            text.bytes.consume(used);
            if self.record.len() > MAX_RECORD_BYTES {
                return Err(self.too_long(text));
            }
            if end.is_some() {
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
