//! The answers to many queries in one text, as a checker gets them.

use std::io::{self, BufRead, Read};

use super::problem::Problem;
use super::replay::{Then, replay};
use super::tokens::{BYTES_PER_ANSWER, Token, Tokens};
use super::{Rejection, reading};
use crate::Query;

const READ_BYTES: usize = 64 * 1024;
const KEPT_BYTES: usize = BYTES_PER_ANSWER as usize;

pub(crate) struct Answers<R> {
    tokens: Tokens<Keeping<R>>,
    /// The current answer's first token, which was read to see where the one before ended.
    first: Vec<u8>,
}

impl<R: Read> Answers<R> {
    pub(crate) fn new(problem: Problem, text: R) -> Self {
        let keeping = Keeping { text, buffer: Vec::new(), kept_from: 0, at: 0, end: 0 };
        Self { tokens: Tokens::new(problem, keeping), first: Vec::new() }
    }

    pub(crate) fn is_empty(&mut self) -> io::Result<bool> {
        Ok(self.tokens.peek()? == Token::End)
    }

    /// Judges the next answer. After a rejection there is no telling where the next one starts.
    pub(crate) fn judge(&mut self, query: Query, then: Then) -> io::Result<Result<(), Rejection>> {
        self.tokens.peek()?;
        self.first.clear();
        self.first.extend_from_slice(self.tokens.text());
        let line = self.tokens.line();
        self.tokens.input().keep_from_here();
        Ok(match replay(&mut self.tokens, query, then)? {
            Ok(_) => Ok(()),
            Err(rejection) if reading::may_have_slips(&rejection) => {
                self.first.extend_from_slice(self.tokens.input().kept_and_what_follows()?);
                Err(reading::look_behind_among(rejection, &self.first, line, then))
            }
            Err(rejection) => Err(rejection),
        })
    }
}

/// A buffered reader that keeps the first MiB that it has given since it was told to.
struct Keeping<R> {
    text: R,
    buffer: Vec<u8>,
    kept_from: usize,
    at: usize,
    end: usize,
}

impl<R: Read> Keeping<R> {
    fn keep_from_here(&mut self) {
        self.kept_from = self.at;
    }

    fn kept_and_what_follows(&mut self) -> io::Result<&[u8]> {
        while self.end - self.kept_from < KEPT_BYTES && self.refill()? > 0 {}
        Ok(&self.buffer[self.kept_from..self.end])
    }

    fn refill(&mut self) -> io::Result<usize> {
        let kept = self.kept_from..self.end.min(self.kept_from + KEPT_BYTES);
        (self.kept_from, self.at) = (0, kept.len());
        if kept.start > 0 {
            self.buffer.copy_within(kept, 0);
        }
        self.buffer.resize(self.buffer.len().max(self.at + READ_BYTES), 0);
        let len = self.text.read(&mut self.buffer[self.at..][..READ_BYTES])?;
        self.end = self.at + len;
        Ok(len)
    }
}

impl<R: Read> BufRead for Keeping<R> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.end {
            self.refill()?;
        }
        Ok(&self.buffer[self.at..self.end])
    }

    #[inline]
    fn consume(&mut self, len: usize) {
        self.at += len;
    }
}

impl<R: Read> Read for Keeping<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}
