//! Plain lines: three numbers, with any separator between them.

use super::table::Header;
use crate::text::{counted, quote};
use crate::{Levels, Query};

/// Reads a line of a file that has no header.
pub(super) fn read(cells: &[String]) -> Result<(Query, Levels), String> {
    if cells.len() != 3 {
        let found = counted(cells.len() as u64, "value");
        let line = quote(cells.join(" "));
        return Err(format!("expected three numbers A B C, found {found}: {line}"));
    }
    Header::PLAIN.read(cells)
}

/// The fast path, for digits and single spaces as a judge writes them. It gives the query that
/// `bytes` begin with, and the bytes after it.
#[inline]
pub(super) fn leading_query(bytes: &[u8]) -> Option<(Query, &[u8])> {
    let (a, rest) = leading_number(bytes)?;
    let (b, rest) = leading_number(rest.strip_prefix(b" ")?)?;
    let (c, rest) = leading_number(rest.strip_prefix(b" ")?)?;
    Some((Query::new(a, b, c).ok()?, rest))
}

#[inline]
fn leading_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let mut value = 0_u32;
    let mut rest = bytes;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
        rest = after;
    }
    (rest.len() < bytes.len()).then_some((value, rest))
}
