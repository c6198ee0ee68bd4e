//! Links only if parsing, iterating and displaying cannot panic either. It is not meant to run.

#![no_std]
#![no_main]

mod no_panic;

use core::fmt::{self, Write};
use core::hint::black_box;

use cortex_m as _;
use pots::{Levels, Operation, Position, Query, formula};

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        if let Err(error) = use_everything() {
            let _ = write!(Screen, "{error:80}");
        }
    }
}

fn use_everything() -> Result<(), pots::Error> {
    let query: Query = black_box("3 5 4").parse()?;
    if let Some(plan) = formula::solve(query) {
        let _ = write!(Screen, "{query:9} {plan}");
        iterate(plan.steps());
        iterate(plan.operations());
    }
    let operation: Operation = black_box("FILL(1)").parse()?;
    let position = Position::new(query, black_box(Levels::default()))?.after(operation);
    let _ = write!(Screen, "{:9}", position.levels());
    iterate(position.steps());
    iterate(formula::steps(position));
    Ok(())
}

fn iterate(mut items: impl Iterator + Clone) {
    black_box((items.next(), items.nth(black_box(0)), items.clone().count(), items.last()));
}

struct Screen;

impl Write for Screen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}
