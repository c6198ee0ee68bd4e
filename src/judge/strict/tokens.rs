//! A solver's output as tokens, read in constant memory and up to a limit.

use std::io::{self, BufRead};

use arrayvec::ArrayVec;

use crate::judge::problem::{BYTES_PER_ANSWER, BYTES_PER_STEP, Problem};
use crate::judge::write::rounds::{CRLF_LINES, LINES};
use crate::{Operation, Plan, Pot, Query};

/// Enough to quote, and longer than any token that belongs.
const JUNK_BYTES_KEPT: usize = 200;
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Operation(Operation),
    Count(u64),
    /// Only where a count is the whole answer.
    Negative(i64),
    Impossible,
    /// A word that is none of those, with the rest of its line.
    Junk,
    PastLimit,
    End,
}

#[derive(Clone, Copy)]
struct Place {
    line: u64,
    offset: u64,
}

pub(crate) struct Tokens<R> {
    pub(crate) problem: Problem,
    input: R,
    /// The text of the last token that `next` or `peek` gave.
    text: ArrayVec<u8, JUNK_BYTES_KEPT>,
    peeked: Option<Token>,
    place: Place,
    limit: u64,
}

impl<R: BufRead> Tokens<R> {
    pub(crate) fn new(problem: Problem, input: R) -> Self {
        let (place, limit) = (Place { line: 1, offset: 0 }, BYTES_PER_ANSWER);
        Self { problem, input, text: ArrayVec::new(), peeked: None, place, limit }
    }

    /// The line on which the last token ends.
    pub(crate) fn line(&self) -> u64 {
        self.place.line
    }

    pub(crate) fn input(&mut self) -> &mut R {
        &mut self.input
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

    #[inline]
    pub(crate) fn peek(&mut self) -> io::Result<Token> {
        let token = self.next()?;
        self.peeked = Some(token);
        Ok(token)
    }

    #[inline]
    pub(crate) fn next(&mut self) -> io::Result<Token> {
        self.peeked.take().map_or_else(|| self.read_token(), Ok)
    }

    fn read_token(&mut self) -> io::Result<Token> {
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
        let token = classify(self.problem, &self.text);
        if token == Token::Junk {
            self.read_while(|byte| byte != b'\n' && byte != b'\r', true)?;
        }
        Ok(token)
    }

    /// The usual case, which needs no replay: after the count comes a shortest answer, with one
    /// operation a line, all in the buffer. Otherwise nothing is read. `ours` is one such answer.
    #[inline]
    pub(crate) fn shortest_cycle(&mut self, query: Query, ours: Plan) -> io::Result<Option<Plan>> {
        let has_room = self.room() > BYTES_PER_STEP as usize;
        let buffer = self.input.fill_buf()?;
        let (ending, text) = match buffer {
            [b'\n', text @ ..] => (1, text),
            [b'\r', b'\n', text @ ..] => (2, text),
            _ => return Ok(None),
        };
        let source = Pot::two_if(text.get("FILL(".len()) == Some(&b'2'));
        let theirs = Plan::new(query.capacities(), source, ours.len());
        let is_tie = || theirs.steps().last().is_some_and(|step| step.levels.holds(query.c()));
        if !has_room || ours.is_empty() || (theirs != ours && !is_tie()) {
            return Ok(None);
        }
        let len = if ending == 1 {
            LINES.recognise(text, theirs)
        } else {
            CRLF_LINES.recognise(text, theirs)
        };
        let Some(len) = len.filter(|&len| text.get(len).copied().is_some_and(is_space)) else {
            return Ok(None);
        };
        self.consume(ending + len);
        self.place.line += theirs.len();
        self.limit += theirs.len() * BYTES_PER_STEP;
        Ok(Some(theirs))
    }

    /// Reads operations for as long as they come, and gives the line of the last. The first
    /// `needed` raise the limit.
    pub(crate) fn operations(
        &mut self,
        mut needed: u64,
        mut each: impl FnMut(Operation),
    ) -> io::Result<u64> {
        let mut taken = 0;
        loop {
            // Most of an output is read in this inner loop, straight from the buffer.
            let room = if self.peeked.is_some() { 0 } else { self.room().saturating_sub(1) };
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

            let line = self.place.line;
            match self.next()? {
                Token::Operation(operation) => each(operation),
                other => {
                    self.peeked = Some(other);
                    return Ok(line);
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

pub(crate) fn classify(problem: Problem, word: &[u8]) -> Token {
    let statement = problem.statement();
    let number = |digits: &[u8]| {
        let append = |number: u64, &digit| {
            number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        };
        digits.iter().try_fold(0, append)
    };
    match word {
        [] => Token::End,
        [b'0'] | [b'1'..=b'9', ..] => number(word).map_or(Token::Junk, Token::Count),
        _ if word == statement.impossible.as_bytes() => Token::Impossible,
        _ if statement.lists_operations => (Operation::ALL.into_iter())
            .find(|operation| operation.as_str().as_bytes() == word)
            .map_or(Token::Junk, Token::Operation),
        [b'-', b'1'..=b'9', ..] => {
            let negative = number(&word[1..]).and_then(|it| 0_i64.checked_sub_unsigned(it));
            negative.map_or(Token::Junk, Token::Negative)
        }
        _ => Token::Junk,
    }
}
