//! A whole program with no runtime, for its size: a query and two levels in, and a hint out.

#![no_std]
#![no_main]

mod bare;
mod no_panic;

use bare::{read, write};
use pots::{Levels, Position, Query, formula};

fn serve() -> Option<()> {
    let query = Query::new(read(), read(), read()).ok()?;
    let position = Position::new(query, Levels { one: read(), two: read() }).ok()?;
    write(formula::hint(position)?.index() as u32);
    Some(())
}
