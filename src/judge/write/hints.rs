//! The answer from any position. It need not be a plan, so it is written a step at a time.

use std::io::{self, Write};

use crate::Position;

pub(crate) fn write_judge(out: &mut impl Write, start: Position) -> io::Result<()> {
    super::write_count(out, start.steps_left())?;
    start.steps().try_for_each(|step| {
        out.write_all(step.operation.as_str().as_bytes())?;
        out.write_all(b"\n")
    })
}

pub(crate) fn write_json(out: &mut impl Write, start: Position) -> io::Result<()> {
    super::open_json(out, start.query())?;
    write!(out, r#""from":[{}],"#, start.levels())?;
    let Some(steps) = start.steps_left() else { return super::close_json_as_impossible(out) };
    write!(out, r#""steps":{steps},"operations":["#)?;
    let mut separator = "";
    for step in start.steps() {
        write!(out, r#"{separator}"{}""#, step.operation)?;
        separator = ",";
    }
    writeln!(out, "]}}")
}
