//! Query files as people save them: bounded lines in, queries or a located error out.

use std::io::{BufRead, Write};

use anyhow::Result;

use super::Source;
use super::grammar::{BadLine, Grammar};
use crate::Query;
use crate::judge::problem::{Problem, Syntax};

const MAX_LINE_BYTES: usize = 65_536;

#[derive(Default)]
pub(super) struct QueryFile {
    line: Vec<u8>,
    /// The last line ended in CR, so an LF that follows is part of that ending.
    after_cr: bool,
    pub(super) grammar: Grammar,
    /// It failed at a lone number above any data: the usual sign of another problem's input.
    pub(super) met_count: bool,
}

impl QueryFile {
    pub(super) fn next(
        &mut self,
        text: &mut Source,
        out: &mut impl Write,
    ) -> Result<Option<Query>> {
        while self.read_line(text, out)? {
            match self.grammar.read(&self.line, text.line_number) {
                Ok(None) => {}
                Err(bad) => return Err(text.locate(self.with_pointer(bad, text))),
                Ok(query) => return Ok(query),
            }
        }
        self.grammar.end().map(|()| None).map_err(|bad| text.locate(bad))
    }

    fn with_pointer(&mut self, mut bad: BadLine, text: &Source) -> BadLine {
        let is_lone_number = self.line.trim_ascii().iter().all(u8::is_ascii_digit);
        self.met_count = is_lone_number && self.grammar.is_open() && bad.number == text.line_number;
        if self.met_count {
            for problem in Problem::ALL.iter().filter(|it| it.statement().syntax == Syntax::Counted)
            {
                let name = problem.name();
                bad.cause += &format!("; if that is the number of cases, add --problem {name}");
            }
        }
        bad
    }

    /// Reads up to LF, CRLF or CR. Returns whether there was a line.
    fn read_line(&mut self, text: &mut Source, out: &mut impl Write) -> Result<bool> {
        self.line.clear();
        text.line_number += 1;
        loop {
            let bytes = text.peek(out)?;
            if bytes.is_empty() {
                return Ok(!self.line.is_empty());
            }
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                text.bytes.consume(1);
                continue;
            }
            let before = self.line.len();
            self.line.extend(bytes.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')));
            let end = Some(self.line.len() - before).filter(|&end| end < bytes.len());
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            text.bytes.consume(used);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(text.error(format!("the line is longer than {MAX_LINE_BYTES} bytes")));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
