//! What a slow batch shows counts at once, and what only seems wrong never does.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::{ZERO, distinct, failures, with_bug};
use crate::Query;
use crate::judge::Suite;
use crate::program::harness::simulated::{Bug, Model, Simulated, When};
use crate::program::harness::{End, Observer};
use crate::program::outcome::{Mode, Outcome};

const PER_QUERY: Duration = Duration::from_millis(25);

fn slow(model: Model) -> Simulated {
    Simulated::new(Model { per_query: PER_QUERY, ..model })
}

/// Gives whether each query that was handed over failed.
fn run_until_halted(solver: &Simulated, queries: &[Query]) -> Vec<bool> {
    let mut failed = Vec::new();
    let mut accept = |query, outcome: Outcome| {
        assert_eq!(query, queries[failed.len()]);
        failed.push(outcome.failed());
        if solver.is_last_wanted(query, &outcome.record) { Break(()) } else { Continue(()) }
    };
    let end = solver.harness().run(queries, 0, Mode::Batch, solver, &mut accept).unwrap();
    assert!(matches!(end, End::Halted { unexplained: None }), "{end:?}");
    failed
}

#[test]
fn a_halt_need_not_wait_for_the_batch_and_keeps_what_was_answered() {
    let mut solver = slow(with_bug(When::Where(|_| true), ZERO));
    solver.halt_after = Some(100);
    let failed = run_until_halted(&solver, &Vec::from_iter(Suite::Small));
    assert!((100..110).contains(&failed.len()) && !failed.contains(&false), "{failed:?}");
    assert!(solver.log().time <= 120 * PER_QUERY, "{:?}", solver.log().time);
}

#[test]
fn failing_fast_costs_little_more_than_the_way_to_the_failure() {
    let queries = Vec::from_iter(Suite::Small);
    for bug in [ZERO, Bug::Edit(|it| format!("solving\n{it}"))] {
        let mut solver = slow(with_bug(When::On(queries[200]), bug));
        solver.fails_fast = true;
        assert_eq!(run_until_halted(&solver, &queries), [vec![false; 200], vec![true]].concat());
        assert!(solver.log().time <= 210 * PER_QUERY, "{:?}", solver.log().time);
    }
}

#[test]
fn answers_that_a_known_failure_puts_out_of_step_are_no_new_failures() {
    let queries = distinct();
    let edits: [fn(&str) -> String; 4] = [
        |it| format!("solving\n{it}"),
        |it| format!("{it}done\n"),
        |it| it.repeat(2),
        |_| String::new(),
    ];
    for edit in edits {
        let mut solver = slow(with_bug(When::On(queries[5]), Bug::Edit(edit)));
        solver.known_failures = vec![queries[5]];
        assert_eq!(failures(&solver, &queries), 1);
        assert_eq!(solver.log().new_failures, [].into());
    }
}
