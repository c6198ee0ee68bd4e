//! A solver's output as tokens, read in constant memory and up to a limit.

use std::io::{self, BufRead};

use arrayvec::ArrayVec;

use crate::Operation;

/// What any answer may take, whitespace included.
pub(crate) const BYTES_PER_ANSWER: u64 = 1 << 20;
/// What each operation adds to that, up to the length of the shortest answer.
pub(crate) const BYTES_PER_STEP: u64 = 64;
/// Enough to quote, and longer than any token that belongs.
const JUNK_BYTES_KEPT: usize = 200;
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Operation(Operation),
    Count(u64),
    Impossible,
    /// A word that is none of those, with the rest of its line.
    Junk,
    PastLimit,
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) line: u64,
    pub(crate) offset: u64,
}

pub(crate) struct Tokens<R> {
    input: R,
    /// The text of the last token that was not an operation.
    text: ArrayVec<u8, JUNK_BYTES_KEPT>,
    put_back: Option<Token>,
    place: Place,
    limit: u64,
}

impl<R: BufRead> Tokens<R> {
    pub(crate) fn new(input: R) -> Self {
        let (place, limit) = (Place { line: 1, offset: 0 }, BYTES_PER_ANSWER);
        Self { input, text: ArrayVec::new(), put_back: None, place, limit }
    }

    /// Where the last token ends.
    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Discards what is left, and says whether the output ran past the limit.
    pub(crate) fn overflows(mut self) -> io::Result<bool> {
        self.read_while(|_| true, false)?;
        Ok(self.room() == 0)
    }

    pub(crate) fn allow_answer(&mut self) {
        self.limit = self.place.offset + BYTES_PER_ANSWER;
    }

    pub(crate) fn put_back(&mut self, token: Token) {
        self.put_back = Some(token);
    }

    pub(crate) fn next(&mut self) -> io::Result<Token> {
        if let Some(token) = self.put_back.take() {
            return Ok(token);
        }
        self.text.clear();
        self.read_while(is_space, false)?;
        let is_first = self.place.offset == 0;
        self.read_while(|byte| !is_space(byte), true)?;
        if self.room() == 0 {
            return Ok(Token::PastLimit);
        }
        if is_first && self.text.starts_with(BYTE_ORDER_MARK) {
            self.text.drain(..BYTE_ORDER_MARK.len());
            if self.text.is_empty() {
                return self.next();
            }
        }
        let token = classify(&self.text);
        if token == Token::Junk {
            self.read_while(|byte| byte != b'\n' && byte != b'\r', true)?;
        }
        Ok(token)
    }

    /// Reads operations for as long as they come, and says where the last ends. The first `needed`
    /// raise the limit.
    pub(crate) fn operations(
        &mut self,
        mut needed: u64,
        mut each: impl FnMut(Operation),
    ) -> io::Result<Place> {
        let mut taken = 0;
        loop {
            // Most of an output is read in this inner loop, straight from the buffer.
            let room = self.room().saturating_sub(1);
            let buffer = self.input.fill_buf()?;
            let (buffer, mut len) = (&buffer[..buffer.len().min(room)], 0);
            while let Some((operation, bytes)) = operation_on_next_line(&buffer[len..]) {
                each(operation);
                (len, taken) = (len + bytes, taken + 1);
                self.place.line += 1;
            }
            self.consume(len);
            self.limit += taken.min(needed) * BYTES_PER_STEP;
            needed = needed.saturating_sub(taken);

            let end = self.place;
            match self.next()? {
                Token::Operation(operation) => each(operation),
                other => {
                    self.put_back(other);
                    return Ok(end);
                }
            }
            taken = 1;
        }
    }

    /// The bytes that may still be read: one more than the limit, to see that it was passed.
    fn room(&self) -> usize {
        usize::try_from(self.limit + 1 - self.place.offset).unwrap_or(usize::MAX)
    }

    fn consume(&mut self, len: usize) {
        self.input.consume(len);
        self.place.offset += len as u64;
    }

    fn read_while(&mut self, wanted: impl Fn(u8) -> bool, keep: bool) -> io::Result<()> {
        while let room @ 1.. = self.room() {
            let bytes = self.input.fill_buf()?;
            let len = bytes.iter().take(room).take_while(|&&byte| wanted(byte)).count();
            if keep {
                self.text.extend(bytes[..len.min(self.text.remaining_capacity())].iter().copied());
            } else {
                self.place.line +=
                    bytes[..len].iter().filter(|&&byte| byte == b'\n').count() as u64;
            }
            let is_done = len < bytes.len() || bytes.is_empty();
            self.consume(len);
            if is_done {
                break;
            }
        }
        Ok(())
    }
}

pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// The usual case: a line ending, an operation and whitespace. Also gives the bytes up to that.
#[inline]
fn operation_on_next_line(bytes: &[u8]) -> Option<(Operation, usize)> {
    let (ending, line) = match bytes.first_chunk::<12>()? {
        [b'\n', line @ .., _] => (1, line),
        [b'\r', b'\n', line @ ..] => (2, line),
        _ => return None,
    };
    for operation in Operation::ALL {
        let name = operation.as_str().as_bytes();
        if line.starts_with(name) && is_space(line[name.len()]) {
            return Some((operation, ending + name.len()));
        }
    }
    None
}

pub(crate) fn classify(word: &[u8]) -> Token {
    match word {
        [] => Token::End,
        b"impossible" => Token::Impossible,
        [b'0'] | [b'1'..=b'9', ..] => {
            let count = str::from_utf8(word).ok().and_then(|digits| digits.parse().ok());
            count.map_or(Token::Junk, Token::Count)
        }
        _ => (Operation::ALL.into_iter())
            .find(|operation| operation.as_str().as_bytes() == word)
            .map_or(Token::Junk, Token::Operation),
    }
}
