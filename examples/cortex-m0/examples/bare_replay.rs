//! A whole program with no runtime, for its size: a query in, and its plan's operations out.

#![no_std]
#![no_main]

mod bare;
mod no_panic;

use bare::{read, write};
use pots::{Query, formula};

fn serve() -> Option<()> {
    let query = Query::new(read(), read(), read()).ok()?;
    for operation in formula::solve(query)? {
        write(operation.index() as u32);
    }
    Some(())
}
