//! Finds the parts of an answer among other text, in one pass each.

use std::ops::Range;

use crate::{Operation, Pot};

type Verb = fn(Pot) -> Operation;

const VERBS: [(&str, Verb); 4] = [
    ("fill", Operation::Fill),
    ("drop", Operation::Drop),
    ("empty", Operation::Drop),
    ("pour", Operation::Pour),
];
/// Only as a whole line: `this is not impossible` means something else.
const WORDS_FOR_IMPOSSIBLE: [&str; 4] = ["impossible", "no solution", "no", "-1"];
/// As in `Case 1: 6`, where only what follows can be the answer.
const LABEL_ENDS: [char; 5] = [':', '：', '=', '?', '>'];

/// Each known verb with its pots, in any case and spacing. `None` if something is written as an
/// operation but is none that we know, as `FILL(3)` and `VIDER(1)` are.
pub(super) fn operations(text: &str) -> Option<Vec<(Range<usize>, Operation)>> {
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(skipped) = rest.find(char::is_alphabetic) {
        let (start, word) = (text.len() - rest.len() + skipped, &rest[skipped..]);
        rest = word.trim_start_matches(char::is_alphabetic);
        let word = &word[..word.len() - rest.len()];
        let Some((pot, after_pot)) = argument(rest) else { continue };
        let operation = match VERBS.iter().find(|(verb, _)| verb.eq_ignore_ascii_case(word)) {
            Some((_, verb)) => verb(pot?),
            None if rest.starts_with('(') && pot.is_some() => return None,
            None => continue,
        };
        rest = match operation {
            Operation::Pour(from) => argument(after_pot).filter(|it| it.0 == Some(from.other()))?.1,
            _ => after_pot,
        };
        rest = rest.trim_start_matches(' ').strip_prefix(')').unwrap_or(rest);
        found.push((start..text.len() - rest.len(), operation));
    }
    Some(found)
}

/// If a number comes next on the line: the pot that it names, and the text after it.
fn argument(text: &str) -> Option<(Option<Pot>, &str)> {
    let number = text.trim_start_matches([' ', '\t', '(', ',']);
    let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
    match &number[..number.len() - rest.len()] {
        "" => None,
        "1" => Some((Some(Pot::One), rest)),
        "2" => Some((Some(Pot::Two), rest)),
        _ => Some((None, rest)),
    }
}

/// What could be the count of an answer.
pub(super) struct Count {
    pub(super) span: Range<usize>,
    /// `None` for "impossible".
    pub(super) value: Option<i128>,
    pub(super) is_whole_line: bool,
}

/// One for each line that is a word for "impossible", or has just one number after any label.
pub(super) fn counts(text: &str, within: Range<usize>) -> Vec<Count> {
    let count = |line: &str| {
        let phrase = line.trim_end_matches(['.', '!']);
        let (word, value) = if WORDS_FOR_IMPOSSIBLE.iter().any(|it| it.eq_ignore_ascii_case(phrase))
        {
            (line, None)
        } else {
            let words = line.rsplit(LABEL_ENDS).next()?.split_whitespace();
            let mut numbers = words.filter(|word| word.contains(|it: char| it.is_ascii_digit()));
            let word = numbers.next().filter(|_| numbers.next().is_none())?;
            let value: i64 = word.strip_suffix(".0").unwrap_or(word).parse().ok()?;
            (word, (value != -1).then_some(value.into()))
        };
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Some(Count { span: start..start + word.len(), value, is_whole_line: word == line })
    };
    text[within].lines().map(str::trim).filter_map(count).collect()
}
