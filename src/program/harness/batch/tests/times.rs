//! A batch fails a query that is too slow, and no solver that is only slow in all.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{buffer, problem, queries, setup};
use crate::judge::Verdict;
use crate::program::harness::simulated::{Bug, Model, Simulated, Stall, TIMEOUT, When};

fn milliseconds(range: std::ops::Range<u64>) -> impl Strategy<Value = Duration> {
    range.prop_map(Duration::from_millis)
}

proptest! {
    #![proptest_config(crate::seeded(1_000))]

    #[test]
    fn a_right_solver_passes_however_slow_if_each_query_is_in_time(
        queries in queries(),
        setup in setup(),
        buffer in buffer(),
        [start_up, per_query] in [milliseconds(0..600), milliseconds(0..600)],
        pauses in vec((any::<Index>(), [(); 3].map(|()| milliseconds(0..260))), 0..6),
    ) {
        let pause = |(at, [before, between, after]): (Index, [Duration; 3])| {
            (When::On(*at.get(&queries)), Bug::Dawdle { before, between, after })
        };
        let bugs = pauses.into_iter().map(pause).collect();
        let solver = Simulated::new(Model { start_up, per_query, bugs, buffer, ..Model::default() });
        let run = solver.test_in_batches(&queries, setup).unwrap();
        prop_assert!(run.iter().all(|outcome| !outcome.failed()));
    }

    #[test]
    fn one_stall_that_would_fail_no_query_fails_no_batch(
        queries in queries(),
        problem in problem(),
        setup in setup(),
        buffer in buffer(),
        per_query in milliseconds(0..150),
        process in 0..4_usize,
        time in milliseconds(1_000..1_850),
    ) {
        let stall = Some(Stall { process, time });
        let solver = Simulated::new(Model { problem, per_query, buffer, stall, ..Model::default() });
        let run = solver.test_in_batches(&queries, setup).unwrap();
        prop_assert!(run.iter().all(|outcome| !outcome.failed()));
    }

    #[test]
    fn a_query_past_the_timeout_fails_however_slow_the_others_are(
        queries in queries(),
        problem in problem(),
        setup in setup(),
        buffer in buffer(),
        per_query in milliseconds(0..600),
        at: Index,
        excess in prop_oneof![milliseconds(20..1_000), milliseconds(20..6_000)],
        shares in [0..3_u32, 0..3, 0..3].prop_filter("some work", |it| *it != [0; 3]),
    ) {
        let slow = *at.get(&queries);
        let [before, between, after] = shares.map(|it| (TIMEOUT + excess) * it / shares.iter().sum());
        let bugs = vec![(When::On(slow), Bug::Dawdle { before, between, after })];
        let solver = Simulated::new(Model { problem, per_query, bugs, buffer, ..Model::default() });
        let run = solver.test_in_batches(&queries, setup).unwrap();
        for (&query, outcome) in queries.iter().zip(&run) {
            let verdict = if query == slow { Verdict::Timeout } else { Verdict::Accepted };
            prop_assert_eq!(outcome.verdict(), verdict, "{}", query);
        }
    }
}
