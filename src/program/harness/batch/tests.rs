//! The promises of `docs/runs.md`, as properties of simulated solvers.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::Query;
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::judge::strict::frames::Shape;
use crate::judge::{Suite, Verdict};
use crate::program::harness::simulated::{Buffering, Fault, Model, Simulated, TIMEOUT, When};
use crate::program::harness::{AnswersOneQuery, Mode, Origin, Outcome, Recurrence};

const WRONG_ANSWERS: [Fault; 4] = [
    Fault::Instead("0\n"),
    Fault::Instead("-1\n"),
    Fault::Instead("1\nDROP(1)\n"),
    Fault::After("POUR(1,2)\n"),
];
const DERAILMENTS: [Fault; 12] = [
    Fault::Quit,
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

/// Also those with which a query spoils the next one, so that a batch and single runs differ.
fn any_fault() -> impl Strategy<Value = Fault> {
    prop_oneof![4 => fault(), 1 => select(&[Fault::QuitAfter, Fault::NoNewline][..])]
}

/// A fault that repeats, with state or without, once it is given the queries.
fn repeating_fault() -> impl Strategy<Value = (usize, Index, Fault)> {
    (0..6_usize, any::<Index>(), any_fault())
}

fn aimed((when, at, fault): (usize, Index, Fault), queries: &[Query]) -> (When, Fault) {
    let at = at.index(queries.len());
    let (on, after) = (When::On(queries[at]), When::After(queries[at]));
    ([on, on, after, When::At(at), When::From(at), When::GivenAtLeast(at)][when], fault)
}

/// Whether `query` leaves the output of a batch in order, as far as that is up to it alone.
fn keeps_order(solver: &Simulated, query: Query) -> bool {
    let alone = solver.harness().alone(query, TIMEOUT).unwrap();
    !alone.record.is_unfinished()
        && matches!(alone.shape(), Some(Shape::OneFrame | Shape::Unterminated))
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

/// The solver with the `known` faults passes its own baseline. With one more it does not, if that
/// strikes an accepted query before any known fault that needs a long batch.
fn check_what_is_excused(
    queries: &[Query],
    model: Model,
    known: &[(When, Fault)],
    (when, added): (When, Fault),
) {
    let old = faulty(model.clone(), known.iter().copied());
    let new = faulty(model, known.iter().copied().chain([(when, added)]));
    let baseline = old.run(queries, Mode::BatchAlways).unwrap();
    let regresses = |solver: &Simulated| {
        let now = solver.run(queries, Mode::BatchAlways).unwrap();
        baseline.iter().zip(&now).any(|(old, new)| !old.failed() && new.failed())
    };
    assert!(!regresses(&old));

    // The batch without the queries that break the old solver's output all by themselves.
    let process = Vec::from_iter(queries.iter().copied().filter(|&it| keeps_order(&old, it)));
    let has_fault = |solver: &Simulated, len| {
        solver.harness().together(&process[..len], TIMEOUT).unwrap().fault.is_some()
    };
    let runs_clean = |&at: &usize| !has_fault(&old, at + 1) && !has_fault(&new, at);
    let was_accepted =
        |query| queries.iter().zip(&baseline).any(|(&it, old)| it == query && !old.failed());
    let is_hidden =
        |at| known.iter().any(|(when, it)| !it.strikes_next() && when.applies(&process, at, false));
    let is_struck = |at: usize| match added.strikes_next() {
        true => at > 0 && when.applies(&process, at - 1, false),
        false => when.applies(&process, at, false) && new.spoils(process[at], added),
    };
    let mut in_view = (0..process.len()).take_while(runs_clean);
    let struck = in_view.find(|&at| was_accepted(process[at]) && !is_hidden(at) && is_struck(at));

    // A process that breaks whenever it has n queries looks like one that buffers its output and
    // breaks on the nth. So a known failure that needs state hides it, if it reaches the nth.
    let has_state =
        known.iter().any(|(when, it)| !matches!(when, When::On(_)) || it.strikes_next());
    let is_in_doubt = match when {
        When::GivenAtLeast(n @ 1..) if has_state && n <= process.len() => {
            (1..=n).any(|len| has_fault(&old, len)) || !was_accepted(process[n - 1])
        }
        _ => false,
    };
    assert!(
        struck.is_none() || is_in_doubt || regresses(&new),
        "{:?}: {struck:?} of {process:?}",
        new.model
    );
}

proptest! {
    #![proptest_config(crate::seeded(2_000))]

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
        mut known in vec(repeating_fault(), 1..5),
        added in repeating_fault(),
    ) {
        // Those without state come first, so that no position in a batch hides one.
        known.sort_by_key(|(when, ..)| *when);
        let known = Vec::from_iter(known.into_iter().map(|it| aimed(it, &queries)));
        check_what_is_excused(&queries, model, &known, aimed(added, &queries));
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
fn a_fault_that_does_not_repeat_keeps_its_place_among_the_culprits_of_its_process() {
    let (queries, culprit) = (distinct(), (When::On(distinct()[3]), Fault::Skip));
    let solver = faulty(Model::default(), [(When::OnceAt(40), Fault::Crash), culprit]);
    let outcomes = solver.run(&queries, Mode::Batch).unwrap();
    let at = outcomes.iter().position(|it| it.verdict() == Verdict::Crash).unwrap();
    let Origin::Batch { batch, before } = &outcomes[at].origin else { panic!("it ran alone") };
    assert_eq!(batch.queries[*before], queries[at]);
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
    assert_eq!(batches(all_but_the_first), [1222, 610, 2, 1, 3]);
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
