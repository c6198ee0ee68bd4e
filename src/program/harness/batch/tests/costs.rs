//! What batches cost, in processes and in simulated time.

use std::time::Duration;

use super::{ZERO, distinct, failures, with_bug};
use crate::Query;
use crate::judge::Suite;
use crate::judge::problem::Problem;
use crate::program::harness::simulated::{Bug, Model, Simulated, TIMEOUT, When};
use crate::program::outcome::Mode;

/// One whole batch, of long answers and short ones.
fn whole_batch() -> Vec<Query> {
    Problem::Pots.queries_up_to(100).step_by(167).take(4000).collect()
}

/// A solver in C that takes this many milliseconds for a query.
fn slow(milliseconds: u64, model: Model) -> Simulated {
    let start_up = Duration::from_millis(1);
    let per_query = Duration::from_millis(milliseconds);
    Simulated::new(Model { start_up, per_query, buffer: 4096, ..model })
}

#[test]
fn a_slow_solver_is_run_once_if_it_prints_as_it_goes_and_else_up_to_three_times() {
    let queries = Vec::from_iter(Suite::Small);
    for seconds in [2.01, 3.0, 7.9, 8.1, 31.0, 600.0] {
        let own = Duration::from_secs_f64(seconds);
        let per_query = own / queries.len() as u32;
        for (buffer, most) in
            [(0, own.mul_f64(1.05)), (usize::MAX, own.mul_f64(3.05) + 2 * TIMEOUT)]
        {
            let solver = Simulated::new(Model { per_query, buffer, ..Model::default() });
            assert_eq!(failures(&solver, &queries), 0);
            assert!(solver.log().time <= most, "{:?} for {own:?}", solver.log().time);

            let hangs = Model { per_query, buffer, ..with_bug(When::At(1200), Bug::Hang) };
            let unsound = Simulated::new(hangs).test(&queries, Mode::Batch).unwrap_err();
            assert!(unsound.failure.input.len() > 1200);
        }
    }
}

#[test]
fn one_crash_costs_little_more_than_the_batch_twice() {
    let queries = whole_batch();
    for buffer in [4096, usize::MAX] {
        for index in [0, 2000, 3999] {
            let per_query = Duration::from_micros(400);
            let crashes = with_bug(When::On(queries[index]), Bug::Crash);
            let solver = Simulated::new(Model { per_query, buffer, ..crashes });
            assert_eq!(failures(&solver, &queries), 1);
            // An output that comes only at the end does not show where to search.
            let times = if buffer == 4096 { 2.2 } else { 3.2 };
            let log = solver.log();
            assert!(log.time <= (4000 * per_query).mul_f64(times), "{:?}", log.time);
            assert!(log.inputs.len() <= 100 + 32, "{}", log.inputs.len());
        }
    }
}

#[test]
fn culprits_everywhere_cost_little_more_than_a_process_a_query() {
    for is_culprit in [|_| true, |query: Query| query.c().is_multiple_of(10)] {
        let solver = Simulated::new(with_bug(When::Where(is_culprit), Bug::Crash));
        assert!(failures(&solver, &whole_batch()) > 300);
        assert!(solver.log().inputs.len() <= 4400, "{}", solver.log().inputs.len());
    }
}

#[test]
fn a_slow_solver_that_hangs_on_the_1000th_query_of_a_process_is_not_run_to_its_end() {
    let solver = slow(10, with_bug(When::At(999), Bug::Hang));
    let unsound = solver.test(&whole_batch(), Mode::Batch).unwrap_err();
    assert!(solver.harness().shortened(&unsound).unwrap().input.len() < 1300);
    // It takes 10 s to reach the hang.
    assert!(solver.log().time <= Duration::from_secs(10 + 40), "{:?}", solver.log().time);
}

#[test]
fn a_hang_that_is_expected_costs_one_timeout_and_a_query_that_is_fixed_rejoins_its_batch() {
    let queries = distinct();
    let mut solver = Simulated::new(with_bug(When::Where(|it| it.c() % 4 == 0), Bug::Hang));
    solver.suspects = queries.iter().copied().filter(|it| it.c() % 2 == 0).collect();
    assert_eq!(failures(&solver, &queries), 10);
    assert_eq!(solver.log().time, 10 * TIMEOUT);
    assert!(solver.log().inputs.iter().any(|input| input.len() == 30));
}

#[test]
fn many_hangs_cost_little_more_than_a_timeout_each() {
    let solver = Simulated::new(with_bug(When::Where(|it| it.c() % 4 == 0), Bug::Hang));
    assert_eq!(failures(&solver, &distinct()), 10);
    assert!(solver.log().time <= 14 * TIMEOUT, "{:?}", solver.log().time);
}

#[test]
fn a_solver_that_pads_its_answers_is_given_the_room() {
    let padded = Bug::Edit(|it| it.to_owned() + &" ".repeat(300_000));
    let solver = Simulated::new(with_bug(When::Where(|_| true), padded));
    assert_eq!(failures(&solver, &distinct()), 0);
}

#[test]
fn wrong_answers_cost_three_more_processes_however_many_there_are() {
    let solver = Simulated::new(with_bug(When::Where(|_| true), ZERO));
    assert_eq!(failures(&solver, &distinct()), 40);
    assert_eq!(solver.log().inputs.len(), 4);
}

#[test]
fn wrong_answers_that_vary_cost_one_process_each_and_few_more() {
    // Only the first answer of a process is another one, so each process shows just one that varies.
    let first = (When::At(0), Bug::Edit(|_| "9\n".into()));
    let bugs = vec![first, (When::From(1), ZERO)];
    let solver = Simulated::new(Model { bugs, ..Model::default() });
    assert_eq!(failures(&solver, &distinct()), 40);
    assert_eq!(solver.log().inputs.len(), 4 + 40);
}
