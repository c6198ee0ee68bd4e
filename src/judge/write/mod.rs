//! Answers as a solver prints them. Operations stream, so memory stays constant.

pub(crate) mod rounds;

use std::io::{self, Write};

use crate::{Plan, Position};

#[inline]
pub(crate) fn write_number(out: &mut impl Write, number: u64, end: u8) -> io::Result<()> {
    // The digits are written one at a time, since a call to musl's memcpy costs more than that.
    itoa::Buffer::new().format(number).bytes().try_for_each(|digit| out.write_all(&[digit]))?;
    out.write_all(&[end])
}

/// Writes the count, and then one operation a line.
pub(super) fn write_plan(out: &mut impl Write, plan: Plan) -> io::Result<()> {
    write_number(out, plan.len(), b'\n')?;
    if plan.is_empty() {
        return Ok(());
    }
    rounds::LINES.write(out, plan)?;
    out.write_all(b"\n")
}

/// Writes the hints from `start` to the target, one a line and with no count.
pub(super) fn write_hints(out: &mut impl Write, start: Position) -> io::Result<()> {
    start.steps().try_for_each(|step| {
        out.write_all(step.operation.as_str().as_bytes())?;
        out.write_all(b"\n")
    })
}
