//! An answer as one JSON object. It is written by hand, since it can have billions of operations.

use std::io::{self, Write};

use super::rounds::Rounds;
use crate::{Plan, Position, Query};

pub(crate) fn write_plan(out: &mut impl Write, query: Query, plan: Option<Plan>) -> io::Result<()> {
    const ELEMENTS: Rounds<22> = Rounds::new("\",\"");
    open(out, query)?;
    match plan {
        None => close_as_impossible(out),
        Some(plan) if plan.is_empty() => writeln!(out, r#""steps":0,"operations":[]}}"#),
        Some(plan) => {
            write!(out, r#""steps":{},"operations":[""#, plan.len())?;
            ELEMENTS.write(out, plan, "\"]}\n")
        }
    }
}

pub(crate) fn write_hints(out: &mut impl Write, start: Position) -> io::Result<()> {
    open(out, start.query())?;
    write!(out, r#""from":[{}],"#, start.levels())?;
    let Some(steps) = start.steps_left() else { return close_as_impossible(out) };
    write!(out, r#""steps":{steps},"operations":["#)?;
    let mut separator = "";
    for step in start.steps() {
        write!(out, r#"{separator}"{}""#, step.operation)?;
        separator = ",";
    }
    writeln!(out, "]}}")
}

fn open(out: &mut impl Write, query: Query) -> io::Result<()> {
    write!(out, r#"{{"a":{},"b":{},"c":{},"#, query.a(), query.b(), query.c())
}

fn close_as_impossible(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#""steps":null,"operations":null}}"#)
}
