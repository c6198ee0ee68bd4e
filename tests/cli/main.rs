//! The `pots` program, run as a user runs it.

#![cfg(all(feature = "cli", unix))]

mod baselines;
mod batches;
mod cases;
mod check;
mod docs;
mod generate;
#[path = "../oracle/mod.rs"]
mod oracle;
mod positions;
mod recipes;
mod reports;
mod runs;
mod saving;
mod shell;
mod signals;
mod solve;
