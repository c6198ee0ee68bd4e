//! An answer that has operations: their order, and their count.

use std::cmp::Reverse;

use super::mentions::{Mention, has_count, nonsense};
use super::pieces::Piece;
use super::slip::Sort;
use super::{Draft, Meaning};
use crate::text::{letters, off_by};
use crate::{Operation, Query};

pub(super) fn read(
    draft: &mut Draft,
    query: Query,
    pieces: &[Piece],
    mentions: &[Mention],
) -> Option<()> {
    let mentions = first_of_several(pieces, mentions).unwrap_or(mentions);
    let (first, len) = (mentions.first()?, mentions.len() as i128);
    let count = count(pieces, mentions);
    let agrees = count.is_some_and(|count| count.number() == Some(len));
    // With these, which of two things it meant is anyone's guess.
    let also_says_impossible =
        pieces[..first.pieces.start].iter().any(|it| it.text == "impossible");
    let shortest = crate::solve(query).map(|plan| i128::from(plan.len()));
    let lacks_operations = count.is_some_and(|it| it.number() == shortest && shortest > Some(len));
    if !agrees && (also_says_impossible || lacks_operations) {
        return None;
    }

    draft.count = Some(len);
    match count {
        None => draft.slip(Sort::CountMissing, first.span.clone(), len),
        Some(count) => {
            let number = count.number()?;
            draft.take(count.span.clone(), Sort::CountSpelling, &number.to_string());
            if count.span.start > first.span.start {
                draft.slip(Sort::CountMisplaced, count.span.clone(), "");
            }
            if !agrees {
                draft.slip(Sort::CountOff, count.span.clone(), off_by(number - len));
            }
        }
    }
    for Mention { operation, span, unknown_verb, .. } in mentions {
        draft.guesses.extend(unknown_verb.map(|verb| (Meaning::of(*operation), verb.into())));
        let (written, meant) = (&draft.output[span.clone()], operation.as_str());
        let is_same_verb =
            written == meant || letters(written).to_uppercase().starts_with(&meant[..4]);
        draft.take(span.clone(), if is_same_verb { Sort::Spelling } else { Sort::Verb }, meant);
        draft.operations.push(*operation);
    }
    if is_reversed(query, &draft.operations) {
        draft.operations.reverse();
        draft.slip(Sort::Reversed, first.span.clone(), "");
    }
    Some(())
}

/// The first operations that follow a count of their own, unless some count covers them all. In
/// `1 FILL(1) 1 FILL(2)`, a line each, what follows `FILL(1)` is a second answer or a trace.
fn first_of_several<'a>(
    pieces: &[Piece],
    mentions: &'a [Mention<'a>],
) -> Option<&'a [Mention<'a>]> {
    if has_count(pieces, mentions.len()) {
        return None;
    }
    let counts = Vec::from_iter(pieces.iter().filter(|it| it.number().is_some() && it.is_alone()));
    let mentions_before =
        |count: &&Piece| mentions.partition_point(|it| it.span.start < count.span.start);
    counts.iter().enumerate().find_map(|(at, count)| {
        let own = &mentions
            [mentions_before(count)..counts.get(at + 1).map_or(mentions.len(), mentions_before)];
        (!own.is_empty() && count.number() == Some(own.len() as i128)).then_some(own)
    })
}

/// The number, before the operations or after them, that looks most like their count. For six
/// operations a 6 beats any other number, then one alone on its line, then one just before them.
fn count<'a>(pieces: &'a [Piece<'a>], mentions: &[Mention]) -> Option<&'a Piece<'a>> {
    let (start, end) = (mentions.first()?.pieces.start, mentions.last()?.pieces.end);
    let ranked = (0..start).chain(end..pieces.len()).filter_map(|at| {
        let piece = &pieces[at];
        let number = piece.number().filter(|&it| it >= 0 && !piece.is_label())?;
        let (gap, is_only_number) =
            (number.abs_diff(mentions.len() as i128), piece.numbers_on_line == 1);
        let could_be = match (gap, at + 1 == start) {
            (0, is_next) => is_only_number || is_next,
            (_, true) => piece.ends_line() && (is_only_number || piece.is_labelled()),
            (_, false) => piece.is_alone() && (at < start || gap <= 2),
        };
        could_be.then_some((
            (gap == 0, piece.is_alone(), at < start, Reverse(at.abs_diff(start))),
            piece,
        ))
    });
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, piece)| piece)
}

/// As `POUR(2,1) FILL(2)` is: it ends with a fill, where an answer starts with one. Backwards every
/// move must change something. One that gets to the target only as it stands is merely wasteful.
fn is_reversed(query: Query, operations: &[Operation]) -> bool {
    let forwards = || operations.iter().copied();
    matches!(operations, [Operation::Pour(_) | Operation::Drop(_), .., Operation::Fill(_)])
        && match nonsense(query, forwards().rev()) {
            (0, misses_target) => !misses_target || nonsense(query, forwards()).1,
            _ => false,
        }
}
