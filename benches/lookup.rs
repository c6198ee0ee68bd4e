//! Times each way to answer a query or a position, as ratios to baselines in the same run.
//!
//! Passes take turns and the best of each counts, so that a noisy moment hits no method alone.
//! A lookup yields a whole `Option<Plan>`; the baselines yield one undecoded byte.

use std::hint::black_box;
use std::time::Instant;

use pots::{Levels, Operation, Plan, Position, Query, compact, formula, table};

// The library's private sources are compiled in here, so that its rows can be timed behind another
// index.
#[allow(dead_code)]
#[path = "../src/layout/mod.rs"]
mod layout;
#[allow(dead_code)]
#[path = "../src/plan.rs"]
mod plan;
#[allow(dead_code)]
#[path = "../src/puzzle.rs"]
mod puzzle;

const PASSES: usize = 25;
/// The search is hundreds of times slower, so it is timed on a part of the shuffled inputs.
const SEARCHED: usize = 30_000;
const POSITIONS: usize = 300_000;

/// An answer in a byte, as the unfolded array stores it; 0 is `impossible`.
fn byte(plan: Option<Plan>) -> u8 {
    plan.map_or(0, |plan| plan.len() as u8 + 2 + plan.source() as u8)
}

fn cell(query: Query) -> usize {
    (query.a() * 10_000 + query.b() * 100 + query.c() - 10_101) as usize
}

#[inline(never)]
fn each<I: Copy, T>(inputs: &[I], answer: impl Fn(I) -> T) {
    for &input in inputs {
        black_box(answer(input));
    }
}

#[inline(never)]
fn each_row() {
    for a in 1..=black_box(100) {
        for b in 1..=black_box(100) {
            let row = table::Row::new(a, b).unwrap();
            for c in 1..a.max(b) + 1 {
                black_box(row.lookup(c));
            }
        }
    }
}

/// The main table with a plain array in place of the phf map.
fn indexed_by_array() -> impl Fn(Query) -> Option<plan::Plan> {
    use layout::{folded, inverses};
    static ROWS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/rows.bin"));
    static INDEX: phf::Map<u16, folded::Entry> = include!(concat!(env!("OUT_DIR"), "/index.rs"));
    let pairs = (1..=100).flat_map(|two| (1..=two).map(move |one| puzzle::Levels { one, two }));
    let entries: Vec<folded::Entry> = pairs.map(|pair| INDEX[&folded::key(pair)]).collect();
    move |query| {
        let pair = puzzle::Levels { one: query.a(), two: query.b() };
        folded::Pair::new(pair, entries[inverses::index(pair)]).decode(ROWS, query.c())
    }
}

/// A tight search: no allocation, no path, and an exit as soon as the target shows.
///
/// Each start is two levels and a count, which every step raises by 1. The result is the count at
/// the target, or 0.
fn search<const N: usize>(query: Query, starts: [(u8, u8, u8); N]) -> u8 {
    let [a, b, c] = [query.a(), query.b(), query.c()].map(|it| it as u8);
    // One pot is always empty or full, so four short rows hold every state.
    let mut seen = [[false; 128]; 4];
    let mut is_new = |x: u8, y: u8| {
        let (row, level) = match (x, y) {
            (0, _) => (0, y),
            _ if x == a => (1, y),
            (_, 0) => (2, x),
            _ => (3, x),
        };
        !std::mem::replace(&mut seen[row][usize::from(level & 127)], true)
    };
    let mut queue = [(0, 0, 0); 512];
    queue[..N].copy_from_slice(&starts);
    starts.into_iter().for_each(|(x, y, _)| _ = is_new(x, y));
    let mut head = 0;
    let mut tail = N;
    while head < tail {
        let (x, y, count) = queue[head];
        head += 1;
        if x == c || y == c {
            return count;
        }
        let right = x.min(b - y);
        let left = y.min(a - x);
        for (x, y) in [(a, y), (x, b), (x - right, y + right), (x + left, y - left), (0, y), (x, 0)]
        {
            if is_new(x, y) {
                queue[tail] = (x, y, count + 1);
                tail += 1;
            }
        }
    }
    0
}

/// The answer's [`byte`]: the search starts after each first fill, with the byte of that plan.
fn search_query(query: Query) -> u8 {
    search(query, [(query.a() as u8, 0, 3), (0, query.b() as u8, 4)])
}

fn search_position(position: Position) -> Option<u64> {
    let Levels { one, two } = position.levels();
    u64::from(search(position.query(), [(one as u8, two as u8, 1)])).checked_sub(1)
}

/// Searches from a position where both pots are part full. The search has no row for such levels, so it starts
/// after each first operation.
fn search_part_full(position: Position) -> Option<u64> {
    if position.is_solved() {
        return Some(0);
    }
    let starts = Operation::ALL.map(|operation| {
        let Levels { one, two } = position.after(operation).levels();
        (one as u8, two as u8, 2)
    });
    u64::from(search(position.query(), starts)).checked_sub(1)
}

/// One way to answer, and a pass of it over `inputs` inputs.
struct Method<'a> {
    name: &'a str,
    inputs: usize,
    pass: Box<dyn Fn() + 'a>,
}

/// The method that calls `answer` for each of `inputs`.
fn method<'a, I: Copy, T>(
    name: &'a str,
    inputs: &'a [I],
    answer: impl Fn(I) -> T + 'a,
) -> Method<'a> {
    Method { name, inputs: inputs.len(), pass: Box::new(move || each(inputs, &answer)) }
}

/// Each method's best time for one input, in nanoseconds.
fn time(methods: &[Method<'_>]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; methods.len()];
    for _ in 0..PASSES {
        for (method, best) in methods.iter().zip(&mut best) {
            let start = Instant::now();
            (method.pass)();
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / method.inputs as f64);
        }
    }
    best
}

fn time_queries(all: &[Query]) {
    let mut unfolded = vec![0; 1_000_000];
    for &query in all {
        unfolded[cell(query)] = byte(pots::solve(query));
        assert_eq!(search_query(query), unfolded[cell(query)], "the search is wrong on {query}");
    }

    let by_array = indexed_by_array();
    let methods = [
        method("unfolded byte array", all, |query| unfolded[cell(query)]),
        method("search per query", &all[..SEARCHED], search_query),
        method("table", all, |query| table::lookup(query).unwrap()),
        method("table, the hash alone", all, |query| table::Row::new(query.a(), query.b()).is_ok()),
        Method { name: "table, each C of a pair", inputs: all.len(), pass: Box::new(each_row) },
        method("table, array for phf", all, by_array),
        method("compact table", all, |query| compact::lookup(query).unwrap()),
        method("formula", all, formula::solve),
    ];
    let best = time(&methods);
    println!("{:<28} {:>11} {:>18} {:>14}", "", "ns/query", "x faster than BFS", "x array read");
    for (Method { name, .. }, time) in methods.iter().zip(&best) {
        println!("{name:<28} {time:>11.2} {:>18.1} {:>14.2}", best[1] / time, time / best[0]);
    }
}

/// Draws from all the positions of `queries`, each as likely as another, and keeps those wanted.
fn sample(queries: &[Query], wanted: impl Fn(Position) -> bool) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(3414);
    let draws = std::iter::repeat_with(|| {
        let levels = Levels { one: random.u32(0..=100), two: random.u32(0..=100) };
        Position::new(queries[random.usize(..queries.len())], levels)
    });
    draws.flatten().filter(|&position| wanted(position)).take(POSITIONS).collect()
}

fn are_both_part_full(position: Position) -> bool {
    let query = position.query();
    let Levels { one, two } = position.levels();
    one % query.a() != 0 && two % query.b() != 0
}

/// Whether play from empty pots leads here: a pot is empty or full, and the gcd divides the rest.
fn is_reachable(position: Position) -> bool {
    let query = position.query();
    let Levels { one, two } = position.levels();
    let is_measurable = |c| pots::solve(Query::new(query.a(), query.b(), c).unwrap()).is_some();
    !are_both_part_full(position) && is_measurable(one) && is_measurable(two)
}

/// Times each method, and `search`, on the same positions.
fn time_positions(title: &str, all: &[Position], search: impl Fn(Position) -> Option<u64>) {
    for &position in all {
        assert_eq!(search(position), position.steps_left(), "{position:?}");
    }
    let with_steps_left = |range: std::ops::Range<u64>| -> Vec<Position> {
        let is_in_range = |it: &Position| it.steps_left().is_some_and(|left| range.contains(&left));
        all.iter().copied().filter(is_in_range).collect()
    };
    let near = with_steps_left(2..20);
    let far = with_steps_left(100..200);

    let methods = [
        method("search per position", &all[..SEARCHED], search),
        method("steps_left", all, Position::steps_left),
        method("steps_left, 2 to 19 left", &near, Position::steps_left),
        method("steps_left, 100 or more left", &far, Position::steps_left),
        method("hint", all, Position::hint),
        method("formula::steps_left", all, formula::steps_left),
        method("formula::hint", all, formula::hint),
    ];
    let best = time(&methods);
    println!("\n{title:<28} {:>11} {:>18}", "ns/position", "x faster than BFS");
    for (Method { name, .. }, time) in methods.iter().zip(&best) {
        println!("{name:<28} {time:>11.2} {:>18.1}", best[0] / time);
    }
}

fn main() {
    let pairs = (1..=100).flat_map(|a| (1..=100).map(move |b| (a, b)));
    let mut all: Vec<Query> = pairs
        .flat_map(|(a, b)| (1..=a.max(b)).map(move |c| Query::new(a, b, c).unwrap()))
        .collect();
    fastrand::Rng::with_seed(3414).shuffle(&mut all);
    time_queries(&all);
    time_positions("Reachable from empty pots", &sample(&all, is_reachable), search_position);
    time_positions("Both pots part full", &sample(&all, are_both_part_full), search_part_full);
}
