//! The search, and every form in which a table is written.
//!
//! `build.rs` compiles these same files, with `table.rs` in place of `header.rs`.

mod compact;
pub(crate) mod header;
mod search;

/// The compact table for pots up to `max_capacity`, from a fresh search.
///
/// # Panics
///
/// Perhaps if `max_capacity` is above [`crate::MAX_TABLE_CAPACITY`]: an entry is only a byte.
pub(crate) fn compact_table(max_capacity: u32) -> Vec<u8> {
    compact::encode(&search::all_pairs(max_capacity))
}
