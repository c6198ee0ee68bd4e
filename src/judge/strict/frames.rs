//! Divides a batch's output into answers as it streams, whether or not they are right.
//!
//! An answer is one word, a count or the word for "impossible", and any operations after it. So a
//! *frame* starts at each word that cannot be an operation, and a well-formed answer is one frame.

use std::io::{self, BufRead, BufReader, Read};

use super::tokens::is_space;
use crate::judge::problem::Problem;

const BUFFER_BYTES: usize = 64 * 1024;

/// How one query's output would lie among others in a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    OneFrame,
    /// One frame with no newline at its end, so that the next would run into it.
    Unterminated,
    Other,
}

impl Shape {
    pub(crate) fn of(problem: Problem, output: &[u8]) -> Self {
        let Some(start) = output.iter().position(|&byte| !is_space(byte)) else {
            return Self::Other;
        };
        let (boundary, text) = (Boundary::of(problem), &output[start..]);
        match boundary.is_between(b' ', text[0]) && boundary.next(text).is_none() {
            true if is_space(text[text.len() - 1]) => Self::OneFrame,
            true => Self::Unterminated,
            false => Self::Other,
        }
    }
}

/// Reading gives the current frame, and ends with it.
pub(crate) struct Frames<R> {
    boundary: Boundary,
    input: BufReader<R>,
    /// How many of the buffered bytes are known to be in the frame.
    available: usize,
    /// Whether the next frame starts right after those.
    is_complete: bool,
    /// The frame's last byte so far, once its first word has begun.
    last: Option<u8>,
}

impl<R: Read> Frames<R> {
    pub(crate) fn new(problem: Problem, input: R) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Self { boundary: Boundary::of(problem), input, available: 0, is_complete: true, last: None }
    }

    /// Opens the next frame, if there is one. The last must have been read to its end.
    pub(crate) fn advance(&mut self) -> io::Result<bool> {
        (self.is_complete, self.last) = (false, None);
        Ok(!self.fill_buf()?.is_empty())
    }

    fn scan(&mut self) -> io::Result<()> {
        let bytes = self.input.fill_buf()?;
        let Some(&first) = bytes.first() else { return Ok(()) };
        let (from, end) = match self.last {
            Some(last) if self.boundary.is_between(last, first) => (Some(0), Some(0)),
            Some(_) => (Some(0), self.boundary.next(bytes)),
            None => {
                let word = bytes.iter().position(|&byte| !is_space(byte));
                (word, word.and_then(|word| Some(word + self.boundary.next(&bytes[word..])?)))
            }
        };
        self.last = from.and(bytes.last().copied());
        (self.available, self.is_complete) = (end.unwrap_or(bytes.len()), end.is_some());
        Ok(())
    }
}

/// Where one frame ends and the next starts.
#[derive(Clone, Copy)]
struct Boundary {
    has_operations: bool,
}

impl Boundary {
    fn of(problem: Problem) -> Self {
        Self { has_operations: problem.statement().lists_operations }
    }

    fn is_between(self, before: u8, byte: u8) -> bool {
        let starts_operation = (byte == b'F') | (byte == b'P') | (byte == b'D');
        is_space(before) & !is_space(byte) & !(starts_operation & self.has_operations)
    }

    /// The first place after 0 where a frame starts.
    fn next(self, bytes: &[u8]) -> Option<usize> {
        const BLOCK: usize = 16;
        let mut from = 0;
        // Testing a whole block, with no early exit, compiles to a few vector instructions.
        while let Some(block) = bytes[from..].first_chunk::<{ BLOCK + 1 }>()
            && !(0..BLOCK)
                .fold(false, |found, at| found | self.is_between(block[at], block[at + 1]))
        {
            from += BLOCK;
        }
        let pair = bytes[from..].windows(2).position(|pair| self.is_between(pair[0], pair[1]))?;
        Some(from + pair + 1)
    }
}

impl<R: Read> BufRead for Frames<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.available == 0 && !self.is_complete {
            self.scan()?;
        }
        Ok(&self.input.buffer()[..self.available])
    }

    fn consume(&mut self, len: usize) {
        self.input.consume(len);
        self.available -= len;
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

#[test]
fn frames_are_the_same_wherever_a_read_ends() {
    let long = format!("9 {}", "FILL(1)\r\nPOUR(1,2)  DROP(2)\n".repeat(3));
    let expected = [" \n1\nFILL(1)\n\n", "impossible ", "-1\n", &long, "oops DEBUG\t", "0"];
    let output = expected.concat();
    for cut in 0..output.len() {
        let (early, late) = output.as_bytes().split_at(cut);
        let (mut frames, mut found) = (Frames::new(Problem::Pots, early.chain(late)), Vec::new());
        while frames.advance().unwrap() {
            found.push(io::read_to_string(&mut frames).unwrap());
        }
        assert_eq!(found, expected, "cut at {cut}");
    }
}
