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
/// These count as a whole line, or as all that follows a label. `this is not impossible` means
/// something else.
const WORDS_FOR_IMPOSSIBLE: [&str; 2] = ["impossible", "no solution"];
/// These count only as a whole line, since `found: no` can be a debug line.
const SHORT_WORDS_FOR_IMPOSSIBLE: [&str; 2] = ["no", "-1"];
/// A label ends with one of these, as in `Case 1: 6`. Only what follows it can be the answer.
const LABEL_ENDS: [char; 5] = [':', '：', '=', '?', '>'];

/// Finds each known verb with its pots, in any case and spacing. Gives `None` if something is written as an
/// operation but is none that we know, as `FILL(3)` and `VIDER(1)` are.
pub(super) fn operations(text: &str) -> Option<Vec<(Range<usize>, Operation)>> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(skipped) = rest.find(char::is_alphabetic) {
        let from = text.len() - rest.len() + skipped;
        rest = text[from..].trim_start_matches(char::is_alphabetic);
        let word = &text[from..text.len() - rest.len()];
        let Some((pot, after_pot)) = argument(rest) else { continue };
        let operation = match VERBS.iter().find(|(verb, _)| verb.eq_ignore_ascii_case(word)) {
            Some((_, verb)) => verb(pot?),
            None if rest.starts_with('(') && pot.is_some() => return None,
            None => continue,
        };
        rest = match operation {
            Operation::Pour(source) => {
                let (second_pot, after_both) = argument(after_pot)?;
                (second_pot == Some(source.other())).then_some(after_both)?
            }
            _ => after_pot,
        };
        rest = rest.trim_start_matches(' ').strip_prefix(')').unwrap_or(rest);
        found.push((from..text.len() - rest.len(), operation));
    }
    Some(found)
}

/// Reads a number, if one comes next on the line. Gives the pot that it names, and the text after it.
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

/// There is one for each line that ends in a word for "impossible" or has just one number. A label
/// before either is passed over.
pub(super) fn counts(text: &str, within: Range<usize>) -> Vec<Count> {
    let count_in = |line: &str| {
        let after_label = line.rsplit(LABEL_ENDS).next()?.trim_start();
        let says_impossible = is_one_of(WORDS_FOR_IMPOSSIBLE, after_label)
            || is_one_of(SHORT_WORDS_FOR_IMPOSSIBLE, line);
        let (word, value) = if says_impossible {
            (after_label, None)
        } else {
            let (word, number) = only_number(after_label)?;
            (word, (number != -1).then_some(number.into()))
        };
        let from = word.as_ptr().addr() - text.as_ptr().addr();
        Some(Count { span: from..from + word.len(), value, is_whole_line: word == line })
    };
    text[within].lines().map(str::trim).filter_map(count_in).collect()
}

fn is_one_of(words: [&str; 2], text: &str) -> bool {
    let phrase = text.trim_end_matches(['.', '!']);
    words.iter().any(|word| word.eq_ignore_ascii_case(phrase))
}

/// The one word of `text` that has a digit, with its value.
fn only_number(text: &str) -> Option<(&str, i64)> {
    let has_digit = |word: &&str| word.contains(|it: char| it.is_ascii_digit());
    let mut numbers = text.split_whitespace().filter(has_digit);
    let word = numbers.next()?;
    if numbers.next().is_some() {
        return None;
    }
    let value = word.strip_suffix(".0").unwrap_or(word).parse().ok()?;
    Some((word, value))
}
