//! Shortest answers to the two-pot water puzzle (POJ 3414).
//!
//! Two empty pots hold `a` and `b` litres. Fill, drop and pour until either holds exactly `c`.
//!
//! **As a library, depend on it with `default-features = false`.** The default feature is the
//! `pots` program, which builds dozens of crates that a library has no use for.
//!
//! ```
//! let plan = pots::solve(pots::Query::new(3, 5, 4)?).expect("4 litres can be measured");
//! let operations: Vec<&str> = plan.operations().map(|operation| operation.as_str()).collect();
//! assert_eq!(
//!     operations,
//!     ["FILL(2)", "POUR(2,1)", "DROP(1)", "POUR(2,1)", "FILL(2)", "POUR(2,1)"],
//! );
//! # Ok::<(), pots::Error>(())
//! ```
//!
//! A [`Position`] answers from any levels, for a player who has left the plan.
//!
//! Three sources give the same [`Plan`], and the linker keeps only those that a program calls:
//!
//! | Source | Capacities | Data | Use it for |
//! |---|---|---|---|
//! | [`table`] | 1 to 100 | 247 KB | The search's own answers, as an oracle |
//! | [`compact`] | 1 to 100 | 5 KB | Small devices and hot loops |
//! | [`formula`] | any | none | Larger pots, or the least flash |
//!
//! With no features the crate is `no_std`, never allocates and never panics. The `std` feature
//! adds the `judge` module, for testing other solvers.

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(not(all(feature = "cli", windows)), forbid(unsafe_code))]
#![warn(clippy::must_use_candidate)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod compact;
mod division;
pub mod formula;
mod layout;
mod notation;
mod plan;
mod position;
mod puzzle;
mod ring;
pub mod table;
#[cfg(feature = "std")]
mod text;

#[cfg(feature = "std")]
// Some of its private parts serve only the program.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub mod judge;

// The program lives in the library so that the parts it shares with the judge can stay private.
#[cfg(feature = "cli")]
mod program;

pub use plan::{Operations, Plan, Step, Steps};
pub use position::{Hints, Position};
/// The `pots` program, for `src/main.rs` alone. It is not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use program::main as __cli_main;
pub use puzzle::{Error, Levels, MAX_TABLE_CAPACITY, Operation, Pot, Query};

/// The shortest plan, or `None` if the target cannot be reached: from the [`table`] when both
/// capacities are at most 100, and from the [`formula`] otherwise.
///
/// Where two sequences are equally short, this is the one that starts with `FILL(1)`.
///
/// ```
/// assert_eq!(pots::solve(pots::Query::new(2, 4, 3)?), None);
/// # Ok::<(), pots::Error>(())
/// ```
#[inline]
#[must_use]
pub fn solve(query: Query) -> Option<Plan> {
    table::lookup(query).unwrap_or_else(|_| formula::solve(query))
}

/// Property tests take the same cases every time.
#[cfg(all(test, feature = "std"))]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(3414);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
