//! Advice for a token that does not belong, from a guess at what the solver meant.

use super::cause::{Kind, letters};
use super::tokens::{Token, words};
use crate::Operation;

pub(super) struct Advice {
    pub(super) kind: Kind,
    pub(super) text: String,
}

impl From<&'static str> for Advice {
    fn from(text: &'static str) -> Self {
        Self { kind: text.into(), text: text.into() }
    }
}

pub(super) fn for_misplaced(token: Token, text: &[u8]) -> Option<Advice> {
    match token {
        Token::Junk => Some(for_junk(text)),
        Token::Operation(_) => Some("operations follow their count, and never impossible".into()),
        Token::Count(_) | Token::Impossible => {
            Some("print one answer, with its count first".into())
        }
        Token::PastLimit | Token::End => None,
    }
}

fn for_junk(line: &[u8]) -> Advice {
    let line = line.trim_ascii();
    let bare = letters_and_digits(line);
    let is_meant =
        |operation: &Operation| letters_and_digits(operation.as_str().as_bytes()) == bare;
    if let Some(operation) = Operation::ALL.into_iter().find(is_meant) {
        let text = format!("write {operation}, in capitals and without spaces");
        return Advice { kind: "spelling".into(), text };
    }
    let starts_with = |words: &[&str]| words.iter().any(|word| bare.starts_with(word));
    if line.contains(&0) {
        "print UTF-8 text with no NUL bytes".into()
    } else if line == b"-1" || starts_with(&["IMPOS", "NOSOL"]) || ["NO", "NONE"].contains(&&*bare)
    {
        "when there is no solution, write impossible, in lower case".into()
    } else if starts_with(&["FILL", "POUR", "DROP", "EMPTY"]) {
        "the operations are FILL(i), DROP(i), POUR(1,2) and POUR(2,1), with i = 1 or 2".into()
    } else if line.iter().all(|byte| b"0123456789+-.".contains(byte)) {
        "a count is digits alone, with no leading zero, within 64 bits".into()
    } else {
        let kind = letters(words(line).next().unwrap_or_default());
        Advice {
            kind: kind.into(),
            text: "print only the answer, and send debug output to stderr".into(),
        }
    }
}

fn letters_and_digits(text: &[u8]) -> String {
    let kept = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
    kept.map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}
