//! A batch gives each query the verdict that a judge would, or else it fails.

use std::cell::Cell;
use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{ZERO, buffer, distinct, per_query, problem, queries, setup, with_bug};
use crate::Query;
use crate::judge::Verdict::{self, *};
use crate::judge::problem::Problem;
use crate::judge::record::Record;
use crate::program::baseline::Strictness;
use crate::program::harness::End;
use crate::program::harness::simulated::{Bug, Model, Played, Setup, Simulated, When};
use crate::program::harness::solver::Ending;
use crate::program::outcome::{Mode, Outcome};

/// What a query with some bug gets alone.
#[derive(Clone, Copy, Debug)]
enum Alone {
    Sound(Verdict),
    Unsound(Verdict),
}
use Alone::{Sound, Unsound};

/// A bug, and what it gets in each problem.
type Known = (Bug, [Alone; 2]);

const SKIP: Bug = Bug::Edit(|_| String::new());
/// Those that spoil the next query come last.
const BUGS: [Known; 17] = [
    (Bug::Crash, [Unsound(Crash); 2]),
    (Bug::Hang, [Unsound(Timeout); 2]),
    (Bug::Flood, [Unsound(OutputLimit); 2]),
    (Bug::Quit, [Unsound(Malformed); 2]),
    (SKIP, [Unsound(Malformed); 2]),
    (Bug::Edit(|it| it.repeat(2)), [Unsound(Malformed); 2]),
    (Bug::Edit(|it| format!("solving\n{it}")), [Unsound(Malformed); 2]),
    (Bug::Edit(|it| format!("DEBUG\n{it}")), [Unsound(Malformed); 2]),
    (Bug::Edit(|it| format!("{it}done\n")), [Unsound(Malformed); 2]),
    (Bug::Edit(|it| format!("{it}DONE\n")), [Sound(Malformed), Unsound(Malformed)]),
    (Bug::Edit(|it| format!("{it}POUR(1,2)\n")), [Sound(CountMismatch), Unsound(Malformed)]),
    (Bug::Edit(|_| "POUR(2,1)\n".into()), [Unsound(Malformed), Sound(Malformed)]),
    (Bug::Edit(|_| "1\nDROP(1)\n".into()), [Sound(MissesTarget), Unsound(Malformed)]),
    (Bug::Edit(|_| "-1\n".into()), [Sound(Malformed), Sound(FalseImpossible)]),
    (ZERO, [Sound(MissesTarget), Sound(WrongCount)]),
    (Bug::QuitAfter, [Sound(Accepted); 2]),
    (Bug::Edit(|it| it.trim_end().into()), [Sound(Accepted); 2]),
];
const OWN_BUGS: &[Known] = BUGS.split_at(15).0;

/// A simulated solver, and the oracle's knowledge of it.
struct Subject {
    solver: Simulated,
    known: Vec<Known>,
}

impl Subject {
    fn new(problem: Problem, bugs: impl IntoIterator<Item = (When, Known)>) -> Self {
        let (bugs, known) = bugs.into_iter().map(|(when, it)| ((when, it.0), it)).unzip();
        Self { solver: Simulated::new(Model { problem, bugs, ..Model::default() }), known }
    }

    fn alone(&self, query: Query) -> Alone {
        let model = &self.solver.model;
        let bug = model.bug_at(&[query], 0, false);
        bug.map_or(Sound(Accepted), |which| self.known[which].1[model.problem as usize])
    }

    fn passes(&self, queries: &[Query], baseline: &[Outcome]) -> bool {
        let fails = |(old, new): (&Outcome, &Outcome)| {
            Strictness::Strict.rejects(Some(&old.record), &new.record)
        };
        self.solver
            .test(queries, Mode::Batch)
            .is_ok_and(|now| !baseline.iter().zip(&now).any(fails))
    }
}

/// Any bug, at a place that [`aimed`] works out.
fn any_bug() -> impl Strategy<Value = (usize, Index, Known)> {
    (0..9_usize, any::<Index>(), select(&BUGS[..]))
}

fn aimed((when, at, bug): (usize, Index, Known), queries: &[Query]) -> (When, Known) {
    let at = at.index(queries.len());
    let with_state = [
        When::After(queries[at]),
        When::At(at),
        When::From(at),
        When::OnceAt(at),
        When::GivenAtLeast(at),
    ];
    (with_state.get(when).copied().unwrap_or(When::On(queries[at])), bug)
}

fn records(outcomes: &[Outcome]) -> Vec<&Record> {
    outcomes.iter().map(|outcome| &outcome.record).collect()
}

proptest! {
    #![proptest_config(crate::seeded(1_000))]

    #[test]
    fn a_solver_without_state_gets_the_records_that_it_gets_alone_and_passes_its_own_baseline(
        queries in queries(),
        problem in problem(),
        setup in setup(),
        buffer in buffer(),
        per_query in per_query(),
        bugs in vec((any::<Index>(), select(OWN_BUGS)), 0..7),
        usual in proptest::option::weighted(0.2, select(OWN_BUGS)),
    ) {
        let bugs = bugs.into_iter().map(|(at, bug)| (When::On(*at.get(&queries)), bug));
        let mut subject = Subject::new(problem, bugs.chain(usual.map(|it| (When::Where(|_| true), it))));
        subject.solver.model.buffer = buffer;
        subject.solver.model.per_query = per_query;
        let run = subject.solver.test_in_batches(&queries, setup).unwrap();
        for (&query, outcome) in queries.iter().zip(&run) {
            let (Sound(verdict) | Unsound(verdict)) = subject.alone(query);
            prop_assert_eq!(outcome.verdict(), verdict, "{}", query);
        }
        let alone = subject.solver.test(&queries, Mode::Alone).unwrap();
        prop_assert_eq!(records(&run), records(&alone));
        prop_assert!(subject.passes(&queries, &run));
    }

    #[test]
    fn a_solver_that_fails_every_query_but_one_alone_never_passes_them_in_batches(
        queries in queries(),
        setup in setup(),
        bug in select(OWN_BUGS),
        fault in 0..3,
    ) {
        let model = match fault {
            0 => Model { bugs: vec![(When::FirstUnless(queries[0]), bug.0)], ..Model::default() },
            1 => Model { bugs: vec![(When::Lone, bug.0)], ..Model::default() },
            _ => Model { closing: "Done\n", ..Model::default() },
        };
        let solver = Simulated::new(model);
        let alone = solver.test(&queries, Mode::Alone).unwrap();
        prop_assert!(alone[1..].iter().all(Outcome::failed));
        match solver.test_in_batches(&queries, setup) {
            Ok(run) => prop_assert_eq!(records(&run), records(&alone)),
            Err(unsound) => prop_assert!(unsound.failure.input.iter().all(|it| queries.contains(it))),
        }
    }

    #[test]
    fn a_query_that_fails_in_different_ways_just_fails(
        queries in queries(),
        problem in problem(),
        setup in setup(),
        per_query in per_query(),
        varying in vec(any::<Index>(), 1..20),
    ) {
        let varying = Vec::from_iter(varying.iter().map(|at| *at.get(&queries)));
        let bugs = varying.iter().map(|&query| (When::On(query), Bug::Vary)).collect();
        let solver = Simulated::new(Model { problem, per_query, bugs, ..Model::default() });
        let run = solver.test_in_batches(&queries, setup).unwrap();
        for (query, outcome) in queries.iter().zip(&run) {
            prop_assert_eq!(outcome.failed(), varying.contains(query), "{}", query);
        }
    }

    #[test]
    fn witnesses_come_from_every_batch_and_are_32_or_all(
        len in 2..400_u32,
        setup in setup(),
        is_wrong in select(&[|_| false, |it: Query| it.c() > 50, |it: Query| it.c() % 90 > 9][..]),
    ) {
        let queries = Vec::from_iter((1..=len).map(|c| Query::new(1, 1000, c).unwrap()));
        let solver = Simulated::new(with_bug(When::Where(is_wrong), ZERO));
        solver.test_in_batches(&queries, setup).unwrap();
        let log = solver.log();
        let is_witness = |query: &&Query| !is_wrong(**query) && log.inputs.contains(&vec![**query]);
        let accepted = queries.iter().filter(|query| !is_wrong(**query)).count();
        prop_assert!(queries.iter().filter(is_witness).count() >= accepted.min(32));
        for batch in queries.chunks(setup.batch_len) {
            let has_accepted = batch.iter().any(|&query| !is_wrong(query));
            prop_assert_eq!(batch.iter().any(|query| is_witness(&query)), has_accepted);
        }
    }

    #[test]
    fn an_interrupted_run_hands_over_true_records_in_order(
        queries in queries(),
        problem in problem(),
        setup in setup(),
        buffer in buffer(),
        per_query in per_query(),
        bugs in vec((any::<Index>(), select(&BUGS[..3])), 0..7),
        processes in 0..30_usize,
    ) {
        let bugs = bugs.into_iter().map(|(at, bug)| (When::On(*at.get(&queries)), bug));
        let mut subject = Subject::new(problem, bugs);
        subject.solver.model.buffer = buffer;
        subject.solver.model.per_query = per_query;
        subject.solver.interrupt_after = Some(processes);
        let mut to_come = queries.iter();
        let mut accept = |query, outcome: Outcome| {
            assert!(to_come.any(|&next| next == query), "{query} is out of order");
            let (Sound(verdict) | Unsound(verdict)) = subject.alone(query);
            assert_eq!(outcome.verdict(), verdict, "{query}");
            ControlFlow::Continue(())
        };
        let harness = subject.solver.harness_with(setup);
        let end = harness.run(&queries, 0, Mode::Batch, &subject.solver, &mut accept).unwrap();
        let is_whole = matches!(end, End::Plain) && to_come.len() == 0;
        prop_assert!(is_whole || matches!(end, End::Halted { .. }), "{:?}", end);
    }

    #[test]
    fn the_jobs_change_no_record_and_no_batch_failure(
        queries in queries(),
        problem in problem(),
        setup in setup(),
        bugs in vec(any_bug(), 1..4),
    ) {
        let bugs = bugs.into_iter().map(|it| aimed(it, &queries));
        // Which process is the first does depend on the jobs.
        let solver = Subject::new(problem, bugs.filter(|it| !matches!(it.0, When::OnceAt(_)))).solver;
        let [one, many] = [1, setup.jobs + 1].map(|jobs| solver.test_in_batches(&queries, Setup { jobs, ..setup }));
        prop_assert_eq!(
            one.as_deref().map(records).map_err(|unsound| &unsound.failure.input),
            many.as_deref().map(records).map_err(|unsound| &unsound.failure.input)
        );
    }

    #[test]
    fn a_bug_that_needs_earlier_queries_is_a_batch_failure_with_its_shortest_input(
        queries in queries(),
        problem in problem(),
        at: Index,
        bug in select(OWN_BUGS),
        needs_only_one: bool,
        per_query in per_query(),
    ) {
        let at = 1 + at.index(queries.len() - 1);
        let when = if needs_only_one { When::After(queries[at - 1]) } else { When::At(at) };
        let mut solver = Subject::new(problem, [(when, bug)]).solver;
        solver.model.per_query = per_query / 4;
        let failure = solver.test(&queries, Mode::Batch).unwrap_err();
        let shortest = solver.harness().shortened(&failure).unwrap();
        if needs_only_one {
            prop_assert_eq!(shortest.input, &queries[at - 1..=at]);
        } else {
            // Any stretch of that length shows it.
            prop_assert!(queries.windows(at + 1).any(|stretch| stretch == shortest.input));
        }
    }

    #[test]
    fn a_bug_that_strikes_once_is_a_batch_failure_that_does_not_repeat(
        queries in queries(),
        problem in problem(),
        at: Index,
        bug in select(OWN_BUGS),
        per_query in per_query(),
    ) {
        let mut solver = Subject::new(problem, [(When::OnceAt(at.index(queries.len())), bug)]).solver;
        solver.model.per_query = per_query;
        let failure = solver.test(&queries, Mode::Batch).unwrap_err();
        let told = solver.harness().shortened(&failure).unwrap().cause.in_one_line();
        prop_assert!(told.ends_with("It did not happen again"), "{}", told);
    }
}

#[test]
fn a_solver_that_passes_a_baseline_gave_every_answer_that_is_not_listed_as_failing() {
    let passes = Cell::new(0);
    proptest!(crate::seeded(2_000), |(
        queries in queries(),
        problem in problem(),
        bugs in vec(any_bug(), 1..5),
        per_query in per_query(),
        [removed, added] in [0..2_usize, 0..3],
    )| {
        let bugs = Vec::from_iter(bugs.into_iter().map(|it| aimed(it, &queries)));
        let old = Subject::new(problem, bugs[..bugs.len().saturating_sub(added)].to_vec());
        let mut new = Subject::new(problem, bugs[removed..].to_vec());
        new.solver.model.per_query = per_query;
        // A run with a batch failure is never saved.
        let Ok(baseline) = old.solver.test(&queries, Mode::Batch) else { return Ok(()) };
        let failed = queries.iter().zip(&baseline).filter(|(_, old)| old.failed());
        new.solver.known_failures = failed.map(|(&query, _)| query).collect();
        if !new.passes(&queries, &baseline) {
            return Ok(());
        }
        passes.set(passes.get() + 1);

        let is_listed = |query| queries.iter().zip(&baseline).any(|(&it, old)| it == query && old.failed());
        // One process must have had all the queries that could share one, and done well.
        // State can make a wrong answer vary, and so can a neighbour. Those leave their batch.
        let may_vary = bugs[removed..].iter().any(|(when, (_, [alone, _]))| {
            !matches!(when, When::On(_)) || matches!(alone, Unsound(Malformed))
        });
        let is_steady = |query| matches!(new.alone(query), Sound(_)) && !may_vary;
        let shares = |&query: &Query| is_steady(query) || !is_listed(query);
        let sharing = Vec::from_iter(queries.iter().copied().filter(shares));
        let model = &new.solver.model;
        let log = new.solver.log();
        let has_all = |input: &Vec<Query>| input.iter().filter(|it| shares(it)).eq(&sharing);
        let is_right = |(&query, printed): (&Query, &String)| {
            is_listed(query) || printed.trim_end() == model.right_answer(query).trim_end()
        };
        let did_well = |(number, input): (usize, &Vec<Query>)| {
            let Played { printed, ending, .. } = model.play(input, number);
            ending == Ending::Well && printed.len() == input.len() && input.iter().zip(&printed).all(is_right)
        };
        let mut whole = log.inputs.iter().enumerate().filter(|(_, input)| has_all(input));
        prop_assert!(sharing.is_empty() || whole.any(did_well), "{:?}", log.inputs);
    });
    // The other cases return early, and show nothing.
    assert!(passes.get() >= 300, "only {} solvers passed their baselines", passes.get());
}

#[test]
fn a_failure_that_the_search_has_seen_is_not_forgotten() {
    // POUR1 has no witnesses. Only the search for the crash makes other queries the first of a process.
    let queries = distinct();
    let bugs = vec![(When::On(queries[30]), Bug::Crash), (When::FirstUnless(queries[0]), ZERO)];
    for buffer in [0, usize::MAX] {
        let model =
            Model { problem: Problem::Pour1, bugs: bugs.clone(), buffer, ..Model::default() };
        let unsound = Simulated::new(model).test(&queries, Mode::Batch).unwrap_err();
        assert_eq!(unsound.failure.verdict, WrongCount);
    }
}

#[test]
fn a_known_crash_that_is_a_wrong_answer_alone_spoils_no_batch() {
    let queries = distinct();
    let bugs = vec![(When::Among(queries[7]), Bug::Crash), (When::On(queries[7]), ZERO)];
    let mut solver = Simulated::new(Model { bugs, ..Model::default() });
    solver.suspects = vec![queries[7]];
    assert_eq!(super::failures(&solver, &queries), 1);
}

#[test]
fn a_wrong_answer_hides_no_stray_line_of_the_next_query() {
    // A word that begins like an operation joins the answer before it.
    let queries = Vec::from_iter((1..=200).map(|c| Query::new(1, 1000, c).unwrap()));
    for at in 0..8 {
        let stray = Bug::Edit(|it| format!("DEBUG\n{it}"));
        let bugs = vec![(When::On(queries[at]), ZERO), (When::On(queries[at + 1]), stray)];
        let solver = Simulated::new(Model { bugs, ..Model::default() });
        assert_eq!(super::failures(&solver, &queries), 2, "{at}");
    }
}

#[test]
fn leaked_state_is_seen_among_answers_that_are_wrong_anyway() {
    let queries = distinct();
    let own = When::Where(|it| !(5..35).contains(&it.c()));
    let between = When::Where(|it| it.c() != 21);
    for bugs in [[own, When::From(1)], [between, When::After(queries[19])]] {
        let solver =
            Simulated::new(Model { bugs: bugs.map(|it| (it, ZERO)).into(), ..Model::default() });
        assert!(solver.test(&queries, Mode::Batch).is_err(), "{bugs:?}");
    }
}
