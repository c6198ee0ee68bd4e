//! A problem's valid queries.

use crate::Query;
use crate::judge::problem::Problem;

impl Problem {
    /// Every valid query with no number above `max`.
    pub(crate) fn queries_up_to(self, max: u32) -> impl Iterator<Item = Query> {
        let targets = move |a, b| {
            (1..=max).map(move |c| query(a, b, c)).take_while(move |&it| self.is_valid_target(it))
        };
        (1..=max).flat_map(move |a| (1..=max).flat_map(move |b| targets(a, b)))
    }
}

pub(super) fn query(a: u32, b: u32, c: u32) -> Query {
    Query::new(a, b, c).expect("capacities start at 1")
}
