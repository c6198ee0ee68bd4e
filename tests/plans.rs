//! The three sources of plans, against each other and against a separately written search.

mod iterators;
mod oracle;

use iterators::assert_shortcuts_agree_with_next;
use oracle::{Search, gcd};
use pots::{Error, Plan, Query, compact, formula, table};

fn query(a: u32, b: u32, c: u32) -> Query {
    Query::new(a, b, c).unwrap()
}

fn words(plan: Option<Plan>) -> Option<Vec<&'static str>> {
    plan.map(|plan| plan.operations().map(|operation| operation.as_str()).collect())
}

#[test]
fn every_stored_answer_is_the_searchs_and_reaches_the_target() {
    let mut solvable = 0;
    let mut operations = 0;
    for (a, b) in oracle::pairs() {
        let search = Search::new([a, b]);
        let row = table::Row::new(a, b).unwrap();
        for c in 1..=a.max(b) {
            assert_eq!(words(row.lookup(c)), search.path(c), "{a} {b} {c}");
            let Some(plan) = row.lookup(c) else { continue };
            let mut pots = [0, 0];
            for step in plan.steps() {
                pots = oracle::apply([a, b], pots, step.operation.as_str());
                assert_eq!([step.levels.one, step.levels.two], pots, "{a} {b} {c}");
            }
            assert!(pots.contains(&c), "{a} {b} {c}");
            solvable += 1;
            operations += plan.len();
        }
    }
    assert_eq!((solvable, operations), (490_604, 24_100_460));
}

#[test]
fn the_three_sources_agree_for_every_pair_and_any_target() {
    for (a, b) in oracle::pairs() {
        for c in (0..=102).chain([256, 257, 65_537, 1 << 19, u32::MAX]) {
            let query = query(a, b, c);
            let plan = formula::solve(query);
            assert_eq!(table::lookup(query), Ok(plan), "{query}");
            assert_eq!(compact::lookup(query), Ok(plan), "{query}");
        }
    }
}

#[test]
fn the_formula_gives_the_searchs_plan_above_the_table() {
    let mut random = fastrand::Rng::with_seed(3414);
    let sampled = (0..150).map(|_| (random.u32(1..=1000), random.u32(101..=1000)));
    for (x, y) in sampled.chain([(101, 1), (101, 101), (1000, 999), (1000, 3), (512, 768)]) {
        for (a, b) in [(x, y), (y, x)] {
            let search = Search::new([a, b]);
            // Half the larger pot is where the ties are.
            for c in (0..=a.max(b) + 1).step_by(7).chain([a, b, a.max(b) / 2]) {
                assert_eq!(words(pots::solve(query(a, b, c))), search.path(c), "{a} {b} {c}");
            }
        }
    }
}

#[test]
fn extreme_plans_end_on_the_target_without_overflow() {
    const MAX: u32 = u32::MAX;
    let values = oracle::extreme_values(20);
    for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        for &c in &values {
            let plan = pots::solve(query(a, b, c));
            assert_eq!(plan.is_some(), c <= a.max(b) && c % gcd(a, b) == 0, "{a} {b} {c}");
            let Some(plan) = plan else { continue };
            assert!(plan.steps().last().unwrap().levels.holds(c), "{a} {b} {c}");
            assert!(plan.len() <= u64::from(a) + u64::from(b), "{a} {b} {c}");
        }
    }
    assert_eq!(pots::solve(query(MAX, MAX - 1, MAX / 2)).unwrap().len(), 8_589_934_586);
}

#[test]
fn skipping_and_counting_agree_with_stepping() {
    for query in [query(100, 99, 50), query(7, 30, 11), query(5, 5, 5), query(5, 3, 0)] {
        let plan = pots::solve(query).unwrap();
        assert_shortcuts_agree_with_next(plan.steps(), query);
        assert_shortcuts_agree_with_next(plan.operations(), query);
        assert!(plan.into_iter().eq(plan.steps().map(|step| step.operation)), "{query}");
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn billions_of_steps_are_counted_without_taking_them() {
    let plan = pots::solve(query(u32::MAX, u32::MAX - 1, u32::MAX / 2)).unwrap();
    assert_eq!(plan.steps().count(), 8_589_934_586);
    assert_eq!(plan.operations().skip(8_000_000_000).count(), 589_934_586);
}

#[test]
fn errors_are_typed() {
    assert_eq!(Query::new(3, 0, 1), Err(Error::ZeroCapacity));
    assert_eq!(table::Row::new(0, 3).unwrap_err(), Error::ZeroCapacity);
    for (a, b) in [(101, 1), (1, 101), (257, 3), (3, 65_539), (u32::MAX, u32::MAX)] {
        assert_eq!(table::lookup(query(a, b, 1)), Err(Error::BeyondTable));
        assert_eq!(compact::lookup(query(a, b, 1)), Err(Error::BeyondTable));
    }
}
