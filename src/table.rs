//! The main table: what the search found, stored for every query with capacities up to 100.
//!
//! It takes 247 KB. For a small device or a hot loop, [`compact`](crate::compact) gives the same
//! plans from 5 KB.

use crate::layout::folded::{self, Entry, Pair};
use crate::{Error, MAX_TABLE_CAPACITY, Plan, Query};

static ROWS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/rows.bin"));
static INDEX: phf::Map<u16, Entry> = include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The shortest plan, or `None` if the target cannot be reached.
///
/// ```
/// use pots::{Error, Query, table};
///
/// assert_eq!(table::lookup(Query::new(100, 99, 50)?)?.map(|plan| plan.len()), Some(196));
/// assert_eq!(table::lookup(Query::new(101, 99, 50)?), Err(Error::BeyondTable));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// [`Error::BeyondTable`] if a capacity is above 100.
#[inline]
pub fn lookup(query: Query) -> Result<Option<Plan>, Error> {
    Ok(Row::new(query.a(), query.b())?.lookup(query.c()))
}

/// The answers for one pair of pots: the pair is hashed once, however many targets follow.
///
/// ```
/// let row = pots::table::Row::new(4, 6)?;
/// let reachable: Vec<u32> = (1..=6).filter(|&c| row.lookup(c).is_some()).collect();
/// assert_eq!(reachable, [2, 4, 6]);
/// # Ok::<(), pots::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Row(Pair);

impl Row {
    /// Finds the row for pots of `a` and `b` litres.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCapacity`] or [`Error::BeyondTable`] unless both capacities are 1 to 100.
    #[inline]
    pub fn new(a: u32, b: u32) -> Result<Self, Error> {
        let capacities = Query::new(a, b, 0)?.capacities();
        if a.max(b) > MAX_TABLE_CAPACITY {
            return Err(Error::BeyondTable);
        }
        let entry = find(folded::key(capacities)).ok_or(Error::BeyondTable)?;
        Ok(Self(Pair::new(capacities, *entry)))
    }

    /// The shortest plan for a target of `c` litres, or `None` if there is none.
    #[inline]
    #[must_use]
    pub fn lookup(self, c: u32) -> Option<Plan> {
        self.0.decode(ROWS, c)
    }
}

/// With this as its only caller, phf's `get` is inlined and its seed and divisors become constants.
#[inline(never)]
fn find(key: u16) -> Option<&'static Entry> {
    INDEX.get(&key)
}

#[test]
fn size_changes_only_on_purpose() {
    let index = size_of_val(INDEX.entries) + size_of_val(INDEX.disps);
    assert_eq!((ROWS.len(), index), (203_085, 43_772));
}
