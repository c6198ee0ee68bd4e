//! A plan's operations as text, a round at a time: to write them, or to recognise them.

use std::io::{self, Write};

use crate::{Operation, Plan, Pot};

pub(in crate::judge) const LINES: Rounds<18> = Rounds::new("\n");
pub(in crate::judge) const CRLF_LINES: Rounds<20> = Rounds::new("\r\n");

/// The text of a round (a fill or a drop, then a pour), by source pot and by whether it fills. All
/// four have `LEN` bytes, so writing one is a fixed-size copy with no branch.
pub(in crate::judge) struct Rounds<const LEN: usize> {
    texts: [[[u8; LEN]; 2]; 2],
    separator: &'static str,
}

impl<const LEN: usize> Rounds<LEN> {
    pub(super) const fn new(separator: &'static str) -> Self {
        let texts =
            [Self::poured_from(Pot::One, separator), Self::poured_from(Pot::Two, separator)];
        Self { texts, separator }
    }

    const fn poured_from(source: Pot, separator: &str) -> [[u8; LEN]; 2] {
        let pour = Operation::Pour(source).as_str();
        [
            concat(&[Operation::Drop(source.other()).as_str(), separator, pour, separator]),
            concat(&[Operation::Fill(source).as_str(), separator, pour, separator]),
        ]
    }

    /// Writes a plan that is not empty, with `end` in place of the last separator.
    #[inline]
    pub(super) fn write(&self, out: &mut impl Write, plan: Plan, end: &str) -> io::Result<()> {
        let texts = &self.texts[plan.source() as usize];
        let mut steps = plan.steps();
        for _ in 1..plan.len().div_ceil(2) {
            out.write_all(&texts[usize::from(steps.open_round())])?;
        }
        out.write_all(self.last_round(plan, &texts[usize::from(steps.open_round())]))?;
        out.write_all(end.as_bytes())
    }

    /// How many bytes of `text` are a plan that is not empty, without its last separator.
    #[inline]
    pub(in crate::judge) fn recognise(&self, text: &[u8], plan: Plan) -> Option<usize> {
        let texts = &self.texts[plan.source() as usize];
        let mut steps = plan.steps();
        let whole_rounds =
            text.as_chunks::<LEN>().0.get(..usize::try_from((plan.len() - 1) / 2).ok()?)?;
        let are_same =
            whole_rounds.iter().all(|round| *round == texts[usize::from(steps.open_round())]);
        let (len, last) = (
            whole_rounds.len() * LEN,
            self.last_round(plan, &texts[usize::from(steps.open_round())]),
        );
        (are_same && text[len..].starts_with(last)).then_some(len + last.len())
    }

    /// A plan of odd length ends before the round's pour.
    #[inline]
    fn last_round<'a>(&self, plan: Plan, round: &'a [u8; LEN]) -> &'a [u8] {
        let fill = Operation::Fill(plan.source()).as_str();
        &round[..if plan.len().is_multiple_of(2) { LEN - self.separator.len() } else { fill.len() }]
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
