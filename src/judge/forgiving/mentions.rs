//! The operations that an output names, in any spelling and with any verb.

use std::ops::Range;

use super::pieces::{Lexeme, Piece};
use crate::{Operation, Position, Pot, Query};

/// Each guessed verb triples the readings to try.
const MAX_GUESSED_VERBS: usize = 3;
/// Passed over between a verb and its pots, as in `pour from pot 1 into pot 2`.
const FILLERS: [&str; 10] =
    ["pot", "jug", "jar", "cup", "bottle", "bucket", "water", "from", "to", "into"];

type Verb = fn(Pot) -> Operation;

const VERBS: [(&str, Verb); 5] = [
    ("fill", Operation::Fill),
    ("drop", Operation::Drop),
    ("empty", Operation::Drop),
    ("drain", Operation::Drop),
    ("pour", Operation::Pour),
];

/// An operation, and the text that names it.
#[derive(Clone)]
pub(super) struct Mention<'a> {
    /// For an unknown verb, a guess.
    pub(super) operation: Operation,
    pub(super) unknown_verb: Option<&'a str>,
    /// `VIDER(1)` is surely meant as an operation, but `depth 1` may be debug output.
    may_be_text: bool,
    pub(super) span: Range<usize>,
    /// The indices of its pieces.
    pub(super) pieces: Range<usize>,
}

/// `None` if something that is written as an operation cannot be one, as with `FILL(3)`.
///
/// Each meaning of each unknown verb is tried, and those that make the most sense of the whole are
/// taken. So in `REMPLIR(2) VERSER(2,1)` the first is a fill, since a drop would change nothing.
pub(super) fn find<'a>(query: Query, pieces: &[Piece<'a>]) -> Option<Vec<Mention<'a>>> {
    let mentions = first_guesses(pieces)?;
    let mut unknown = Vec::from_iter(mentions.iter().filter_map(|it| it.unknown_verb));
    if unknown.is_empty() {
        return Some(mentions);
    }
    unknown.sort_unstable();
    unknown.dedup();
    if unknown.len() > MAX_GUESSED_VERBS {
        unknown.clear();
    }
    // A reading has a digit in base 3 for each unknown verb: 0 if it is other text, 1 for the first
    // guess and 2 for a drop. So reading 5, or 12 in base 3, takes the first verb for a drop.
    let read = |reading: usize| {
        let mut read = Vec::new();
        for mention in &mentions {
            let place = unknown.iter().position(|&verb| Some(verb) == mention.unknown_verb);
            let digit = place.map_or(0, |place| reading / 3_usize.pow(place as u32) % 3);
            match (mention.unknown_verb, digit, mention.operation) {
                (None, ..) | (_, 1, _) => read.push(mention.clone()),
                (_, 2, Operation::Fill(pot)) => {
                    read.push(Mention { operation: Operation::Drop(pot), ..mention.clone() });
                }
                _ if mention.may_be_text => {}
                _ => return None,
            }
        }
        Some(read)
    };
    (0..3_usize.pow(unknown.len() as u32)).filter_map(read).min_by_key(|mentions| {
        let operations = mentions.iter().map(|it| it.operation);
        let least = nonsense(query, operations.clone()).min(nonsense(query, operations.rev()));
        (least, !has_count(pieces, mentions.len()))
    })
}

/// Whether some line holds this number alone.
pub(super) fn has_count(pieces: &[Piece], count: usize) -> bool {
    pieces.iter().any(|piece| piece.number() == Some(count as i128) && piece.is_alone())
}

/// How many of the operations change nothing, and whether they miss the target.
pub(super) fn nonsense(query: Query, operations: impl Iterator<Item = Operation>) -> (usize, bool) {
    let (mut position, mut idle) = (Position::start(query), 0);
    for operation in operations {
        idle += usize::from(position.after(operation) == position);
        position = position.after(operation);
    }
    (idle, !position.is_solved())
}

/// Each word with one or two pots after it. An unknown one is taken for a fill, or with two pots
/// for a pour.
fn first_guesses<'a>(pieces: &[Piece<'a>]) -> Option<Vec<Mention<'a>>> {
    let mut mentions = Vec::with_capacity(pieces.len());
    for (at, word) in pieces.iter().enumerate() {
        let is_taken = mentions.last().is_some_and(|last: &Mention| at < last.pieces.end);
        match word.lexeme {
            Lexeme::Exact(operation) => {
                let (span, pieces) = (word.span.clone(), at..at + 1);
                mentions.push(Mention {
                    operation,
                    unknown_verb: None,
                    may_be_text: false,
                    span,
                    pieces,
                });
            }
            Lexeme::Word if !is_taken => mentions.extend(mention_at(pieces, at).ok()?),
            _ => {}
        }
    }
    Some(mentions)
}

/// A known verb with pots that cannot be, as in `FILL(3)` or `POUR(1,1)`.
struct NoSuchOperation;

fn mention_at<'a>(pieces: &[Piece<'a>], at: usize) -> Result<Option<Mention<'a>>, NoSuchOperation> {
    let word = &pieces[at];
    let known = VERBS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text)).map(|it| it.1);
    let is_filler = |at: usize| FILLERS.iter().any(|it| it.eq_ignore_ascii_case(pieces[at].text));
    let on_line = (at + 1..pieces.len()).take_while(|&at| pieces[at].line == word.line);
    let mut following = on_line
        .take(8)
        .filter(|&at| !is_filler(at))
        .map(|at| (at, pot(&pieces[at], known.is_some())));

    let (first, pot) = match following.next() {
        Some((first, Some(pot))) => (first, pot),
        Some((first, None)) if known.is_some() && pieces[first].lexeme != Lexeme::Word => {
            return Err(NoSuchOperation);
        }
        _ => return Ok(None),
    };
    let may_pour = known.is_none_or(|verb| verb(pot) == Operation::Pour(pot));
    let is_closed = pieces[first].after.trim_start().starts_with(')');
    let second = following.next().filter(|(_, it)| may_pour && it.is_some() && !is_closed);
    if known.is_some() && second.is_some_and(|(_, second)| second == Some(pot)) {
        return Err(NoSuchOperation);
    }

    let last = second.map_or(first, |(second, _)| second);
    let end = &pieces[last];
    let after_bracket = end.after.trim_start().strip_prefix([')', ']']);
    let is_bracketed = word.after.trim_start().starts_with('(') && after_bracket.is_some();
    let is_whole_line = word.starts_line() && !word.is_label() && end.ends_line();
    let guess: Verb = if second.is_some() { Operation::Pour } else { Operation::Fill };
    Ok((known.is_some() || is_bracketed || is_whole_line).then(|| Mention {
        operation: known.unwrap_or(guess)(pot),
        unknown_verb: known.is_none().then_some(word.text),
        may_be_text: !is_bracketed,
        span: word.span.start
            ..end.span.end + after_bracket.map_or(0, |it| end.after.len() - it.len()),
        pieces: at..last + 1,
    }))
}

fn pot(piece: &Piece, may_be_letter: bool) -> Option<Pot> {
    match piece.text {
        "1" => Some(Pot::One),
        "2" => Some(Pot::Two),
        "A" | "a" if may_be_letter => Some(Pot::One),
        "B" | "b" if may_be_letter => Some(Pot::Two),
        _ => None,
    }
}
