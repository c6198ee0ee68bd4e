//! A record's bytes. `docs/baseline-format.md` is the specification.

use anyhow::{Context, Result, bail};
use bincode::config::standard;
use bincode::{BorrowDecode, Encode};

use crate::judge::Verdict;
use crate::judge::record::{Printed, Record};
use crate::{Plan, Pot, Query};

/// Codes from here up are accepted sequences. Those below are verdicts, with room for more.
const FIRST_SEQUENCE_CODE: u64 = 32;

impl Record {
    pub(super) fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Accepted(None) => put(out, 0_u64),
            Self::Accepted(Some(plan)) => {
                // A shortest answer has 0, 1, 2, 4, 6, ... steps. Storing its place in that list,
                // not its length, keeps the code to one byte for pots of up to 100 litres.
                let rank = plan.len() / 2 + u64::from(!plan.is_empty());
                put(out, FIRST_SEQUENCE_CODE + 2 * rank + plan.source() as u64);
            }
            Self::Failed(verdict, answer) => {
                put(out, *verdict as u64);
                match answer {
                    Printed::Unfinished => put(out, 0_u8),
                    Printed::Regular(None) => put(out, 1_u8),
                    Printed::Regular(Some(plan)) => put(out, (2 + plan.source() as u8, plan.len())),
                    Printed::Other { hash, excerpt } => {
                        put(out, (4_u8, hash.to_le_bytes(), excerpt.as_slice()))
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
            0 => Printed::Unfinished,
            1 => Printed::Regular(None),
            kind @ (2 | 3) => Printed::Regular(cycle(kind == 3, take(bytes)?)),
            4 => {
                let (hash, excerpt): (_, &[u8]) = take(bytes)?;
                let excerpt = excerpt.try_into().ok().context("an excerpt is too long")?;
                Printed::Other { hash: u32::from_le_bytes(hash), excerpt }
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
