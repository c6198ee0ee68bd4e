//! An answer that is one thing: a count alone, or some way to say that there is no solution.

use std::ops::Range;

use super::pieces::{Lexeme, Piece};
use super::slip::Sort;
use super::{Draft, Meaning};
use crate::judge::problem::Statement;
use crate::text::letters;

/// How surely a piece of text is the answer, from the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// `impossible`, in any case, where answers have operations. A number with none after it is
    /// then no rival: in `0 0` and `Impossible` the numbers are debug output.
    TheWordItself,
    /// A number that has its line to itself.
    Alone,
    /// `Case 1: 6`, `it takes 6 steps` or `no solution`.
    AmongWords,
    /// Words that we do not know, such as `keine Loesung`.
    Guess,
}

struct Candidate {
    rank: Rank,
    /// `None` for "impossible".
    count: Option<i128>,
    span: Range<usize>,
}

pub(super) fn read(draft: &mut Draft, statement: &Statement, pieces: &[Piece]) -> Option<()> {
    let candidates = candidates(statement, draft.output, pieces);
    let best = candidates.iter().min_by_key(|it| it.rank)?;
    let mut rivals = candidates.iter().filter(|it| it.rank == best.rank && it.span != best.span);
    if rivals.any(|rival| rival.count != best.count || best.rank == Rank::Guess) {
        return None;
    }
    match best.count {
        Some(count) if count != 0 && statement.lists_operations => return None,
        Some(count) => draft.take(best.span.clone(), Sort::CountSpelling, &count.to_string()),
        None => draft.take(best.span.clone(), Sort::WordForImpossible, statement.impossible),
    }
    draft.count = best.count;
    if best.rank == Rank::Guess {
        draft.guesses.insert((Meaning::Impossible, draft.output[best.span.clone()].into()));
    }
    Some(())
}

fn candidates(statement: &Statement, output: &str, pieces: &[Piece]) -> Vec<Candidate> {
    let are_one_phrase = |word: &Piece, next: &Piece| {
        [word.lexeme, next.lexeme] == [Lexeme::Word; 2]
            && word.line == next.line
            && !word.is_label()
    };
    let candidate = |phrase: &[Piece]| {
        let (first, last) = (phrase.first()?, phrase.last().filter(|last| !last.is_label())?);
        let span = first.span.start..last.span.end;
        if first.lexeme == Lexeme::Word {
            return Some(Candidate {
                rank: rank_of_words(statement, &output[span.clone()]),
                count: None,
                span,
            });
        }
        let rank = match first {
            _ if first.is_alone() => Rank::Alone,
            _ if first.is_labelled() && first.ends_line() => Rank::AmongWords,
            _ if first.numbers_on_line == 1 => Rank::AmongWords,
            _ => return None,
        };
        Some(Candidate { rank, count: Some(first.number()?).filter(|&it| it != -1), span })
    };
    pieces.chunk_by(are_one_phrase).filter_map(candidate).collect()
}

/// Words are taken whole, so that "not impossible" is never the right word with text before it.
fn rank_of_words(statement: &Statement, words: &str) -> Rank {
    let letters = letters(words).to_lowercase();
    let is_negative = ["no", "none"].contains(&&*letters)
        || ["impos", "nosol", "notposs", "unsolv"].iter().any(|start| letters.contains(start));
    match is_negative {
        true if statement.lists_operations && letters.contains("impossible") => Rank::TheWordItself,
        true => Rank::AmongWords,
        false => Rank::Guess,
    }
}
