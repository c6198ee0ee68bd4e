//! One query's verdict and answer, and their bytes. `docs/baseline-format.md` is the specification.

use anyhow::{Context, Result, bail, ensure};
use bincode::config::standard;
use bincode::{BorrowDecode, Encode};

use crate::judge::Verdict;
use crate::judge::tokens::{BYTE_ORDER_MARK, Token, classify, is_space};
use crate::{Plan, Pot, Query};

const EXCERPT_BYTES: usize = 32;
/// Codes from here up are accepted sequences. Those below are verdicts, with room for more.
const FIRST_SEQUENCE_CODE: u64 = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    Accepted(Option<Plan>),
    Failed(Verdict, Answer),
}

/// A wrong answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    /// How much a solver printed before it crashed or was stopped depends on timing.
    Unfinished,
    /// `impossible`, or a count and that many steps of a cycle.
    Regular(Option<Plan>),
    /// Taken from the words joined by spaces, so that line endings do not matter.
    Other { hash: u32, excerpt: Vec<u8> },
}

impl Answer {
    pub(crate) fn of(query: Query, output: &[u8]) -> Self {
        let output = output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output);
        let words = output.split(|&byte| is_space(byte)).filter(|word| !word.is_empty());
        if let Some(answer) = regular(query, words.clone()) {
            return Self::Regular(answer);
        }
        let mut text = Vec::with_capacity(output.len() + 1);
        for word in words {
            text.extend_from_slice(word);
            text.push(b' ');
        }
        text.pop();
        let excerpt = text[..text.len().min(EXCERPT_BYTES)].to_vec();
        Self::Other { hash: crc32fast::hash(&text), excerpt }
    }
}

fn regular<'a>(
    query: Query,
    mut words: impl Iterator<Item = &'a [u8]> + Clone,
) -> Option<Option<Plan>> {
    let len = match classify(words.next()?) {
        Token::Count(len) => len,
        Token::Impossible if words.next().is_none() => return Some(None),
        _ => return None,
    };
    let mut cycles =
        [Pot::One, Pot::Two].map(|pot| Plan::new(query.capacities(), pot, len)).into_iter();
    cycles
        .find(|plan| plan.operations().map(|it| it.as_str().as_bytes()).eq(words.clone()))
        .map(Some)
}

impl Record {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted(_) => Verdict::Accepted,
            Self::Failed(verdict, _) => *verdict,
        }
    }

    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Accepted(None) => put(out, 0_u64),
            Self::Accepted(Some(plan)) => {
                // The only odd length is 1, so skipping the others fits the table's into a byte.
                let rank = plan.len() / 2 + u64::from(!plan.is_empty());
                put(out, FIRST_SEQUENCE_CODE + 2 * rank + plan.source() as u64);
            }
            Self::Failed(verdict, answer) => {
                put(out, *verdict as u64);
                match answer {
                    Answer::Unfinished => put(out, 0_u8),
                    Answer::Regular(None) => put(out, 1_u8),
                    Answer::Regular(Some(plan)) => put(out, (2 + plan.source() as u8, plan.len())),
                    Answer::Other { hash, excerpt } => {
                        put(out, (4_u8, hash.to_le_bytes(), excerpt))
                    }
                }
            }
        }
    }

    pub(super) fn decode(query: Query, bytes: &mut &[u8]) -> Result<Self> {
        let cycle = |source, len| Some(Plan::new(query.capacities(), Pot::two_if(source), len));
        let code: u64 = take(bytes)?;
        if let Some(sequence) = code.checked_sub(FIRST_SEQUENCE_CODE) {
            let rank = sequence / 2;
            let len = if rank < 2 { rank } else { 2 * (rank - 1) };
            return Ok(Self::Accepted(cycle(sequence % 2 == 1, len)));
        }
        let verdict = *Verdict::ALL.get(code as usize).context("a verdict is unknown")?;
        if verdict == Verdict::Accepted {
            return Ok(Self::Accepted(None));
        }
        let answer = match take::<u8>(bytes)? {
            0 => Answer::Unfinished,
            1 => Answer::Regular(None),
            kind @ (2 | 3) => Answer::Regular(cycle(kind == 3, take(bytes)?)),
            4 => {
                let (hash, excerpt): (_, &[u8]) = take(bytes)?;
                ensure!(excerpt.len() <= EXCERPT_BYTES, "an excerpt is too long");
                Answer::Other { hash: u32::from_le_bytes(hash), excerpt: excerpt.into() }
            }
            _ => bail!("a kind of answer is unknown"),
        };
        Ok(Self::Failed(verdict, answer))
    }
}

pub(super) fn put(out: &mut Vec<u8>, value: impl Encode) {
    bincode::encode_into_std_write(value, out, standard()).expect("memory can be written");
}

/// Only numbers and borrowed bytes are taken: bincode would allocate a `Vec` at its claimed length.
pub(super) fn take<'a, T: BorrowDecode<'a, ()> + Copy>(bytes: &mut &'a [u8]) -> Result<T> {
    let decoded = bincode::borrow_decode_from_slice(bytes, standard()).ok();
    let (value, len) = decoded.context("a value is cut short or too large")?;
    *bytes = &bytes[len..];
    Ok(value)
}
