//! The source of answers that the features select.
//!
//! The programs are in `examples/`: with a binary here, `cargo install --git` would find two
//! packages to choose from in this repository.

#![no_std]

use core::hint::black_box;

use pots::{Operation, Plan, Position, Query, compact, formula, table};

#[inline(never)]
pub fn solve(query: Query) -> Option<Plan> {
    if cfg!(feature = "compact") {
        compact::lookup(query).ok()?
    } else if cfg!(feature = "table") {
        table::lookup(query).ok()?
    } else if cfg!(feature = "formula") {
        formula::solve(query)
    } else {
        black_box(query);
        None
    }
}

/// The hint and the steps left. The main table has none to give.
#[inline(never)]
pub fn advise(position: Position) -> Option<(Operation, u64)> {
    if cfg!(feature = "compact") {
        position.hint().zip(position.steps_left())
    } else if cfg!(feature = "formula") {
        formula::hint(position).zip(formula::steps_left(position))
    } else {
        black_box(position);
        None
    }
}
