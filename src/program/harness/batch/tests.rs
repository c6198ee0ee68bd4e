//! The promises of `docs/runs.md`, as properties of simulated solvers.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

use crate::Query;
use crate::judge::frames::Shape;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::{Suite, Verdict};
use crate::program::harness::simulated::{Buffering, Fault, Model, Simulated, TIMEOUT, When};
use crate::program::harness::{AnswersOneQuery, Mode, Outcome, Recurrence};

const WRONG_ANSWERS: [Fault; 4] = [
    Fault::Instead("0\n"),
    Fault::Instead("-1\n"),
    Fault::Instead("1\nDROP(1)\n"),
    Fault::After("POUR(1,2)\n"),
];
const DERAILMENTS: [Fault; 11] = [
    Fault::Crash,
    Fault::Hang,
    Fault::Flood,
    Fault::Skip,
    Fault::Repeat,
    Fault::Before("solving\n"),
    Fault::Before("DEBUG\n"),
    Fault::Before("0 0 -1 -1\n"),
    Fault::After("done\n"),
    Fault::After("DONE\n"),
    Fault::Instead("POUR(2,1)\n"),
];

/// Queries with answers of different lengths, so that no answer is right for another query.
fn distinct() -> Vec<Query> {
    let solvable = (1..=60).map(|c| Query::new(1, 200, c).unwrap());
    solvable.chain(Query::new(2, 4, 3)).collect()
}

fn queries() -> impl Strategy<Value = Vec<Query>> {
    subsequence(distinct(), 2..=40).prop_shuffle()
}

/// A right solver, for either problem and with any buffering.
fn right() -> impl Strategy<Value = Model> {
    let buffering = select(&[Buffering::None, Buffering::Blocks, Buffering::UntilExit][..]);
    (select(&Problem::ALL[..]), buffering).prop_map(|(problem, buffering)| Model {
        problem,
        buffering,
        ..Model::default()
    })
}

fn buffered(buffering: Buffering) -> Model {
    Model { buffering, ..Model::default() }
}

fn fault() -> impl Strategy<Value = Fault> {
    let cancelling = select(&[Fault::Skip, Fault::Repeat][..]);
    prop_oneof![select(&WRONG_ANSWERS[..]), select(&DERAILMENTS[..]), cancelling]
}

fn faulty(model: Model, faults: impl IntoIterator<Item = (When, Fault)>) -> Simulated {
    Simulated::new(Model { faults: faults.into_iter().collect(), ..model })
}

fn records(solver: &Simulated, queries: &[Query], mode: Mode) -> Vec<Record> {
    solver.run(queries, mode).unwrap().into_iter().map(|outcome| outcome.record).collect()
}

fn failures(outcomes: &[Outcome]) -> Vec<(usize, Verdict)> {
    let verdicts = outcomes.iter().map(Outcome::verdict).enumerate();
    verdicts.filter(|(_, verdict)| *verdict != Verdict::Accepted).collect()
}

/// A right solver that prints only when it has spent `total` on all of `count` queries.
fn hoarder(total: Duration, count: usize, faults: Vec<(When, Fault)>) -> Simulated {
    let per_query = total / count as u32;
    Simulated::new(Model { buffering: Buffering::UntilExit, per_query, faults, ..Model::default() })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(3414),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_run_passes_exactly_if_every_process_behaved(
        queries in queries(),
        model in right(),
        faults in vec((0..4, any::<Index>(), prop_oneof![4 => fault(), 1 => Just(Fault::Postpone)]), 0..4),
    ) {
        let faults = faults.into_iter().map(|(when, at, fault)| {
            let at = at.index(queries.len() + 3);
            let whens = [When::On(queries[at % queries.len()]), When::At(at), When::OnceAt(at), When::GivenAtLeast(at)];
            (whens[when as usize], fault)
        });
        let solver = faulty(model, faults);
        let passed = match solver.run(&queries, Mode::Batch) {
            Ok(outcomes) => failures(&outcomes).is_empty(),
            Err(error) if error.is::<AnswersOneQuery>() => false,
            Err(error) => panic!("{error}"),
        };
        prop_assert_eq!(passed, !solver.log().misbehaved);
    }

    #[test]
    fn a_solver_without_state_gets_the_same_records_in_a_batch_and_alone(
        queries in queries(),
        model in right(),
        faults in vec((any::<Index>(), fault()), 0..7),
        usual in proptest::option::weighted(0.2, select(&WRONG_ANSWERS[..])),
    ) {
        let faults = faults.into_iter().map(|(at, fault)| (When::On(*at.get(&queries)), fault));
        let solver = faulty(model, faults.chain(usual.map(|it| (When::Where(|_| true), it))));
        prop_assert_eq!(records(&solver, &queries, Mode::Batch), records(&solver, &queries, Mode::Alone));
    }

    #[test]
    fn a_known_failure_excuses_its_own_query_and_nothing_else(
        queries in queries(),
        model in right(),
        known in vec((any::<Index>(), fault()), 1..5),
        (when, at, added) in (0..5_usize, any::<Index>(), fault()),
    ) {
        let known = Vec::from_iter(known.iter().map(|(at, it)| (When::On(*at.get(&queries)), *it)));
        let old = faulty(model.clone(), known.clone());
        prop_assume!(known.iter().all(|&(when, it)| matches!(when, When::On(query) if old.spoils(query, it))));
        let baseline = old.run(&queries, Mode::BatchAlways).unwrap();
        let at = at.index(queries.len());
        let whens = [When::On(queries[at]), When::After(queries[at]), When::At(at), When::From(at), When::GivenAtLeast(at)];
        let new = faulty(model, known.into_iter().chain([(whens[when], added)]));

        // The process in question has every query that leaves the output in order.
        let keeps_order = |query: &Query| {
            let twice = old.harness().together(&[*query; 2], TIMEOUT).unwrap();
            let alone = old.harness().alone(*query, TIMEOUT).unwrap();
            twice.fault.is_none() && alone.shape() == Some(Shape::OneFrame)
        };
        let process = Vec::from_iter(queries.iter().copied().filter(keeps_order));
        let was_accepted = |query: Query| queries.iter().zip(&baseline).any(|(&it, old)| it == query && !old.failed());
        let is_spoiled = |(index, &query): (usize, &Query)| {
            was_accepted(query) && whens[when].applies(&process, index, false) && new.spoils(query, added)
        };
        let now = new.run(&queries, Mode::BatchAlways).unwrap();
        let has_regressed = baseline.iter().zip(&now).any(|(old, new)| !old.failed() && new.failed());
        prop_assert!(has_regressed || !process.iter().enumerate().any(is_spoiled));
    }

    #[test]
    fn a_slow_solver_without_state_times_out_on_the_same_queries(
        queries in queries(),
        model in right(),
        per_query in (0..900_u64).prop_map(Duration::from_millis),
        pauses in vec((any::<Index>(), (0..3000_u64).prop_map(Duration::from_millis)), 0..4),
    ) {
        // A buffer that fills in the middle of an answer hides when that answer began.
        let shows_its_middle = !matches!(model.buffering, Buffering::Blocks) && model.problem.statement().lists_operations;
        let wait = |it| if shows_its_middle { Fault::Dawdle(it / 2) } else { Fault::Pause(it) };
        let faults = pauses.into_iter().map(|(at, it)| (When::On(*at.get(&queries)), wait(it))).collect();
        let solver = Simulated::new(Model { per_query, faults, ..model });
        prop_assert_eq!(records(&solver, &queries, Mode::Batch), records(&solver, &queries, Mode::Alone));
    }

    #[test]
    fn a_fault_that_needs_a_long_batch_lands_where_it_strikes(
        queries in subsequence(distinct(), 3..=40).prop_shuffle(),
        model in right(),
        at: Index,
        fault in fault(),
    ) {
        let at = 2 + at.index(queries.len() - 2);
        let solver = faulty(model, [(When::At(at), fault)]);
        prop_assume!(solver.spoils(queries[at], fault));
        let outcomes = solver.run(&queries, Mode::Batch).unwrap();
        // Words that look like operations cannot be told from the end of the answer before.
        let is_glued = matches!(fault, Fault::Before("DEBUG\n") | Fault::Instead("POUR(2,1)\n"));
        let first = failures(&outcomes)[0].0;
        prop_assert!(first == at || (is_glued && first == at - 1), "{:?}", failures(&outcomes));
        let recurrence = solver.harness().recurrence(queries[first], &outcomes[first]).unwrap().0;
        prop_assert_eq!(recurrence, Recurrence::InItsBatch);
    }

    #[test]
    fn a_crash_or_hang_that_happens_once_is_kept_and_said_not_to_repeat(
        queries in queries(),
        problem in select(&Problem::ALL[..]),
        at: Index,
        (fault, verdict) in select(&[(Fault::Crash, Verdict::Crash), (Fault::Hang, Verdict::Timeout)][..]),
    ) {
        let at = at.index(queries.len());
        let solver = faulty(Model { problem, ..Model::default() }, [(When::OnceAt(at), fault)]);
        let outcomes = solver.run(&queries, Mode::Batch).unwrap();
        prop_assert_eq!(failures(&outcomes), [(at, verdict)]);
        let recurrence = solver.harness().recurrence(queries[at], &outcomes[at]).unwrap().0;
        prop_assert_eq!(recurrence, Recurrence::Never);
    }
}

#[test]
fn a_right_solver_that_prints_at_the_end_passes_in_at_most_four_times_its_time() {
    let queries = Vec::from_iter(Suite::Small);
    for seconds in [2.01, 3.0, 7.9, 8.1, 31.0, 33.0, 130.0, 600.0] {
        let own = Duration::from_secs_f64(seconds);
        let solver = hoarder(own, queries.len(), Vec::new());
        assert_eq!(failures(&solver.run(&queries, Mode::Batch).unwrap()), []);
        assert!(solver.log().time <= 4 * own, "{:?} for {own:?}", solver.log().time);
    }
}

#[test]
fn a_solver_that_prints_at_the_end_is_still_given_the_whole_batch() {
    let queries = distinct();
    for fault in [Fault::Crash, Fault::Hang, Fault::Skip, Fault::Instead("0\n")] {
        let solver = hoarder(3 * TIMEOUT, queries.len(), vec![(When::At(50), fault)]);
        assert_eq!(failures(&solver.run(&queries, Mode::Batch).unwrap())[0].0, 50, "{fault:?}");
    }
}

#[test]
fn a_silence_just_past_the_timeout_fails() {
    let pause = Fault::Pause(TIMEOUT.mul_f64(1.01));
    for when in [When::At(40), When::OnceAt(40), When::On(distinct()[40])] {
        let outcomes = faulty(Model::default(), [(when, pause)]).run(&distinct(), Mode::Batch);
        assert_eq!(failures(&outcomes.unwrap()), [(40, Verdict::Timeout)], "{when:?}");
    }
}

#[test]
fn a_solver_that_flushes_each_answer_gets_no_allowance_for_a_stall() {
    let faults = vec![(When::At(3), Fault::Pause(TIMEOUT.mul_f64(1.5)))];
    let solver =
        Simulated::new(Model { per_query: TIMEOUT.mul_f64(0.3), faults, ..Model::default() });
    let outcomes = solver.run(&distinct()[..4], Mode::Batch).unwrap();
    assert_eq!(failures(&outcomes), [(3, Verdict::Timeout)]);
}

#[test]
fn many_hangs_cost_little_more_than_a_timeout_each() {
    let solver =
        faulty(buffered(Buffering::UntilExit), [(When::Where(|it| it.c() % 3 == 0), Fault::Hang)]);
    let hangs = failures(&solver.run(&distinct(), Mode::Batch).unwrap()).len() as u32;
    assert_eq!(hangs, 21);
    assert!(solver.log().time <= (hangs + 6) * TIMEOUT, "{:?}", solver.log().time);
}

#[test]
fn a_slow_start_does_not_excuse_a_hang() {
    let faults = vec![(When::OnceAt(40), Fault::Hang)];
    let solver = Simulated::new(Model { start_up: TIMEOUT / 3, faults, ..Model::default() });
    assert_eq!(failures(&solver.run(&distinct(), Mode::Batch).unwrap()), [(40, Verdict::Timeout)]);
}

#[test]
fn a_fault_that_does_not_repeat_is_not_hidden_behind_a_known_failure() {
    let known = (When::On(distinct()[7]), Fault::Instead("0\n"));
    let solver = faulty(Model::default(), [(When::OnceAt(7), Fault::Crash), known]);
    let outcomes = solver.run(&distinct(), Mode::Batch).unwrap();
    assert_eq!(failures(&outcomes), [(7, Verdict::MissesTarget), (8, Verdict::Crash)]);
}

#[test]
fn well_formed_answers_cost_at_most_five_processes_however_many_are_wrong() {
    let (queries, wrong) = (Vec::from_iter(Suite::Small), Fault::Instead("0\n"));
    let batches = |faults: Vec<_>| {
        let solver = faulty(buffered(Buffering::Blocks), faults);
        solver.run(&queries, Mode::Batch).unwrap();
        std::mem::take(&mut solver.log().batches)
    };
    assert_eq!(batches(Vec::new()), [1222]);
    assert_eq!(batches(vec![(When::Where(|_| true), wrong)]), [1222, 611, 1]);
    let all_but_the_first = (1..1222).map(|at| (When::At(at), wrong)).collect();
    assert_eq!(batches(all_but_the_first), [1222, 610, 1, 3, 2]);
}

#[test]
fn huge_answers_do_not_split_a_batch() {
    let queries = [Query::new(900_000, 1, 400_000).unwrap(), Query::new(3, 5, 4).unwrap()];
    let solver =
        faulty(buffered(Buffering::Blocks), [(When::At(1), Fault::Instead("impossible\n"))]);
    assert_eq!(
        failures(&solver.run(&queries, Mode::Batch).unwrap()),
        [(1, Verdict::FalseImpossible)]
    );
}
