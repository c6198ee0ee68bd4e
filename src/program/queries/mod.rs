//! Where queries come from: files as people save them, and selections.

mod cells;
mod counted;
mod file;
mod filter;
mod grammar;
mod input;
mod number;
mod random;
mod selection;

pub(crate) use self::filter::{Filter, parse_steps};
pub(crate) use self::input::Input;
pub(crate) use self::number::parse_number;
pub(crate) use self::selection::{MAX_QUERIES, Selection};
