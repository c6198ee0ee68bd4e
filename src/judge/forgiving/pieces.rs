//! An output as a person's eye divides it: into words and numbers, on lines.

use std::ops::Range;

use crate::Operation;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lexeme {
    Word,
    /// `None` if it is not whole, or is huge.
    Number(Option<i64>),
    /// A line that is an operation as it should be written. Most are, and need no closer look.
    Exact(Operation),
}

pub(super) struct Piece<'a> {
    pub(super) lexeme: Lexeme,
    pub(super) text: &'a str,
    /// Where it is in the output.
    pub(super) span: Range<usize>,
    /// Its line, divided around it.
    pub(super) before: &'a str,
    pub(super) after: &'a str,
    pub(super) line: usize,
    /// How many numbers its line has.
    pub(super) numbers_on_line: usize,
}

impl Piece<'_> {
    pub(super) fn number(&self) -> Option<i128> {
        if let Lexeme::Number(number) = self.lexeme { number.map(i128::from) } else { None }
    }

    pub(super) fn ends_line(&self) -> bool {
        self.after.trim_start().is_empty()
    }

    /// Like `ends_line` it looks only at the gap beside the piece, which keeps a long line linear.
    pub(super) fn starts_line(&self) -> bool {
        self.before.trim_end().is_empty()
    }

    pub(super) fn is_alone(&self) -> bool {
        self.starts_line() && self.ends_line()
    }

    /// As `1` is in `Case 1: 6` and in `1. FILL(2)`.
    pub(super) fn is_label(&self) -> bool {
        let numbers_a_step = self.lexeme != Lexeme::Word
            && self.after.strip_prefix(['.', ')']).is_some_and(|it| !it.trim_start().is_empty());
        numbers_a_step || self.after.trim_start().starts_with(LABEL_ENDS)
    }

    /// As `6` is in `Case 1: 6`.
    pub(super) fn is_labelled(&self) -> bool {
        self.before.trim_end().ends_with(LABEL_ENDS)
    }
}

const LABEL_ENDS: [char; 5] = [':', '：', '=', '?', '>'];

pub(super) fn of(output: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut offset) = (Vec::with_capacity(output.len() / 8), 0);
    for (line, whole) in output.split_inclusive('\n').enumerate() {
        let (first, mut at, trimmed) = (pieces.len(), 0, whole.trim_ascii_end());
        let exact = Operation::ALL.into_iter().find(|it| it.as_str() == trimmed);
        let mut exact = exact.map(|operation| (Lexeme::Exact(operation), 0..trimmed.len()));
        while at < trimmed.len()
            && let Some((lexeme, span)) = exact.take().or_else(|| next_piece(whole, at))
        {
            let (before, text, after) =
                (&whole[..span.start], &whole[span.clone()], &whole[span.end..]);
            at = span.end;
            let span = offset + span.start..offset + span.end;
            pieces.push(Piece { lexeme, text, span, before, after, line, numbers_on_line: 0 });
        }
        let numbers = pieces[first..].iter().filter(|piece| piece.lexeme != Lexeme::Word).count();
        pieces[first..].iter_mut().for_each(|piece| piece.numbers_on_line = numbers);
        offset += whole.len();
    }
    pieces
}

fn next_piece(line: &str, from: usize) -> Option<(Lexeme, Range<usize>)> {
    let end_of = |from: usize, is_in: fn(char) -> bool| {
        line[from..].find(|it| !is_in(it)).map_or(line.len(), |len| from + len)
    };
    let is_digit = |it: char| it.is_ascii_digit();
    let mut start = from + line[from..].find(|it: char| it.is_alphabetic() || is_digit(it))?;
    if !line[start..].starts_with(is_digit) {
        return Some((Lexeme::Word, start..end_of(start, char::is_alphabetic)));
    }
    // In `1-2` the dash is no sign.
    if line[..start].strip_suffix(['-', '+']).is_some_and(|it| !it.ends_with(char::is_alphanumeric))
    {
        start -= 1;
    }
    let point = end_of(start + 1, is_digit);
    let has_fraction = line[point..].strip_prefix('.').is_some_and(|it| it.starts_with(is_digit));
    let end = if has_fraction { end_of(point + 1, is_digit) } else { point };
    let is_whole = line[point..end].trim_matches(['.', '0']).is_empty();
    let number = line[start..point].parse::<i64>().ok().filter(|_| is_whole);
    Some((Lexeme::Number(number), start..end))
}
