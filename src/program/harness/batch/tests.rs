//! The rule of batches, as properties of simulated solvers. The oracle knows their bugs, and never
//! calls the harness.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::Query;
use crate::judge::Suite;
use crate::judge::Verdict::{self, *};
use crate::judge::problem::Problem;
use crate::program::baseline::Change;
use crate::program::harness::Mode;
use crate::program::harness::simulated::{Bug, Model, Played, Simulated, TIMEOUT, When};
use crate::program::harness::solver::Ending;
use crate::program::outcome::Outcome;

/// What a query with some bug gets alone.
#[derive(Clone, Copy, Debug)]
enum Alone {
    Sound(Verdict),
    Unsound(Verdict),
}
use Alone::{Sound, Unsound};

/// A bug, and what it gets in each problem.
type Known = (Bug, [Alone; 2]);

const ZERO: Bug = Bug::Edit(|_| "0\n".into());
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
            Change::between(Some(&old.record), &new.record).fails(&new.record, true)
        };
        self.solver
            .test(queries, Mode::Batch)
            .is_ok_and(|now| !baseline.iter().zip(&now).any(fails))
    }
}

/// Their answers have different lengths, so that none is right for another query.
fn distinct() -> Vec<Query> {
    (1..=40).map(|c| Query::new(1, 200, c).unwrap()).collect()
}

fn queries() -> impl Strategy<Value = Vec<Query>> {
    subsequence(distinct(), 3..=30).prop_shuffle()
}

fn problem() -> impl Strategy<Value = Problem> {
    select(&Problem::ALL[..])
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

proptest! {
    #![proptest_config(crate::seeded(2_000))]

    #[test]
    fn a_solver_without_state_gets_the_verdicts_that_it_gets_alone_and_passes_its_own_baseline(
        queries in queries(),
        problem in problem(),
        bugs in vec((any::<Index>(), select(OWN_BUGS)), 0..7),
        usual in proptest::option::weighted(0.2, select(OWN_BUGS)),
    ) {
        let bugs = bugs.into_iter().map(|(at, bug)| (When::On(*at.get(&queries)), bug));
        let subject = Subject::new(problem, bugs.chain(usual.map(|it| (When::Where(|_| true), it))));
        let run = subject.solver.test(&queries, Mode::Batch).unwrap();
        for (&query, outcome) in queries.iter().zip(&run) {
            let (Sound(verdict) | Unsound(verdict)) = subject.alone(query);
            prop_assert_eq!(outcome.verdict(), verdict, "{}", query);
        }
        prop_assert!(subject.passes(&queries, &run));
    }

    #[test]
    fn a_solver_that_passes_a_baseline_gave_every_answer_that_is_not_listed_as_failing(
        queries in queries(),
        problem in problem(),
        bugs in vec(any_bug(), 1..5),
        [removed, added] in [0..2_usize, 0..3],
    ) {
        let bugs = Vec::from_iter(bugs.into_iter().map(|it| aimed(it, &queries)));
        let old = Subject::new(problem, bugs[..bugs.len().saturating_sub(added)].to_vec());
        let new = Subject::new(problem, bugs[removed..].to_vec());
        // A run with a batch failure is never saved.
        let Ok(baseline) = old.solver.test(&queries, Mode::Batch) else { return Ok(()) };
        if !new.passes(&queries, &baseline) {
            return Ok(());
        }

        let is_listed = |query| queries.iter().zip(&baseline).any(|(&it, old)| it == query && old.failed());
        // One process must have had all the queries that could share one, and done well.
        let shares = |&query: &Query| matches!(new.alone(query), Sound(_)) || !is_listed(query);
        let sharing = Vec::from_iter(queries.iter().copied().filter(shares));
        let (model, log) = (&new.solver.model, new.solver.log());
        let has_all = |input: &Vec<Query>| input.iter().filter(|it| shares(it)).eq(&sharing);
        let is_right = |(&query, printed): (&Query, &String)| {
            is_listed(query) || printed.trim_end() == model.right_answer(query).trim_end()
        };
        let did_well = |(number, input): (usize, &Vec<Query>)| {
            let Played { printed, ending, .. } = model.play(input, number == 0);
            ending == Ending::Well && printed.len() == input.len() && input.iter().zip(&printed).all(is_right)
        };
        let mut whole = log.inputs.iter().enumerate().filter(|(_, input)| has_all(input));
        prop_assert!(sharing.is_empty() || whole.any(did_well), "{:?}", log.inputs);
    }

    #[test]
    fn a_bug_that_needs_earlier_queries_is_a_batch_failure_with_its_shortest_input(
        queries in queries(),
        problem in problem(),
        at: Index,
        bug in select(OWN_BUGS),
        needs_only_one: bool,
    ) {
        let at = 1 + at.index(queries.len() - 1);
        let (when, from) = if needs_only_one { (When::After(queries[at - 1]), at - 1) } else { (When::At(at), 0) };
        let solver = Subject::new(problem, [(when, bug)]).solver;
        let failure = solver.test(&queries, Mode::Batch).unwrap_err();
        let shortest = solver.harness().shortened(&failure).unwrap().unwrap();
        prop_assert_eq!(shortest.input, &queries[from..=at]);
    }

    #[test]
    fn a_bug_that_strikes_once_is_a_batch_failure_that_does_not_repeat(
        queries in queries(),
        problem in problem(),
        at: Index,
        bug in select(OWN_BUGS),
    ) {
        let solver = Subject::new(problem, [(When::OnceAt(at.index(queries.len())), bug)]).solver;
        let failure = solver.test(&queries, Mode::Batch).unwrap_err();
        prop_assert!(solver.harness().shortened(&failure).unwrap().is_none());
    }

    #[test]
    fn a_right_solver_passes_however_slow_if_each_query_is_in_time(
        queries in queries(),
        [start_up, per_query] in [0..600_u64, 0..600],
        pauses in vec((any::<Index>(), 0..800_u64), 0..6),
    ) {
        let [start_up, per_query] = [start_up, per_query].map(Duration::from_millis);
        let pause = |(at, it): (Index, _)| (When::On(*at.get(&queries)), Bug::Pause(Duration::from_millis(it)));
        let bugs = pauses.into_iter().map(pause).collect();
        let solver = Simulated::new(Model { start_up, per_query, bugs, ..Model::default() });
        prop_assert_eq!(failures(&solver, &queries), 0);
    }
}

fn failures(solver: &Simulated, queries: &[Query]) -> usize {
    solver.test(queries, Mode::Batch).unwrap().iter().filter(|it| it.failed()).count()
}

fn with_bug(when: When, bug: Bug) -> Model {
    Model { bugs: vec![(when, bug)], ..Model::default() }
}

#[test]
fn a_slow_solver_takes_at_most_four_times_its_own_time_and_is_still_held_to_whole_batches() {
    let queries = Vec::from_iter(Suite::Small);
    for seconds in [2.01, 3.0, 7.9, 8.1, 31.0, 600.0] {
        let own = Duration::from_secs_f64(seconds);
        let per_query = own / queries.len() as u32;
        let solver = Simulated::new(Model { per_query, ..Model::default() });
        assert_eq!(failures(&solver, &queries), 0);
        assert!(solver.log().time <= 4 * own, "{:?} for {own:?}", solver.log().time);

        let solver = Simulated::new(Model { per_query, ..with_bug(When::At(1200), Bug::Hang) });
        assert_eq!(solver.test(&queries, Mode::Batch).unwrap_err().input.len(), 1201);
    }
}

#[test]
fn a_solver_that_pads_its_answers_is_given_the_room() {
    let padded = Bug::Edit(|it| it.to_owned() + &" ".repeat(300_000));
    let solver = Simulated::new(with_bug(When::Where(|_| true), padded));
    assert_eq!(failures(&solver, &distinct()), 0);
}

#[test]
fn a_query_just_past_the_timeout_fails() {
    let solver =
        Simulated::new(with_bug(When::On(distinct()[30]), Bug::Pause(TIMEOUT.mul_f64(1.01))));
    assert_eq!(failures(&solver, &distinct()), 1);
}

#[test]
fn many_hangs_cost_little_more_than_a_timeout_each() {
    let solver = Simulated::new(with_bug(When::Where(|it| it.c() % 4 == 0), Bug::Hang));
    assert_eq!(failures(&solver, &distinct()), 10);
    assert!(solver.log().time <= 12 * TIMEOUT, "{:?}", solver.log().time);
}

#[test]
fn wrong_answers_cost_three_more_processes_however_many_there_are() {
    let solver = Simulated::new(with_bug(When::Where(|_| true), ZERO));
    assert_eq!(failures(&solver, &distinct()), 40);
    assert_eq!(solver.log().inputs.len(), 4);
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
