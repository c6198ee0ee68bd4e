//! A search and a replay that share no code with the crate: they speak in text and plain numbers.

#![allow(dead_code)] // Each test crate uses a part.

pub mod distances;

use std::collections::HashMap;

pub const MOVES: [&str; 6] = ["FILL(1)", "FILL(2)", "POUR(1,2)", "POUR(2,1)", "DROP(1)", "DROP(2)"];

/// Every pair of capacities, ordered by A and B.
pub fn pairs() -> impl Iterator<Item = (u32, u32)> {
    (1..=100).flat_map(|a| (1..=100).map(move |b| (a, b)))
}

/// Every valid query, ordered by A, B and C.
pub fn domain() -> impl Iterator<Item = [u32; 3]> {
    pairs().flat_map(|(a, b)| (1..=a.max(b)).map(move |c| [a, b, c]))
}

/// Capacities and levels where arithmetic is likeliest to go wrong, and `seeded` more at random.
pub fn extreme_values(seeded: usize) -> Vec<u32> {
    const MAX: u32 = u32::MAX;
    let mut random = fastrand::Rng::with_seed(1);
    let mut values = vec![1, 2, 3, 100, 101, MAX / 2, MAX / 2 + 1, MAX - 2, MAX - 1, MAX];
    values.extend([1_836_311_903, 2_971_215_073]); // Fibonacci numbers, Euclid's worst case.
    values.extend((0..seeded).map(|_| random.u32(1..)));
    values
}

pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The same moves with the pots exchanged.
pub fn mirror(path: Vec<&'static str>) -> Vec<&'static str> {
    let opposite = |word| MOVES[MOVES.iter().position(|&it| it == word).unwrap() ^ 1];
    path.into_iter().map(opposite).collect()
}

pub fn apply(sizes: [u32; 2], mut pots: [u32; 2], word: &str) -> [u32; 2] {
    let pot = usize::from(word.as_bytes()[5] - b'1');
    match &word[..4] {
        "FILL" => pots[pot] = sizes[pot],
        "DROP" => pots[pot] = 0,
        _ => {
            let water = u64::from(pots[0]) + u64::from(pots[1]);
            let received = water.min(sizes[1 - pot].into());
            pots[1 - pot] = received as u32;
            pots[pot] = (water - received) as u32;
        }
    }
    pots
}

pub fn replay<'a>(sizes: [u32; 2], words: impl IntoIterator<Item = &'a str>) -> [u32; 2] {
    words.into_iter().fold([0, 0], |pots, word| apply(sizes, pots, word))
}

/// A breadth-first search, a layer at a time.
pub struct Search {
    came_from: HashMap<[u32; 2], ([u32; 2], &'static str)>,
    first_with: HashMap<u32, [u32; 2]>,
}

impl Search {
    pub fn new(sizes: [u32; 2]) -> Self {
        let mut came_from = HashMap::from([([0, 0], ([0, 0], ""))]);
        let mut first_with = HashMap::from([(0, [0, 0])]);
        let mut layer = vec![[0, 0]];
        while !layer.is_empty() {
            for state in std::mem::take(&mut layer) {
                for word in MOVES {
                    let next = apply(sizes, state, word);
                    came_from.entry(next).or_insert_with(|| {
                        layer.push(next);
                        first_with.entry(next[0]).or_insert(next);
                        first_with.entry(next[1]).or_insert(next);
                        (state, word)
                    });
                }
            }
        }
        Self { came_from, first_with }
    }

    /// The first shortest sequence that the search finds.
    pub fn path(&self, target: u32) -> Option<Vec<&'static str>> {
        let mut state = *self.first_with.get(&target)?;
        let mut path = Vec::new();
        while state != [0, 0] {
            let (before, word) = self.came_from[&state];
            path.push(word);
            state = before;
        }
        path.reverse();
        Some(path)
    }
}

/// An answer in the puzzle's output format.
pub fn text(path: Option<Vec<&str>>) -> String {
    match path {
        Some(path) => path.iter().fold(format!("{}\n", path.len()), |all, word| all + word + "\n"),
        None => "impossible\n".into(),
    }
}

pub fn answer([a, b, c]: [u32; 3]) -> String {
    text(Search::new([a, b]).path(c))
}
