//! The `pots` program. `cli` wires the other modules together, and none of them sees a flag.

mod adapter;
mod baseline;
mod cli;
mod command_line;
mod files;
mod harness;
mod header;
mod interrupt;
mod outcome;
mod queries;
mod report;

pub use self::cli::main;
