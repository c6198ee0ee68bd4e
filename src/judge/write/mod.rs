//! Numbers and operations as text. Operations stream, so memory stays constant.

pub(crate) mod json;
pub(super) mod rounds;

use std::io::{self, Write};

use crate::{Plan, Position};

#[inline]
pub(super) fn write_number(out: &mut impl Write, number: u64, end: u8) -> io::Result<()> {
    // A byte at a time, since musl's memcpy is slow to start.
    itoa::Buffer::new().format(number).bytes().try_for_each(|digit| out.write_all(&[digit]))?;
    out.write_all(&[end])
}

/// The count, and one operation a line.
pub(super) fn write_plan(out: &mut impl Write, plan: Plan) -> io::Result<()> {
    write_number(out, plan.len(), b'\n')?;
    if plan.is_empty() { Ok(()) } else { rounds::LINES.write(out, plan, "\n") }
}

/// One operation a line, with no count.
pub(super) fn write_hints(out: &mut impl Write, start: Position) -> io::Result<()> {
    start.steps().try_for_each(|step| {
        out.write_all(step.operation.as_str().as_bytes())?;
        out.write_all(b"\n")
    })
}
