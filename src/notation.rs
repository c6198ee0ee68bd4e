//! Queries, operations, levels and plans as text, in the puzzle's own notation.

use core::fmt::{self, Display, Formatter, Write};
use core::str::FromStr;

use crate::plan::Plan;
use crate::puzzle::{Error, Levels, Operation, Pot, Query};

impl Display for Query {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{} {} {}", self.a(), self.b(), self.c()))
    }
}

impl FromStr for Query {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut numbers = text.split_ascii_whitespace().map(str::parse);
        match [(); 4].map(|()| numbers.next()) {
            [Some(Ok(a)), Some(Ok(b)), Some(Ok(c)), None] => Self::new(a, b, c),
            _ => Err(Error::MalformedQuery),
        }
    }
}

impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Operation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let spelt_so = |operation: &Self| operation.as_str() == text;
        Self::ALL.into_iter().find(spelt_so).ok_or(Error::UnknownOperation)
    }
}

impl Display for Levels {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{},{}", self.one, self.two))
    }
}

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", self.len()))?;
        if !is_fitted(f) && self.len().is_multiple_of(2) {
            return write_rounds(f, *self);
        }
        self.operations().try_for_each(|operation| {
            f.write_char('\n')?;
            operation.fmt(f)
        })
    }
}

/// Writes a plan of whole rounds. One write for each round is several times quicker than two for
/// each operation.
fn write_rounds(f: &mut Formatter<'_>, plan: Plan) -> fmt::Result {
    let (with_fill, with_drop) = match plan.source() {
        Pot::One => ("\nFILL(1)\nPOUR(1,2)", "\nDROP(2)\nPOUR(1,2)"),
        Pot::Two => ("\nFILL(2)\nPOUR(2,1)", "\nDROP(1)\nPOUR(2,1)"),
    };
    let mut steps = plan.steps();
    for _ in 0..plan.len() / 2 {
        f.write_str(if steps.open_round() { with_fill } else { with_drop })?;
    }
    Ok(())
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ZeroCapacity => "a capacity must be at least 1",
            Self::BeyondTable => "the tables hold capacities up to 100",
            Self::MalformedQuery => "a query is three whole numbers up to 4294967295, as in 3 5 4",
            Self::UnknownOperation => {
                "an operation is FILL(1), FILL(2), POUR(1,2), POUR(2,1), DROP(1) or DROP(2)"
            }
            Self::UnknownVerdict => "a verdict is a name such as accepted or not-shortest",
            Self::Overfull => "a level must not be above its pot's capacity",
        })
    }
}

impl core::error::Error for Error {}

/// Whether each line must be padded to a width, or cut to a precision.
fn is_fitted(f: &Formatter<'_>) -> bool {
    f.width().is_some() || f.precision().is_some()
}

/// [`Formatter::pad`] for a line that is not yet a `str`, where there is no heap to make one.
fn pad(f: &mut Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    if !is_fitted(f) {
        return f.write_fmt(text);
    }
    let mut line = Line { bytes: [0; 32], len: 0 };
    line.write_fmt(text)?;
    f.pad(line.bytes.get(..line.len).and_then(|text| str::from_utf8(text).ok()).ok_or(fmt::Error)?)
}

/// Room for the longest text that this module pads.
struct Line {
    bytes: [u8; 32],
    len: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.bytes.get_mut(self.len..).and_then(|rest| rest.get_mut(..text.len()));
        room.ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len += text.len();
        Ok(())
    }
}
