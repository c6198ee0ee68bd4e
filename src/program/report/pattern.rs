//! One condition that tells a group's queries from those that pass.

use std::array;

use self::Topic::{Length, Other, Size};
use crate::judge::solve_quickly;
use crate::{Plan, Pot, Query};

/// Fewer queries on either side would make a pattern of chance.
const LEAST_EVIDENCE: usize = 3;

struct Facts {
    query: Query,
    plan: Option<Plan>,
    /// The plan with the pots swapped. A tie goes to pot 1 in both.
    mirrored: Option<Plan>,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Size,
    Length,
    /// A yes or a no, as 1 or 0.
    Other,
}

/// A number that a query has, and the words for having at least `n`.
type Feature = (Topic, fn(&Facts) -> u64, fn(u64) -> String);

/// The plainest explanations come first.
const FEATURES: [Feature; 13] = [
    (Other, |it| it.plan.is_none().into(), |_| "no solution".into()),
    (Other, |it| (it.query.c() > larger_pot(it)).into(), |_| "a target above both pots".into()),
    (Size, |it| larger_pot(it).into(), |n| format!("a pot of {n} or more")),
    // Lengths above 1 are even. So an array of 100 first fails at 102, which is "longer than 100".
    (
        Length,
        |it| it.plan.map_or(0, Plan::len),
        |n| format!("an answer longer than {} steps", n - 2),
    ),
    (Size, |it| it.query.a().into(), |n| format!("an A of {n} or more")),
    (Size, |it| it.query.b().into(), |n| format!("a B of {n} or more")),
    (Size, |it| it.query.c().into(), |n| format!("a C of {n} or more")),
    (Other, |it| (it.query.a() > it.query.b()).into(), |_| "A > B".into()),
    (Other, |it| (it.query.a() < it.query.b()).into(), |_| "A < B".into()),
    (Other, |it| (it.query.a() == it.query.b()).into(), |_| "A = B".into()),
    (Other, |it| (it.plan.map(Plan::len) == Some(1)).into(), |_| "an answer of one step".into()),
    (Other, |it| starts_in_two(it.mirrored), |_| "an answer that has to start with FILL(1)".into()),
    (Other, |it| starts_in_two(it.plan), |_| "an answer that has to start with FILL(2)".into()),
];

fn larger_pot(facts: &Facts) -> u32 {
    facts.query.a().max(facts.query.b())
}

fn starts_in_two(plan: Option<Plan>) -> u64 {
    (plan.map(Plan::source) == Some(Pot::Two)).into()
}

type Values = [u64; FEATURES.len()];

fn values(query: Query) -> Values {
    let mirrored = Query::new(query.b(), query.a(), query.c()).ok().and_then(solve_quickly);
    let facts = Facts { query, plan: solve_quickly(query), mirrored };
    array::from_fn(|at| FEATURES[at].1(&facts))
}

/// A sentence on a condition that all the `failures` meet, and no query that passes. There is a
/// second only if a pot's size and the answer's length both fit.
pub(super) fn find(failures: &[Query], passing: impl Iterator<Item = Query>) -> Vec<String> {
    let lower = |x: Values, y: Values| array::from_fn(|at| x[at].min(y[at]));
    let least = failures.iter().copied().map(values).reduce(lower).unwrap_or_default();
    // Nearly every query has a pot of 2 or more, so that is no condition.
    let is_condition = |&at: &usize| least[at] >= if FEATURES[at].0 == Other { 1 } else { 3 };
    let mut conditions = Vec::from_iter((0..FEATURES.len()).filter(is_condition));
    let mut passed = 0;
    for values in passing.map(values) {
        conditions.retain(|&at| values[at] < least[at]);
        if conditions.is_empty() {
            break;
        }
        passed += 1;
    }
    let Some(&best) = conditions.first().filter(|_| passed.min(failures.len()) >= LEAST_EVIDENCE)
    else {
        return Vec::new();
    };
    let fits_too =
        |&at: &usize| matches!([FEATURES[best].0, FEATURES[at].0], [Size, Length] | [Length, Size]);
    let sentence = |at: usize| {
        format!("Each of these has {}, and no query that passes does", FEATURES[at].2(least[at]))
    };
    [best].into_iter().chain(conditions.into_iter().find(fits_too)).map(sentence).collect()
}
