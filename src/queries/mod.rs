//! Where queries come from: files as people save them, and selections.

mod file;
mod number;
mod random;
mod row;
mod selection;

pub(crate) use self::file::QueryFile;
pub(crate) use self::number::parse_number;
pub(crate) use self::selection::{MAX_QUERIES, Source};
