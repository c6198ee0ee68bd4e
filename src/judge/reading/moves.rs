//! The operations that an output names, in any spelling and with any verb.

use std::ops::Range;

use super::pieces::{Piece, Sort};
use crate::{Operation, Position, Pot, Query};

/// Each guessed verb triples the readings to try.
const MAX_GUESSED_VERBS: usize = 3;
const FILLERS: [&str; 10] =
    ["pot", "jug", "jar", "cup", "bottle", "bucket", "water", "from", "to", "into"];

/// An operation, and the text that names it.
pub(super) struct Move {
    pub(super) operation: Operation,
    pub(super) span: Range<usize>,
    /// The indices of its pieces.
    pub(super) pieces: Range<usize>,
}

type Verb = fn(Pot) -> Operation;

const VERBS: [(&str, Verb); 5] = [
    ("fill", Operation::Fill),
    ("drop", Operation::Drop),
    ("empty", Operation::Drop),
    ("drain", Operation::Drop),
    ("pour", Operation::Pour),
];

/// A word with one or two pots after it.
struct Phrase<'a> {
    verb: &'a str,
    /// What it means, unless the verb is unknown.
    operation: Option<Operation>,
    pot: Pot,
    has_second_pot: bool,
    span: Range<usize>,
    pieces: Range<usize>,
}

/// `None` if a known verb has a pot that cannot be, as in `FILL(3)`.
///
/// An unknown verb could be any operation, or only debug output. Each meaning is tried, and the
/// one that makes the most sense of the whole is taken.
pub(super) fn find(query: Query, pieces: &[Piece]) -> Option<Vec<Move>> {
    let phrases = phrases(pieces)?;
    let mut unknown =
        Vec::from_iter(phrases.iter().filter(|it| it.operation.is_none()).map(|it| it.verb));
    unknown.sort_unstable();
    unknown.dedup();
    if unknown.len() > MAX_GUESSED_VERBS {
        unknown.clear();
    }
    // A guess has a digit in base 3 for each unknown verb, and 0 takes them all for text.
    let moves_for = |guess: usize| {
        let read = |phrase: &Phrase| {
            let guessed = || -> Option<Verb> {
                let digit = unknown.iter().position(|it| *it == phrase.verb)? as u32;
                match (guess / 3_usize.pow(digit) % 3, phrase.has_second_pot) {
                    (1, true) => Some(Operation::Pour),
                    (1, false) => Some(Operation::Fill),
                    (2, false) => Some(Operation::Drop),
                    _ => None,
                }
            };
            let operation = phrase.operation.or_else(|| Some(guessed()?(phrase.pot)))?;
            Some(Move { operation, span: phrase.span.clone(), pieces: phrase.pieces.clone() })
        };
        Vec::from_iter(phrases.iter().filter_map(read))
    };
    if unknown.is_empty() {
        return Some(moves_for(0));
    }
    (0..3_usize.pow(unknown.len() as u32)).map(moves_for).min_by_key(|moves| {
        let operations = moves.iter().map(|it| it.operation);
        let sense = nonsense(query, operations.clone()).min(nonsense(query, operations.rev()));
        (sense, !has_count(pieces, moves.len()))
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

fn known(verb: &str) -> Option<Verb> {
    VERBS.iter().find(|(name, _)| name.eq_ignore_ascii_case(verb)).map(|(_, verb)| *verb)
}

fn phrases<'a>(pieces: &[Piece<'a>]) -> Option<Vec<Phrase<'a>>> {
    let (mut phrases, mut at) = (Vec::with_capacity(pieces.len()), 0);
    while let Some(word) = pieces.get(at) {
        if let Sort::Exact(
            exact @ (Operation::Fill(pot) | Operation::Drop(pot) | Operation::Pour(pot)),
        ) = word.sort
        {
            let (verb, operation, span) = (word.text, Some(exact), word.span.clone());
            phrases.push(Phrase {
                verb,
                operation,
                pot,
                has_second_pot: false,
                span,
                pieces: at..at + 1,
            });
            at += 1;
            continue;
        }
        let verb = known(word.text).map(|verb| verb(Pot::One));
        let is_bracketed = word.after.trim_start().starts_with('(');
        let is_filler =
            |&at: &usize| FILLERS.iter().any(|it| it.eq_ignore_ascii_case(pieces[at].text));
        let on_line = (at + 1..pieces.len()).take_while(|&at| pieces[at].line == word.line);
        let mut following = on_line
            .take(8)
            .filter(|at| !is_filler(at))
            .map(|at| (at, pot(&pieces[at], verb.is_some())));

        let (mut last, pot) = match following.next() {
            Some((first, Some(pot))) if word.sort == Sort::Word => (first, pot),
            Some((first, None)) if verb.is_some() && pieces[first].sort != Sort::Word => {
                return None;
            }
            _ => {
                at += 1;
                continue;
            }
        };
        let may_pour = matches!(verb, None | Some(Operation::Pour(_)));
        let is_closed = pieces[last].after.trim_start().starts_with(')');
        let second = following.next().filter(|(_, it)| may_pour && it.is_some() && !is_closed);
        match second {
            Some((_, Some(second))) if second == pot && verb.is_some() => return None,
            Some((second, _)) => last = second,
            None => {}
        }

        let end = &pieces[last];
        let closing = end
            .after
            .trim_start()
            .strip_prefix([')', ']'])
            .map_or(0, |rest| end.after.len() - rest.len());
        let is_whole_line = word.before.trim().is_empty() && !word.is_label() && end.ends_line();
        if verb.is_some() || (is_bracketed && closing > 0) || is_whole_line {
            let (span, has_second_pot) =
                (word.span.start..end.span.end + closing, second.is_some());
            phrases.push(Phrase {
                verb: word.text,
                operation: known(word.text).map(|verb| verb(pot)),
                pot,
                has_second_pot,
                span,
                pieces: at..last + 1,
            });
            at = last;
        }
        at += 1;
    }
    Some(phrases)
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
