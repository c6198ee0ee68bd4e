//! Input that gives the number of its queries and then their numbers, with any whitespace between.

use std::io::{BufRead, Write};

use anyhow::Result;

use super::{Source, parse_number};
use crate::Query;
use crate::text::{counted, quote};

/// This is longer than any number, and longer than the part of a word that a message quotes.
const MAX_WORD_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct CountedFile {
    word: Vec<u8>,
    /// The number of queries. It is `None` until the first number has been read.
    promised: Option<u32>,
    given: u32,
    /// A person at a terminal is done after the last query, so no end is waited for.
    pub(super) is_typed: bool,
}

impl CountedFile {
    pub(super) fn next(
        &mut self,
        text: &mut Source,
        out: &mut impl Write,
    ) -> Result<Option<Query>> {
        if self.promised.is_none() && self.read_word(text, out)? {
            self.promised = Some(self.number("the number of cases", text)?);
        }
        let Some(promised) = self.promised else { return Ok(None) };
        let promise = || format!("the first number promises {}", counted(promised.into(), "case"));
        if self.given == promised {
            if !self.is_typed && self.read_word(text, out)? {
                let extra = quote(&self.word);
                return Err(text.error(format!("{}, but {extra} follows", promise())));
            }
            return Ok(None);
        }
        self.given += 1;
        let case = self.given;
        let mut number = |name| {
            if !self.read_word(text, out)? {
                let cause = format!("{}, but {name} of case {case} is missing", promise());
                return Err(text.error(cause));
            }
            self.number(name, text)
        };
        let query = Query::new(number("a")?, number("b")?, number("c")?);
        query.map(Some).map_err(|why| text.error(why))
    }

    /// The word that was read last, as a number. An error calls it `name`.
    fn number(&self, name: &str, text: &Source) -> Result<u32> {
        let word = String::from_utf8_lossy(&self.word);
        let number = match word.parse() {
            _ if self.word.len() > MAX_WORD_BYTES => Err("is too long for a number"),
            _ if word.starts_with('#') => Err("starts a comment, and this problem allows none"),
            plain => plain.or_else(|_| parse_number(&word)),
        };
        number.map_err(|why| text.error(format!("{name} = {} {why}", quote(&self.word))))
    }

    /// Returns whether there was a word. Of one that is too long, it reads a byte past the limit.
    fn read_word(&mut self, text: &mut Source, out: &mut impl Write) -> Result<bool> {
        self.word.clear();
        while self.word.len() <= MAX_WORD_BYTES {
            match text.peek(out)?.first() {
                Some(&space @ (b' ' | b'\t'..=b'\r')) if self.word.is_empty() => {
                    text.line_number += u64::from(space == b'\n');
                }
                None | Some(b' ' | b'\t'..=b'\r') => break,
                Some(&byte) => self.word.push(byte),
            }
            text.bytes.consume(1);
        }
        Ok(!self.word.is_empty())
    }
}
