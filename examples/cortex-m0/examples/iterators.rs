//! Links only if no way of iterating over a plan or a position can panic. It is not meant to run.

#![no_std]
#![no_main]

mod no_panic;

use core::hint::black_box;

use cortex_m as _;
use pots::{Levels, Position, Query, formula};

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let Ok(query) = black_box("3 5 4").parse::<Query>() else { continue };
        if let Some(plan) = formula::solve(query) {
            iterate(plan.steps());
            iterate(plan.operations());
        }
        if let Ok(position) = Position::new(query, black_box(Levels::default())) {
            iterate(position.steps());
            iterate(formula::steps(position));
        }
    }
}

fn iterate(mut items: impl Iterator + Clone) {
    black_box((items.next(), items.nth(black_box(0)), items.clone().count(), items.last()));
}
