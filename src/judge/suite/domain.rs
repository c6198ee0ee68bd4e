//! The valid queries: those whose target is from 1 to the larger capacity.

use crate::Query;

/// Every valid query with capacities up to `max`.
pub(crate) fn up_to(max: u32) -> impl Iterator<Item = Query> {
    (1..=max).flat_map(move |a| (1..=max).flat_map(move |b| targets(a, b)))
}

pub(super) fn targets(a: u32, b: u32) -> impl Iterator<Item = Query> {
    (1..=a.max(b)).map(move |c| query(a, b, c))
}

pub(super) fn query(a: u32, b: u32, c: u32) -> Query {
    Query::new(a, b, c).expect("capacities start at 1")
}
