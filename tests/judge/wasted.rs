//! The first wasted move, against the distances of a separately written search.

use pots::Query;
use pots::judge::{self, Verdict};

use crate::oracle::distances::Graph;
use crate::oracle::{self, MOVES};

/// Walks that mostly follow the hints, so that the first mistake can come at any step.
#[test]
fn the_step_named_is_the_first_that_does_not_lower_the_distance() {
    let mut random = fastrand::Rng::with_seed(3414);
    let mut seen = [0; 3];
    for [a, b, c] in oracle::domain().filter(|&[a, b, _]| a.max(b) <= 12) {
        let graph = Graph::new([a, b]);
        let advice = Vec::from_iter(graph.advice(c));
        let at = |pots| &advice[graph.states.iter().position(|it| *it == pots).unwrap()];
        for _ in 0..200 {
            let mut pots = [0, 0];
            let mut moves = Vec::new();
            let mut first = None;
            for step in 1..random.usize(1..25) {
                let hint = at(pots).hint;
                let word = MOVES[hint.filter(|_| random.u8(..6) > 0).unwrap_or(random.usize(..6))];
                let next = oracle::apply([a, b], pots, word);
                if first.is_none() && at(next).distance >= at(pots).distance {
                    let better = hint.map_or("it should have stopped".into(), |it| {
                        format!("{} is better", MOVES[it])
                    });
                    let [x, y] = pots;
                    first = Some(format!(
                        "Step {step} is the first to waste a move: {word} with {x} and {y} in the pots, where {better}."
                    ));
                }
                moves.push(word);
                pots = next;
            }
            let output = format!("{} {}", moves.len(), moves.join(" "));
            let Err(rejection) = judge::check(Query::new(a, b, c).unwrap(), &output) else {
                continue;
            };
            assert!(matches!(rejection.verdict(), Verdict::MissesTarget | Verdict::NotShortest));
            let (kind, sentence) = match (at([0, 0]).distance, first) {
                (None, _) => (0, format!("no sequence leaves {c}. A correct answer")),
                (_, Some(wasted)) => (1, wasted),
                (_, None) => (2, format!("early: {} is next.", MOVES[at(pots).hint.unwrap()])),
            };
            assert!(rejection.message().contains(&sentence), "{output}\n{rejection}\n{sentence}");
            seen[kind] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}
