//! Query files as people save them: bounded lines in, queries or a located error out.

use std::io::BufRead;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};

use super::row::{self, Row, RowParser};
use crate::Query;
use crate::files::{self, Text};

const MAX_LINE_BYTES: usize = 65_536;
/// How far down a header may stand below titles.
const MAX_TITLE_LINES: u32 = 20;

pub(crate) struct QueryFile {
    name: String,
    text: Text,
    line: Vec<u8>,
    line_number: u64,
    /// The last line ended in CR, so an LF that follows is part of that ending.
    after_cr: bool,
    titles_allowed: u32,
    rows: RowParser,
}

impl QueryFile {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            name: files::name(path),
            text: files::open_text(path)?,
            line: Vec::new(),
            line_number: 0,
            after_cr: false,
            titles_allowed: MAX_TITLE_LINES,
            rows: RowParser::default(),
        })
    }

    /// Reports a line of words at once, without waiting to see whether a header follows it.
    pub(crate) fn expect_no_title(&mut self) {
        self.titles_allowed = 0;
    }

    /// The next query. `before_waiting` is called before each read that could block.
    pub(crate) fn next_or_wait(
        &mut self,
        mut before_waiting: impl FnMut() -> Result<()>,
    ) -> Result<Option<Query>> {
        // Words are a title only if a header follows; otherwise they are a mistyped query.
        let mut unless_title = None;
        while self.read_line(&mut before_waiting)? {
            match self.rows.parse(&self.line) {
                Ok(Row::Blank) => {}
                Ok(Row::Header) => (unless_title, self.titles_allowed) = (None, 0),
                Ok(Row::Query(query)) => {
                    self.titles_allowed = 0;
                    return unless_title.map_or(Ok(Some(query)), Err);
                }
                Err(cause) => {
                    let first_error = unless_title.unwrap_or_else(|| self.error(&cause));
                    if self.titles_allowed == 0 || !row::could_be_title(&self.line) {
                        return Err(first_error);
                    }
                    self.titles_allowed -= 1;
                    unless_title = Some(first_error);
                }
            }
        }
        unless_title.map_or(Ok(None), Err)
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
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.text.consume(used);
            if self.line.len() > MAX_LINE_BYTES {
                return Err(self.error(&format!("the line is longer than {MAX_LINE_BYTES} bytes")));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    fn error(&self, cause: &str) -> Error {
        anyhow!("{}, line {}: {cause}", self.name, self.line_number)
    }
}

impl Iterator for QueryFile {
    type Item = Result<Query>;

    fn next(&mut self) -> Option<Result<Query>> {
        self.next_or_wait(|| Ok(())).transpose()
    }
}
