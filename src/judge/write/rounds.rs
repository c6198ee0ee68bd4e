//! A plan's operations as text, a round at a time: to write them, or to recognise them.

use std::io::{self, Write};

use crate::{Operation, Plan, Pot};

pub(in crate::judge) const LINES: Rounds<18> = Rounds::new("\n");
pub(in crate::judge) const CRLF_LINES: Rounds<20> = Rounds::new("\r\n");

/// The length of a fill or a drop, without a separator.
const OPENING_LEN: usize = "FILL(1)".len();
const POUR_LEN: usize = "POUR(1,2)".len();

/// The text of each round (a fill or a drop, then a pour), by source pot and by whether it fills.
///
/// All four have `LEN` bytes. So every copy and comparison here has a fixed size, and needs no call
/// to the C library. In the static build, such a call costs more than the rest of a round.
pub(crate) struct Rounds<const LEN: usize> {
    texts: [[[u8; LEN]; 2]; 2],
}

impl<const LEN: usize> Rounds<LEN> {
    const SEPARATOR_LEN: usize = (LEN - OPENING_LEN - POUR_LEN) / 2;
    /// The length of a round without the separator after its pour.
    const LAST_LEN: usize = LEN - Self::SEPARATOR_LEN;

    pub(crate) const fn new(separator: &str) -> Self {
        Self {
            texts: [Self::poured_from(Pot::One, separator), Self::poured_from(Pot::Two, separator)],
        }
    }

    const fn poured_from(source: Pot, separator: &str) -> [[u8; LEN]; 2] {
        let pour = Operation::Pour(source).as_str();
        [
            concat(&[Operation::Drop(source.other()).as_str(), separator, pour, separator]),
            concat(&[Operation::Fill(source).as_str(), separator, pour, separator]),
        ]
    }

    /// Writes a plan that is not empty, without a separator after its last operation.
    #[inline]
    pub(crate) fn write(&self, out: &mut impl Write, plan: Plan) -> io::Result<()> {
        let texts = &self.texts[plan.source() as usize];
        let mut steps = plan.steps();
        let mut next_round = || &texts[usize::from(steps.open_round())];
        for _ in 1..plan.len().div_ceil(2) {
            out.write_all(next_round())?;
        }
        // A plan of odd length ends before its last round's pour.
        if plan.len().is_multiple_of(2) {
            out.write_all(&next_round()[..Self::LAST_LEN])
        } else {
            out.write_all(&next_round()[..OPENING_LEN])
        }
    }

    /// If `text` begins with what [`write`](Self::write) gives for `plan`, the length of that.
    #[inline(always)] // Most answers are short, so the call would be much of the work.
    pub(in crate::judge) fn recognise(&self, text: &[u8], plan: Plan) -> Option<usize> {
        let texts = &self.texts[plan.source() as usize];
        let mut steps = plan.steps();
        let mut next_round = || &texts[usize::from(steps.open_round())];
        let whole_count = usize::try_from((plan.len() - 1) / 2).ok()?;
        let whole_rounds = text.as_chunks::<LEN>().0.get(..whole_count)?;
        // `Iterator::all` may not be inlined, and the levels would then leave the registers.
        for round in whole_rounds {
            if round != next_round() {
                return None;
            }
        }
        let whole_len = whole_count * LEN;
        let (opening, pour) = next_round()[..Self::LAST_LEN].split_at(OPENING_LEN);
        let mut rest = text[whole_len..].strip_prefix(opening)?;
        if plan.len().is_multiple_of(2) {
            rest = rest.strip_prefix(pour)?;
        }
        Some(text.len() - rest.len())
    }
}

const fn concat<const LEN: usize>(mut parts: &[&str]) -> [u8; LEN] {
    let mut text = [0; LEN];
    let mut rest: &mut [u8] = &mut text;
    while let [part, later @ ..] = parts {
        let (here, after) = rest.split_at_mut(part.len());
        here.copy_from_slice(part.as_bytes());
        (parts, rest) = (later, after);
    }
    assert!(rest.is_empty());
    text
}
