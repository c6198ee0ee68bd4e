//! Shrinking, on simulated solvers.

use std::time::Duration;

use super::{BUDGET, Lead};
use crate::Query;
use crate::judge::Verdict;
use crate::judge::problem::Problem;
use crate::program::harness::simulated::{Bug, Model, Simulated, TIMEOUT, When};

fn shrunk(solver: &Simulated, leads: &[(&str, Verdict)]) -> Vec<Option<String>> {
    let lead = |&(query, verdict): &(&str, _)| {
        let query = query.parse().unwrap();
        let seen = Simulated::new(solver.model.clone()).harness().alone(query, TIMEOUT).unwrap();
        Lead { query, verdict, kind: seen.cause.kind, mended: None }
    };
    let found = solver.harness().shrink(&Vec::from_iter(leads.iter().map(lead)), &mut |_, _| {});
    assert!(solver.log().inputs.len() <= BUDGET.processes as usize + 1);
    found.unwrap().into_iter().map(|it| it.map(|(query, _)| query.to_string())).collect()
}

type Test = fn(Query) -> bool;

fn failing(test: Test, bug: Bug) -> Model {
    Model { bugs: vec![(When::Where(test), bug)], ..Model::default() }
}

fn steps(query: Query) -> u64 {
    crate::solve(query).map_or(0, crate::Plan::len)
}

#[test]
fn a_bound_is_found_exactly() {
    let cases: [(Test, _, _); 5] = [
        (|it| it.a().max(it.b()) >= 50, "63 64 31", "1 50 1"),
        (|it| it.a() >= 37, "100 98 50", "37 1 1"),
        (|it| it.c() > 20, "4000000000 77 4000000000", "1 21 21"),
        (|it| it.a().min(it.b()) >= 9, "70 71 30", "9 9 1"),
        (|it| steps(it) > 100, "3 100 50", "52 53 26"),
    ];
    for (test, from, to) in cases {
        let solver = Simulated::new(failing(test, Bug::Crash));
        assert_eq!(shrunk(&solver, &[(from, Verdict::Crash)]), [Some(to.into())]);
    }
}

#[test]
fn another_verdict_is_not_taken_for_this_one() {
    let mut model = failing(|it| it.b() >= 60, Bug::Crash);
    model.bugs.push((When::Where(|it| it.b() >= 20), Bug::Quit));
    let leads = [
        ("63 64 31", Verdict::Crash),
        ("17 32 1", Verdict::Malformed),
        ("9 9 9", Verdict::NotShortest),
    ];
    assert_eq!(
        shrunk(&Simulated::new(model), &leads),
        [Some("1 60 1".into()), Some("1 20 1".into()), None]
    );
}

#[test]
fn another_cause_of_the_same_verdict_is_not_taken_for_this_one() {
    let mut model = failing(|it| it.a().min(it.b()) == 1, Bug::Edit(|_| "oops\n".into()));
    model
        .bugs
        .push((When::Where(|it| it.a().max(it.b()) >= 500), Bug::Edit(|_| "too big\n".into())));
    for problem in Problem::ALL {
        let solver = Simulated::new(Model { problem, ..model.clone() });
        let leads = [("31337 4001 77", Verdict::Malformed)];
        assert_eq!(shrunk(&solver, &leads), [Some("2 500 1".into())]);
    }
}

#[test]
fn hangs_and_slow_solvers_take_a_few_seconds() {
    let hangs = Simulated::new(failing(|it| it.b() >= 50, Bug::Hang));
    assert_eq!(shrunk(&hangs, &[("63 64 31", Verdict::Timeout)]), [Some("1 50 1".into())]);
    // Every short probe of this one looks like a hang, and none may be reported as one.
    let slow = Simulated::new(Model { start_up: Duration::from_secs(1), ..Model::default() });
    assert_eq!(
        shrunk(&slow, &[("63 64 31", Verdict::Timeout), ("99 100 50", Verdict::Crash)]),
        [None, None]
    );
    for solver in [hangs, slow] {
        assert!(solver.log().time <= BUDGET.time + TIMEOUT, "{:?}", solver.log().time);
    }
}
