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

pub(crate) struct Tokens<R> {
    pub(crate) problem: Problem,
    input: R,
    /// The text of the last token that `next` or `peek` gave.
    text: ArrayVec<u8, JUNK_BYTES_KEPT>,
    peeked: Option<Token>,
    line: u64,
    bytes_read: u64,
    /// The most that `bytes_read` may be. It grows with each answer and each needed operation.
    limit: u64,
}

impl<R: BufRead> Tokens<R> {
    pub(crate) fn new(problem: Problem, input: R) -> Self {
        Self {
            problem,
            input,
            text: ArrayVec::new(),
            peeked: None,
            line: 1,
            bytes_read: 0,
            limit: BYTES_PER_ANSWER,
        }
    }

    /// The line on which the last token ends.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn input(&mut self) -> &mut R {
        &mut self.input
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Discards what is left, and says whether the output ran past the limit.
    pub(crate) fn overflows(mut self) -> io::Result<bool> {
        self.read_while(|_| true, Action::Skip)?;
        Ok(self.is_past_limit())
    }

    /// Moves the limit, so that one more answer fits.
    pub(crate) fn allow_answer(&mut self) {
        self.limit = self.bytes_read + BYTES_PER_ANSWER;
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> io::Result<Token> {
        let token = self.next()?;
        self.peeked = Some(token);
        Ok(token)
    }

    #[inline]
    pub(crate) fn next(&mut self) -> io::Result<Token> {
        match self.peeked.take() {
            Some(token) => Ok(token),
            None => self.read_token(),
        }
    }

    fn read_token(&mut self) -> io::Result<Token> {
        self.text.clear();
        self.read_while(is_space, Action::Skip)?;
        let begins_output = self.bytes_read == 0;
        self.read_while(|byte| !is_space(byte), Action::Keep)?;
        if self.is_past_limit() {
            return Ok(Token::PastLimit);
        }
        if begins_output && self.text.starts_with(BYTE_ORDER_MARK) {
            self.text.drain(..BYTE_ORDER_MARK.len());
            if self.text.is_empty() {
                return self.next();
            }
        }
        let token = classify(self.problem, &self.text);
        if token == Token::Junk {
            self.read_while(|byte| byte != b'\n' && byte != b'\r', Action::Keep)?;
        }
        Ok(token)
    }

    /// The usual case, which needs no replay: after the count comes a shortest answer, with one
    /// operation a line, all in the buffer. Otherwise nothing is read. `ours` is one such answer.
    #[inline]
    pub(crate) fn shortest_cycle(&mut self, query: Query, ours: Plan) -> io::Result<Option<Plan>> {
        // Each operation raises the limit by more than it takes, so only the first needs room.
        let has_room = self.room() > BYTES_PER_STEP as usize;
        let buffer = self.input.fill_buf()?;
        let Some((ending, text)) = LineEnding::strip(buffer) else { return Ok(None) };
        if !has_room || ours.is_empty() {
            return Ok(None);
        }
        let Some(theirs) = shortest_plan_begun_by(text, query, ours) else { return Ok(None) };
        let recognised = match ending {
            LineEnding::Lf => LINES.recognise(text, theirs),
            LineEnding::CrLf => CRLF_LINES.recognise(text, theirs),
        };
        let Some(len) = recognised else { return Ok(None) };
        let is_last_word_whole = text.get(len).is_some_and(|&byte| is_space(byte));
        if !is_last_word_whole {
            return Ok(None);
        }
        self.consume(ending.len() + len);
        self.line += theirs.len();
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
        loop {
            // Most of an output is read here. A token serves wherever this stops.
            if self.peeked.is_none() {
                let count = self.buffered_operations(&mut each)?;
                self.allow_operations(count, &mut needed);
            }
            let last_line = self.line;
            let token = self.next()?;
            let Token::Operation(operation) = token else {
                self.peeked = Some(token);
                return Ok(last_line);
            };
            each(operation);
            self.allow_operations(1, &mut needed);
        }
    }

    /// Reads operations straight from the buffer while each has a line to itself, and counts them.
    #[inline]
    fn buffered_operations(&mut self, each: &mut impl FnMut(Operation)) -> io::Result<u64> {
        let bytes_allowed = self.room().saturating_sub(1);
        let buffer = self.input.fill_buf()?;
        let allowed = buffer.get(..bytes_allowed).unwrap_or(buffer);
        let mut len = 0;
        let mut count = 0;
        while let Some((operation, line_len)) = operation_on_next_line(&allowed[len..]) {
            each(operation);
            len += line_len;
            count += 1;
        }
        self.consume(len);
        self.line += count;
        Ok(count)
    }

    /// Raises the limit for as many of `count` operations as are still `needed`.
    fn allow_operations(&mut self, count: u64, needed: &mut u64) {
        let allowed = count.min(*needed);
        self.limit += allowed * BYTES_PER_STEP;
        *needed -= allowed;
    }

    /// The bytes that may still be read: one more than the limit, to see that it was passed.
    fn room(&self) -> usize {
        usize::try_from(self.limit + 1 - self.bytes_read).unwrap_or(usize::MAX)
    }

    fn is_past_limit(&self) -> bool {
        self.room() == 0
    }

    fn consume(&mut self, len: usize) {
        self.input.consume(len);
        self.bytes_read += len as u64;
    }

    fn read_while(&mut self, wanted: impl Fn(u8) -> bool, action: Action) -> io::Result<()> {
        while !self.is_past_limit() {
            let room = self.room();
            let buffer = self.input.fill_buf()?;
            let len = buffer.iter().take(room).take_while(|&&byte| wanted(byte)).count();
            match action {
                Action::Skip => self.line += count_line_feeds(&buffer[..len]),
                Action::Keep => {
                    let kept_len = len.min(self.text.remaining_capacity());
                    self.text.extend(buffer[..kept_len].iter().copied());
                }
            }
            let is_done = len < buffer.len() || buffer.is_empty();
            self.consume(len);
            if is_done {
                break;
            }
        }
        Ok(())
    }
}

/// What to do with the bytes that are read.
#[derive(Clone, Copy)]
enum Action {
    /// Only count their lines.
    Skip,
    /// Add them to the token's text, as far as they fit.
    Keep,
}

#[derive(Clone, Copy)]
enum LineEnding {
    Lf,
    CrLf,
}

impl LineEnding {
    /// The ending that `bytes` begin with, and the bytes after it.
    #[inline]
    fn strip(bytes: &[u8]) -> Option<(Self, &[u8])> {
        match bytes {
            [b'\n', rest @ ..] => Some((Self::Lf, rest)),
            [b'\r', b'\n', rest @ ..] => Some((Self::CrLf, rest)),
            _ => None,
        }
    }

    #[inline]
    fn len(self) -> usize {
        match self {
            Self::Lf => 1,
            Self::CrLf => 2,
        }
    }
}

/// The shortest plan, if there is one, that begins with the same fill as `text`. It is `ours`, or
/// one from the other pot that ties with it.
#[inline]
fn shortest_plan_begun_by(text: &[u8], query: Query, ours: Plan) -> Option<Plan> {
    let pot_digit = text.get("FILL(".len());
    let source = Pot::two_if(pot_digit == Some(&b'2'));
    let theirs = Plan::new(query.capacities(), source, ours.len());
    if theirs == ours {
        return Some(theirs);
    }
    let last_step = theirs.steps().last()?;
    last_step.levels.holds(query.c()).then_some(theirs)
}

fn count_line_feeds(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
}

/// The usual case: a line ending, an operation and whitespace. Also gives the length of the first
/// two.
#[inline]
fn operation_on_next_line(bytes: &[u8]) -> Option<(Operation, usize)> {
    // A fixed length spares the checks of bounds below.
    const LONGEST: usize = "\r\nPOUR(1,2) ".len();
    let (ending, line) = LineEnding::strip(bytes.first_chunk::<LONGEST>()?)?;
    for operation in Operation::ALL {
        let name = operation.as_str().as_bytes();
        if line.starts_with(name) && is_space(line[name.len()]) {
            return Some((operation, ending.len() + name.len()));
        }
    }
    None
}

pub(crate) fn classify(problem: Problem, word: &[u8]) -> Token {
    let statement = problem.statement();
    match word {
        [] => Token::End,
        [b'0'] | [b'1'..=b'9', ..] => parse_digits(word).map_or(Token::Junk, Token::Count),
        _ if word == statement.impossible.as_bytes() => Token::Impossible,
        _ if statement.lists_operations => {
            parse_operation(word).map_or(Token::Junk, Token::Operation)
        }
        [b'-', b'1'..=b'9', ..] => {
            let negative = parse_digits(&word[1..]).and_then(negate);
            negative.map_or(Token::Junk, Token::Negative)
        }
        _ => Token::Junk,
    }
}

#[inline]
fn parse_operation(word: &[u8]) -> Option<Operation> {
    Operation::ALL.into_iter().find(|operation| operation.as_str().as_bytes() == word)
}

/// `None` if a byte is no digit, or if the number is too large.
#[inline]
fn parse_digits(digits: &[u8]) -> Option<u64> {
    let mut number = 0_u64;
    for &digit in digits {
        let value = char::from(digit).to_digit(10)?;
        number = number.checked_mul(10)?.checked_add(value.into())?;
    }
    Some(number)
}

fn negate(number: u64) -> Option<i64> {
    0_i64.checked_sub_unsigned(number)
}
