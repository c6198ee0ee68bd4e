//! The C header, compiled and compared with the library.
//!
//! A plain `cargo test` needs only a C compiler: `$CC`, or else `cc`. Tests that need more are
//! ignored, and fail if they are run without it.
//!
//! - `cargo test --test header -- --include-ignored host::` adds the sanitisers, and C++ with `$CXX`
//!   or else `c++`.
//! - `examples/run avr esp8266 mcs51 mos6502` installs the chips' tools, and runs their tests.

#![cfg(all(feature = "cli", unix))]

mod avr;
mod compiler;
mod esp8266;
mod host;
mod mcs51;
mod mos6502;
#[path = "../oracle/mod.rs"]
mod oracle;
mod probe;
mod requests;
#[allow(dead_code)]
#[path = "../cli/shell.rs"]
mod shell;
