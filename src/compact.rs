//! The compact table: the same plans as [`table`](crate::table), from 5,050 bytes and no hashing.

use crate::layout::inverses;
use crate::ring::Inverse;
use crate::{Error, MAX_TABLE_CAPACITY, Plan, Pot, Query};

static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/compact.bin"));

/// The shortest plan, or `None` if the target cannot be reached.
///
/// ```
/// let query = pots::Query::new(3, 5, 4)?;
/// assert_eq!(pots::compact::lookup(query)?, pots::table::lookup(query)?);
/// # Ok::<(), pots::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::BeyondTable`] if a capacity is above 100.
#[inline]
pub fn lookup(query: Query) -> Result<Option<Plan>, Error> {
    Ok(inverses::decode(query, byte(query).ok_or(Error::BeyondTable)?))
}

/// The stored inverse, or `None` if a capacity is above 100.
#[inline]
pub(crate) fn inverse(query: Query) -> Option<Inverse> {
    let (rounds, both) = (u32::from(byte(query)?), query.a() + query.b());
    let gcd = (rounds * query.a().min(query.b())).checked_rem(both)?;
    Some(Inverse { gcd, source: Pot::two_if(query.b() < query.a()), rounds })
}

/// The table for pots up to `max_capacity`, at most 100. Smaller pots come first, so it is a prefix.
#[cfg(feature = "cli")]
pub(crate) fn bytes_up_to(max_capacity: u32) -> &'static [u8] {
    &BYTES[..=inverses::index(crate::Levels { one: max_capacity, two: max_capacity })]
}

#[inline]
fn byte(query: Query) -> Option<u8> {
    if query.a().max(query.b()) > MAX_TABLE_CAPACITY {
        return None;
    }
    BYTES.get(inverses::index(query.capacities())).copied()
}

#[test]
fn size_changes_only_on_purpose() {
    assert_eq!(BYTES.len(), 5_050);
}

#[test]
fn each_byte_is_the_least_inverse_that_shares_no_factor_with_the_gcd() {
    let gcd = |x, y| crate::formula::inverse(Query::new(x, y, 0).unwrap()).gcd;
    for (a, b) in (1..=100).flat_map(|b| (1..=b).map(move |a| (a, b))) {
        let least = (1..).find(|&w| w * a % (a + b) == gcd(a, b) && gcd(w, gcd(a, b)) == 1);
        assert_eq!(byte(Query::new(a, b, 0).unwrap()).map(u32::from), least, "{a} {b}");
    }
}
