//! Input that gives the number of its queries and then their numbers, with any whitespace between.

use std::io::BufRead;

use anyhow::{Context, Error, Result, anyhow};

use super::parse_number;
use crate::Query;
use crate::program::files::Text;
use crate::text::{counted, quote};

/// Longer than any number, and than a message quotes.
const MAX_WORD_BYTES: usize = 200;

pub(super) struct CountedFile {
    name: String,
    text: Text,
    word: Vec<u8>,
    line_number: u64,
    /// `None` until the first number has been read.
    promised: Option<u32>,
    given: u32,
    waits_for_end: bool,
}

impl CountedFile {
    pub(super) fn new(name: String, text: Text) -> Self {
        let word = Vec::new();
        Self { name, text, word, line_number: 1, promised: None, given: 0, waits_for_end: true }
    }

    /// For a person at a terminal, who is done after the last query.
    pub(super) fn expect_no_end(&mut self) {
        self.waits_for_end = false;
    }

    /// The next query. `before_waiting` is called before each read that could block.
    pub(super) fn next_or_wait(
        &mut self,
        mut before_waiting: impl FnMut() -> Result<()>,
    ) -> Result<Option<Query>> {
        if self.promised.is_none() {
            self.promised = self.number("the number of cases", &mut before_waiting)?;
        }
        let Some(promised) = self.promised else { return Ok(None) };
        let promise = || format!("the first number promises {}", counted(promised.into(), "case"));
        if self.given == promised {
            if self.waits_for_end && self.read_word(&mut before_waiting)? {
                return Err(self.error(format!(
                    "{}, but {} follows",
                    promise(),
                    quote(&self.word)
                )));
            }
            return Ok(None);
        }
        self.given += 1;
        let mut number = |name| {
            self.number(name, &mut before_waiting)?.ok_or_else(|| {
                self.error(format!("{}, but {name} of case {} is missing", promise(), self.given))
            })
        };
        let query = Query::new(number("a")?, number("b")?, number("c")?);
        query.map(Some).map_err(|why| self.error(why.to_string()))
    }

    fn number(
        &mut self,
        name: &str,
        before_waiting: &mut impl FnMut() -> Result<()>,
    ) -> Result<Option<u32>> {
        if !self.read_word(before_waiting)? {
            return Ok(None);
        }
        let word = String::from_utf8_lossy(&self.word);
        let number = match word.parse() {
            _ if self.word.len() > MAX_WORD_BYTES => Err("is too long for a number"),
            plain => plain.or_else(|_| parse_number(&word)),
        };
        number.map(Some).map_err(|why| self.error(format!("{name} = {} {why}", quote(&self.word))))
    }

    /// Returns whether there was one. It stops one byte past the longest.
    fn read_word(&mut self, before_waiting: &mut impl FnMut() -> Result<()>) -> Result<bool> {
        self.word.clear();
        while self.word.len() <= MAX_WORD_BYTES {
            if self.text.buffer().is_empty() {
                before_waiting()?;
            }
            let bytes =
                self.text.fill_buf().with_context(|| format!("cannot read {}", self.name))?;
            match bytes.first() {
                Some(&space @ (b' ' | b'\t'..=b'\r')) if self.word.is_empty() => {
                    self.line_number += u64::from(space == b'\n');
                }
                None | Some(b' ' | b'\t'..=b'\r') => break,
                Some(&byte) => self.word.push(byte),
            }
            self.text.consume(1);
        }
        Ok(!self.word.is_empty())
    }

    /// An error in the line that was read last.
    pub(super) fn error(&self, cause: String) -> Error {
        anyhow!("{}, line {}: {cause}", self.name, self.line_number)
    }
}
