//! One condition that tells a group's queries from those that pass.

use std::array;

use self::Topic::{Length, Other, Size};
use crate::{Plan, Pot, Query, compact, formula};

/// Fewer queries on either side would make a pattern of chance.
const LEAST_EVIDENCE: usize = 3;
/// A condition that some passing queries meet too is told if at most this share of them do...
const GREATEST_SHARE: f64 = 0.25;
/// ...and as many queries picked at random would all meet it at most this often. So if a tenth of
/// the passing queries have a B of 100, five failures that all do make a pattern, and three do not.
const GREATEST_CHANCE: f64 = 1e-4;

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

fn values(query: Query) -> [u64; FEATURES.len()] {
    // Where the pots change with each call, the compact table is the quickest.
    let solve = |query| compact::lookup(query).unwrap_or_else(|_| formula::solve(query));
    let mirrored = Query::new(query.b(), query.a(), query.c()).ok().and_then(solve);
    let facts = Facts { query, plan: solve(query), mirrored };
    array::from_fn(|at| FEATURES[at].1(&facts))
}

pub(super) struct Pattern {
    /// A second one only if a pot's size and the answer's length both fit.
    pub(super) sentences: Vec<String>,
}

impl Pattern {
    pub(super) fn find(failures: &[Query], passing: impl Iterator<Item = Query>) -> Option<Self> {
        let lower = |x: [u64; FEATURES.len()], y: [u64; FEATURES.len()]| {
            array::from_fn(|at| x[at].min(y[at]))
        };
        let least = failures.iter().copied().map(values).reduce(lower)?;
        // Nearly every query has a pot of 2 or more, so that is no condition.
        let is_condition = |&at: &usize| least[at] >= if FEATURES[at].0 == Other { 1 } else { 3 };
        let conditions = Vec::from_iter((0..FEATURES.len()).filter(is_condition));
        if conditions.is_empty() || failures.len() < LEAST_EVIDENCE {
            return None;
        }
        let (mut passed, mut meeting) = (0_usize, [0_usize; FEATURES.len()]);
        for values in passing.map(values) {
            passed += 1;
            conditions.iter().for_each(|&at| meeting[at] += usize::from(values[at] >= least[at]));
        }

        let best = conditions.iter().copied().min_by_key(|&at| meeting[at])?;
        let share = meeting[best] as f64 / passed as f64;
        // Not `powi`, which would link the maths library and slow every start.
        let chance: f64 = std::iter::repeat_n(share, 64.min(failures.len())).product();
        if passed < LEAST_EVIDENCE || share > GREATEST_SHARE || chance > GREATEST_CHANCE {
            return None;
        }
        let fits_too = |&at: &usize| {
            let topics = [FEATURES[best].0, FEATURES[at].0];
            meeting[at] == 0 && matches!(topics, [Size, Length] | [Length, Size])
        };
        let sentence = |at: usize| {
            let others = match meeting[at] {
                0 => "and no query that passes does".into(),
                count => {
                    format!("as do about {}% of those that pass", (100 * count).div_ceil(passed))
                }
            };
            format!("Each of these has {}, {others}", FEATURES[at].2(least[at]))
        };
        let told = [best].into_iter().chain(conditions.into_iter().find(fits_too));
        Some(Self { sentences: told.map(sentence).collect() })
    }
}
