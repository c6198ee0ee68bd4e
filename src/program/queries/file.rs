//! Query files as people save them: bounded lines in, queries or a located error out.

use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};

use super::grammar::{BadLine, Grammar};
use crate::Query;
use crate::program::files::{self, Text};

const MAX_LINE_BYTES: usize = 65_536;

pub(crate) struct QueryFile {
    name: String,
    text: Text,
    line: Vec<u8>,
    line_number: u64,
    /// The last line ended in CR, so an LF that follows is part of that ending.
    after_cr: bool,
    grammar: Grammar,
}

impl QueryFile {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            name: files::name(path),
            text: files::open_text(path)?,
            line: Vec::new(),
            line_number: 0,
            after_cr: false,
            grammar: Grammar::default(),
        })
    }

    /// For a person at a terminal, who should hear of a mistyped first line at once.
    pub(crate) fn expect_no_title(&mut self) {
        self.grammar.expect_no_title();
    }

    /// The next query. `before_waiting` is called before each read that could block.
    pub(crate) fn next_or_wait(
        &mut self,
        mut before_waiting: impl FnMut() -> Result<()>,
    ) -> Result<Option<Query>> {
        while self.read_line(&mut before_waiting)? {
            match self.grammar.read(&self.line, self.line_number) {
                Ok(None) => {}
                other => return other.map_err(|bad| self.locate(bad)),
            }
        }
        self.grammar.end().map(|()| None).map_err(|bad| self.locate(bad))
    }

    /// Reads up to LF, CRLF or CR. Returns whether there was a line.
    fn read_line(&mut self, before_waiting: &mut impl FnMut() -> Result<()>) -> Result<bool> {
        self.line.clear();
        self.line_number += 1;
        loop {
            if self.text.buffer().is_empty() {
                before_waiting()?;
            }
            let bytes =
                self.text.fill_buf().with_context(|| format!("cannot read {}", self.name))?;
            if bytes.is_empty() {
                return Ok(!self.line.is_empty());
            }
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                self.text.consume(1);
                continue;
            }
            let before = self.line.len();
            self.line.extend(bytes.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')));
            let end = Some(self.line.len() - before).filter(|&end| end < bytes.len());
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.text.consume(used);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(self.error(format!("the line is longer than {MAX_LINE_BYTES} bytes")));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// An error in the line that was read last.
    pub(crate) fn error(&self, cause: String) -> Error {
        self.locate(BadLine { number: self.line_number, cause })
    }

    fn locate(&self, BadLine { number, cause }: BadLine) -> Error {
        anyhow!("{}, line {number}: {cause}", self.name)
    }
}

impl Iterator for QueryFile {
    type Item = Result<Query>;

    fn next(&mut self) -> Option<Result<Query>> {
        self.next_or_wait(|| Ok(())).transpose()
    }
}
