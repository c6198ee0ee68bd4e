//! An answer as text, in each output format. Operations stream, so memory stays constant.

pub(crate) mod hints;

use std::io::{self, Write};

use crate::{Operation, Plan, Pot, Query};

pub(crate) fn write_count(out: &mut impl Write, steps: Option<u64>) -> io::Result<()> {
    match steps {
        Some(steps) => {
            // A byte at a time, since musl's memcpy is slow to start.
            itoa::Buffer::new()
                .format(steps)
                .bytes()
                .try_for_each(|digit| out.write_all(&[digit]))?;
            out.write_all(b"\n")
        }
        None => out.write_all(b"impossible\n"),
    }
}

pub(crate) fn write_judge(out: &mut impl Write, plan: Option<Plan>) -> io::Result<()> {
    const LINES: Rounds<18> = Rounds::new("\n");
    write_count(out, plan.map(Plan::len))?;
    match plan {
        Some(plan) if !plan.is_empty() => LINES.write(out, plan, "\n"),
        _ => Ok(()),
    }
}

pub(crate) fn write_json(out: &mut impl Write, query: Query, plan: Option<Plan>) -> io::Result<()> {
    const ELEMENTS: Rounds<22> = Rounds::new("\",\"");
    open_json(out, query)?;
    match plan {
        None => close_json_as_impossible(out),
        Some(plan) if plan.is_empty() => writeln!(out, r#""steps":0,"operations":[]}}"#),
        Some(plan) => {
            write!(out, r#""steps":{},"operations":[""#, plan.len())?;
            ELEMENTS.write(out, plan, "\"]}\n")
        }
    }
}

fn open_json(out: &mut impl Write, query: Query) -> io::Result<()> {
    write!(out, r#"{{"a":{},"b":{},"c":{},"#, query.a(), query.b(), query.c())
}

fn close_json_as_impossible(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#""steps":null,"operations":null}}"#)
}

/// The text of a round (a fill or a drop, then a pour), by source pot and by whether it fills. All
/// four have `LEN` bytes, so writing one is a fixed-size copy with no branch.
struct Rounds<const LEN: usize> {
    texts: [[[u8; LEN]; 2]; 2],
    separator: &'static str,
}

impl<const LEN: usize> Rounds<LEN> {
    const fn new(separator: &'static str) -> Self {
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
    fn write(&self, out: &mut impl Write, plan: Plan, end: &str) -> io::Result<()> {
        let texts = &self.texts[plan.source() as usize];
        let mut steps = plan.steps();
        for _ in 1..plan.len().div_ceil(2) {
            out.write_all(&texts[usize::from(steps.open_round())])?;
        }
        let last = &texts[usize::from(steps.open_round())];
        if plan.len().is_multiple_of(2) {
            out.write_all(&last[..LEN - self.separator.len()])?;
        } else {
            out.write_all(&last[..Operation::Fill(plan.source()).as_str().len()])?;
        }
        out.write_all(end.as_bytes())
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

/// What a solver reads.
pub(crate) fn input(queries: &[Query]) -> Vec<u8> {
    let mut input = Vec::new();
    for query in queries {
        for (number, end) in [(query.a(), b' '), (query.b(), b' '), (query.c(), b'\n')] {
            input.extend(itoa::Buffer::new().format(number).bytes().chain([end]));
        }
    }
    input
}
