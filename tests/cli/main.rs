//! The `pots` program, run as a user runs it.

#![cfg(all(feature = "cli", unix))]

mod access;
mod adapters;
mod baselines;
mod batches;
mod cases;
mod check;
mod checker_scripts;
mod completion;
mod docs;
mod first_contact;
mod generate;
mod grade;
mod interpreters;
#[path = "../oracle/mod.rs"]
mod oracle;
mod positions;
mod pour1;
mod ratchet;
mod recipes;
mod regressions;
mod reports;
mod reproduce;
mod resources;
mod runs;
mod saving;
mod shell;
mod signals;
mod slips;
mod solve;
mod stderr;
