//! Positions, against a separately written search, and by their properties where none can go.

mod iterators;
mod oracle;

use std::sync::Mutex;
use std::{iter, thread};

use oracle::distances::{Advice, Graph};
use pots::{Error, Levels, Operation, Position, Query, Step, formula};

fn position([a, b, c]: [u32; 3], [one, two]: [u32; 2]) -> Position {
    Position::new(Query::new(a, b, c).unwrap(), Levels { one, two }).unwrap()
}

fn advice(position: Position) -> Advice {
    Advice { distance: position.steps_left(), hint: position.hint().map(Operation::index) }
}

/// What `steps` stands for: asking for a hint at each position.
fn hint_by_hint(mut position: Position) -> impl Iterator<Item = Step> {
    iter::from_fn(move || {
        let operation = position.hint()?;
        position = position.after(operation);
        Some(Step { operation, levels: position.levels() })
    })
}

/// Compares every position of these pots and targets with the search, and passes it on.
fn compare_with_search(
    [a, b]: [u32; 2],
    targets: impl IntoIterator<Item = u32>,
    mut also: impl FnMut(Position),
) {
    let graph = Graph::new([a, b]);
    for c in targets {
        for (&levels, searched) in graph.states.iter().zip(graph.advice(c)) {
            let position = position([a, b, c], levels);
            assert_eq!(advice(position), searched, "{position:?}");
            also(position);
        }
    }
}

/// The same for all pots up to `max_capacity`, with targets from 0 to one that fits in neither.
fn compare_all_with_search(max_capacity: u32, mut also: impl FnMut(Position)) {
    for (a, b) in oracle::pairs().filter(|&(a, b)| a.max(b) <= max_capacity) {
        compare_with_search([a, b], 0..=a.max(b) + 1, &mut also);
    }
}

#[test]
fn every_position_up_to_24_litres_is_the_searchs_with_or_without_a_table() {
    let mut count = 0;
    compare_all_with_search(24, |position| {
        assert_eq!(formula::steps_left(position), position.steps_left(), "{position:?}");
        assert_eq!(formula::hint(position), position.hint(), "{position:?}");
        assert!(position.steps().eq(hint_by_hint(position)), "{position:?}");
        assert!(position.steps().eq(formula::steps(position)), "{position:?}");
        count += 1;
    });
    assert_eq!(count, 2_247_572);
}

/// Proves the distance and the hint at every position of these pots, and counts the positions.
///
/// Only the true distances are 0 at the target and, elsewhere, one more than after the best move.
/// Checking that says all that a search would, in one pass with no queue.
fn prove_every_position([a, b]: [u32; 2]) -> u64 {
    const NEVER: u64 = u32::MAX as u64;
    let states = Vec::from_iter((0..=a).flat_map(|one| (0..=b).map(move |two| [one, two])));
    let index = |[one, two]: [u32; 2]| u16::try_from(one * (b + 1) + two).unwrap();
    let moves = |&levels| oracle::MOVES.map(|word| index(oracle::apply([a, b], levels, word)));
    let successors = Vec::from_iter(states.iter().map(moves));
    let mut count = 0;
    for c in 1..=a.max(b) {
        let positions = states.iter().map(|&levels| position([a, b, c], levels));
        let found = Vec::from_iter(positions.clone().map(advice));
        let distances = Vec::from_iter(found.iter().map(|it| it.distance.unwrap_or(NEVER)));
        for (at, position) in positions.enumerate() {
            // With the move's index in the low bits, the least number settles a tie as well.
            let rank = |hint: usize| distances[usize::from(successors[at][hint])] * 8 + hint as u64;
            let best = (0..6).map(rank).fold(u64::MAX, u64::min);
            let expected = match best / 8 {
                _ if states[at].contains(&c) => Advice { distance: Some(0), hint: None },
                NEVER => Advice { distance: None, hint: None },
                rest => Advice { distance: Some(rest + 1), hint: Some(best as usize % 8) },
            };
            assert_eq!(found[at], expected, "{position:?}, going by its neighbours");
            count += 1;
        }
    }
    count
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features --test positions -- --ignored"]
fn every_position_of_the_table_has_the_true_distance_and_hint() {
    let pairs = Mutex::new(oracle::pairs());
    let next_pair = || pairs.lock().unwrap().next();
    let work = || {
        let mut count = 0;
        while let Some((a, b)) = next_pair() {
            count += prove_every_position([a, b]);
        }
        count
    };
    let count: u64 = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    assert_eq!(count, 2_127_174_130);
}

#[test]
fn sampled_queries_up_to_1000_litres_are_the_searchs_from_every_position() {
    let mut random = fastrand::Rng::with_seed(3414);
    let mut pots = vec![[100, 99], [100, 101], [101, 1], [1000, 999], [3, 1000], [512, 768]];
    for max_capacity in [[100; 40].as_slice(), &[1000; 8]].concat() {
        pots.push([(); 2].map(|()| random.u32(25..=max_capacity)));
    }
    for [a, b] in pots {
        // Half the larger pot is where the ties are.
        let targets = [a.max(b) / 2, random.u32(1..=a.max(b))];
        compare_with_search([a, b], targets, |position| {
            if random.u32(..1000) == 0 {
                assert!(position.steps().eq(hint_by_hint(position)), "{position:?}");
            }
        });
    }
}

#[test]
fn from_empty_pots_the_hints_are_the_searchs_answers() {
    for (a, b) in oracle::pairs() {
        let search = oracle::Search::new([a, b]);
        for c in 1..=a.max(b) {
            let start = Position::start(Query::new(a, b, c).unwrap());
            let path = search.path(c);
            assert_eq!(start.steps_left(), path.as_ref().map(|path| path.len() as u64));
            let words = hint_by_hint(start).map(|step| step.operation.as_str());
            assert!(words.eq(path.unwrap_or_default()), "{a} {b} {c}");
            let planned = pots::solve(start.query()).into_iter().flat_map(|plan| plan.steps());
            assert!(start.steps().eq(planned), "{a} {b} {c}");
        }
    }
}

/// Only the true distance is 0 at the target and, elsewhere, one more than after the best move.
fn assert_consistent_with_neighbours(position: Position) {
    let query = position.query();
    let Levels { one, two } = position.levels();
    let distances = oracle::MOVES.map(|word| {
        let after = position.after(word.parse().unwrap());
        let [one, two] = oracle::apply([query.a(), query.b()], [one, two], word);
        assert_eq!(after.levels(), Levels { one, two }, "{position:?}, {word}");
        after.steps_left()
    });
    let expected = match distances.into_iter().flatten().min() {
        _ if [one, two].contains(&query.c()) => Advice { distance: Some(0), hint: None },
        None => Advice { distance: None, hint: None },
        best => Advice {
            distance: best.map(|best| best + 1),
            hint: distances.iter().position(|&distance| distance == best),
        },
    };
    assert_eq!(advice(position), expected, "{position:?}");
}

#[test]
fn extreme_positions_lead_to_the_target_without_overflow() {
    let values = oracle::extreme_values(4);
    let mut random = fastrand::Rng::with_seed(2);
    for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
        for &c in &values {
            let plan = pots::solve(Query::new(a, b, c).unwrap());
            assert_eq!(position([a, b, c], [0, 0]).steps_left(), plan.map(|plan| plan.len()));

            let [xs, ys] = [a, b].map(|full| [0, 1, random.u32(..=full), full - 1, full]);
            for levels in xs.into_iter().flat_map(|x| ys.map(|y| [x, y])) {
                let start = position([a, b, c], levels);
                assert_consistent_with_neighbours(start);

                let [x, y] = levels.map(u64::from);
                let gcd = u64::from(oracle::gcd(a, b));
                let on_its_ring = [0, x, y, x + y].iter().any(|it| it % gcd == u64::from(c) % gcd);
                let possible = c <= a.max(b) && on_its_ring;
                assert_eq!(start.steps_left().is_some(), possible, "{start:?}");

                let Some(len @ 1..) = start.steps_left() else { continue };
                assert!(start.steps().last().unwrap().levels.holds(c), "{start:?}");
                let skipped = random.usize(..usize::try_from(len).unwrap_or(usize::MAX));
                let mut steps = start.steps();
                let midway =
                    Position::new(start.query(), steps.nth(skipped).unwrap().levels).unwrap();
                assert_eq!(midway.steps_left(), Some(len - 1 - skipped as u64), "{start:?}");
                assert!(steps.take(4).eq(hint_by_hint(midway).take(4)), "{start:?}");
                assert_consistent_with_neighbours(midway);
            }
        }
    }
}

#[test]
fn skipping_and_counting_hints_agrees_with_stepping() {
    compare_all_with_search(9, |position| {
        iterators::assert_shortcuts_agree_with_next(position.steps(), position);
    });
}

#[test]
fn a_level_above_its_capacity_is_refused() {
    let new = |one, two| Position::new(Query::new(3, 5, 4).unwrap(), Levels { one, two });
    assert_eq!(new(3, 5).map(Position::levels), Ok(Levels { one: 3, two: 5 }));
    assert_eq!(new(4, 5), Err(Error::Overfull));
    assert_eq!(new(3, 6), Err(Error::Overfull));
}
