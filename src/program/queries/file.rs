//! Query files as people save them: bounded lines in, queries or a located error out.

use std::io::BufRead;

use anyhow::{Context, Error, Result, anyhow};

use super::grammar::{BadLine, Grammar};
use crate::Query;
use crate::judge::problem::Problem;
use crate::program::files::Text;

const MAX_LINE_BYTES: usize = 65_536;

pub(super) struct QueryFile {
    name: String,
    text: Text,
    line: Vec<u8>,
    line_number: u64,
    /// The last line ended in CR, so an LF that follows is part of that ending.
    after_cr: bool,
    grammar: Grammar,
    has_queries: bool,
}

impl QueryFile {
    pub(super) fn new(name: String, text: Text) -> Self {
        let (line, grammar) = (Vec::new(), Grammar::default());
        Self { name, text, line, line_number: 0, after_cr: false, grammar, has_queries: false }
    }

    /// For a person at a terminal, who should hear of a mistyped first line at once.
    pub(super) fn expect_no_title(&mut self) {
        self.grammar.expect_no_title();
    }

    /// The next query. `before_waiting` is called before each read that could block.
    pub(super) fn next_or_wait(
        &mut self,
        mut before_waiting: impl FnMut() -> Result<()>,
    ) -> Result<Option<Query>> {
        while self.read_line(&mut before_waiting)? {
            match self.grammar.read(&self.line, self.line_number) {
                Ok(None) => {}
                Err(bad) => return Err(self.locate(self.with_pointer(bad))),
                Ok(query) => {
                    self.has_queries = true;
                    return Ok(query);
                }
            }
        }
        self.grammar.end().map(|()| None).map_err(|bad| self.locate(bad))
    }

    /// A lone number at the start is the usual sign of another problem's input.
    fn with_pointer(&self, mut bad: BadLine) -> BadLine {
        if !self.has_queries && bad.number == self.line_number && is_lone_number(&self.line) {
            for problem in Problem::ALL.iter().filter(|it| it.statement().requires_batches()) {
                let name = problem.name();
                bad.cause += &format!("; if that is the number of cases, add --problem {name}");
            }
        }
        bad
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
    pub(super) fn error(&self, cause: String) -> Error {
        self.locate(BadLine { number: self.line_number, cause })
    }

    fn locate(&self, BadLine { number, cause }: BadLine) -> Error {
        anyhow!("{}, line {number}: {cause}", self.name)
    }
}

pub(super) fn is_lone_number(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit))
}
