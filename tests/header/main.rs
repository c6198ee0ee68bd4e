//! The C header, compiled and compared with the library.
//!
//! The tests for chips need cross-compilers and simulators, so they are ignored here.
//! `examples/run avr esp8266` installs those and runs them.

#![cfg(all(feature = "cli", unix))]

mod avr;
mod compiler;
mod esp8266;
mod host;
#[path = "../oracle/mod.rs"]
mod oracle;
mod probe;
mod requests;
#[allow(dead_code)]
#[path = "../cli/shell.rs"]
mod shell;
