//! Answers as JSON and CSV. Operations stream, so memory stays constant.

use std::io::{self, Write};

use crate::judge::write::rounds::Rounds;
use crate::judge::write::write_number;
use crate::{Plan, Position, Query};

const JSON_IMPOSSIBLE: &str = r#""steps":null,"operations":null}"#;

/// Writes one JSON object. No library builds it, since it can have billions of operations.
pub(super) fn json_plan(out: &mut impl Write, query: Query, plan: Option<Plan>) -> io::Result<()> {
    const ELEMENTS: Rounds<22> = Rounds::new("\",\"");
    open_json(out, query)?;
    match plan {
        None => writeln!(out, "{JSON_IMPOSSIBLE}"),
        Some(plan) if plan.is_empty() => writeln!(out, r#""steps":0,"operations":[]}}"#),
        Some(plan) => {
            out.write_all(br#""steps":"#)?;
            write_number(out, plan.len(), b',')?;
            out.write_all(br#""operations":[""#)?;
            ELEMENTS.write(out, plan)?;
            out.write_all(b"\"]}\n")
        }
    }
}

/// Writes one JSON object, with the levels of `start` and the hints from there.
pub(super) fn json_hints(out: &mut impl Write, start: Position) -> io::Result<()> {
    open_json(out, start.query())?;
    write!(out, r#""from":[{}],"#, start.levels())?;
    let Some(steps) = start.steps_left() else { return writeln!(out, "{JSON_IMPOSSIBLE}") };
    write!(out, r#""steps":{steps},"operations":["#)?;
    let mut separator = "";
    for step in start.steps() {
        write!(out, r#"{separator}"{}""#, step.operation)?;
        separator = ",";
    }
    writeln!(out, "]}}")
}

fn open_json(out: &mut impl Write, query: Query) -> io::Result<()> {
    out.write_all(br#"{"a":"#)?;
    write_number(out, query.a().into(), b',')?;
    out.write_all(br#""b":"#)?;
    write_number(out, query.b().into(), b',')?;
    out.write_all(br#""c":"#)?;
    write_number(out, query.c().into(), b',')
}

/// Writes `cells` and then the number of steps, which is left empty if there is no answer.
#[inline]
pub(super) fn csv_row(out: &mut impl Write, cells: &[u32], steps: Option<u64>) -> io::Result<()> {
    cells.iter().try_for_each(|&cell| write_number(out, cell.into(), b','))?;
    match steps {
        Some(steps) => write_number(out, steps, b'\n'),
        None => out.write_all(b"\n"),
    }
}
