//! The judge as a library.

#![cfg(feature = "std")]

mod edge;
mod faulty;
#[path = "../oracle/mod.rs"]
mod oracle;
mod verdicts;
mod wasted;
