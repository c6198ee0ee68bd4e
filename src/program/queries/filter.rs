//! Narrowing a selection by difficulty, and to puzzles that really differ.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::Query;
use crate::formula::gcd;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Filter {
    /// The lengths of answer to keep. An impossible query has none.
    pub(crate) steps: Option<RangeInclusive<u64>>,
    pub(crate) distinct: bool,
}

impl Filter {
    /// A test for queries in turn. Of those that are one puzzle, `distinct` passes the first.
    pub(super) fn sieve(&self) -> impl FnMut(&Query) -> bool {
        let mut seen = HashSet::new();
        move |&query| {
            let len = || crate::solve(query).map(crate::Plan::len);
            self.steps.as_ref().is_none_or(|steps| len().is_some_and(|len| steps.contains(&len)))
                && (!self.distinct || seen.insert(in_lowest_terms(query)))
        }
    }
}

/// The smaller pot, the larger and the target, without their common factor.
fn in_lowest_terms(query: Query) -> [u32; 3] {
    let pots = gcd(query);
    let factor = Query::new(pots, query.c(), 0).map_or(pots, gcd);
    [query.a().min(query.b()), query.a().max(query.b()), query.c()].map(|it| it / factor)
}

/// Reads `N`, `N..M`, `N..` or `..M`.
pub(crate) fn parse_steps(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let end = |text: &str, open| match text.trim() {
        "" => Some(open),
        digits => digits.parse().ok(),
    };
    let ends = match text.split_once("..") {
        Some((least, most)) => end(least, 0).zip(end(most.trim_start_matches('='), u64::MAX)),
        None => text.trim().parse().ok().map(|steps| (steps, steps)),
    };
    match ends {
        Some((least, most)) if least == most && least > 1 && least % 2 == 1 => {
            Err("a shortest answer has 1 step or an even number of them")
        }
        Some((least, most)) if least <= most => Ok(least..=most),
        Some(_) => Err("the range starts above its end"),
        None => Err("expected a number of steps, or a range such as 6..10, 6.. or ..10"),
    }
}
